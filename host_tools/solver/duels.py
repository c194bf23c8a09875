"""The best move from every position of a duel to the last ship, in four bits each.

Positions go by the mover's line and then the rival's, each in the order of LINES. A move is its
place among those that holdfast.games.express.duels lists.
"""

import numpy as np

from host_tools.solver.perfect_play import (
    INDEX,
    LINES,
    Chances,
    Line,
    in_reach,
    led_by,
    odds,
    prospects,
    without,
)
from host_tools.solver.tiles import SHIPS, Tiles

_UNSAID = 15  # for a later move, which only tiles with much reach can have
_BEYOND_THE_LINE = -1.0


def best_moves(tiles: Tiles, value: Chances) -> bytes:
    """Take what `solve` returns."""
    attacks = [_worths(tiles, ship, 1 - value) for ship in range(SHIPS)]

    def options(line: Line) -> list[Chances]:
        found = []
        for ship in line:
            ends = (led_by(line, ship), line)[: 1 + tiles[ship].aims_late]
            found += [worth[:, INDEX[end]] for end in ends for worth in attacks[ship]]
        return found

    moves = np.zeros((len(LINES), len(LINES)), np.uint8)
    for line in LINES[1:]:
        worths = np.array(options(line)).round(6)  # so that every host breaks ties alike
        places = (worths >= 0).cumsum(axis=0) - 1
        moves[INDEX[line]] = places[worths.argmax(axis=0), range(len(LINES))].clip(0, _UNSAID)
    low, high = moves.reshape(-1, 2).T
    return bytes(low | high << 4)


def _worths(tiles: Tiles, ship: int, worth: Chances) -> list[Chances]:
    """Return each attack's winning chance, by the rival's line and then by our own after the move.

    A late aimer has one attack, and any other ship one for each place in its reach.
    """
    tile = tiles[ship]
    count = 1 if tile.aims_late else SHIPS if tile.reaches_all else 2
    worths = np.full((count, *worth.shape), _BEYOND_THE_LINE)
    for row, rival in enumerate(LINES[1:], 1):
        targets = in_reach(tile, rival) if tile.aims_late else rival[:count]
        gains = worth[[INDEX[without(rival, target)] for target in targets]] - worth[row]
        if tile.aims_late:
            _, weights, chances = prospects(tiles, ship, targets)
            worths[0, row] = worth[row] + weights @ (chances[:, :, None] * gains).max(axis=1)
        else:
            for place, target in enumerate(targets):
                worths[place, row] = worth[row] + odds(tiles, ship, target) * gains[place]
    return list(worths)
