"""Boils perfect play down to the table that holdfast.games.express.captain reads.

Chances are out of 255.

| bytes   | hold |
|---------|------|
| 85      | the code of each stance: a digit in base 3 for each ship, 1 afloat and 2 in reach |
| 85 × 31 | for a stance, then a rival's set of ships: the chance to win, with the rival to move |
| 125 × 2 | for an attacker, a first and a second choice of target: the chance to sink each |
| 6 × 5   | two opening lines for each of the goals 1, 2 and 5 |
| 53,138  | the best move from each of a duel's 326 × 326 positions: see duels.py |
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice, product

import numpy as np

from host_tools.solver.duels import best_moves
from host_tools.solver.perfect_play import FULL_LINES, INDEX, LINES, Chances, odds, prospects, solve
from host_tools.solver.tiles import SHIPS, Tiles

OPENINGS = 2
_OPENING_SLACK = 0.002  # the winning chance that variety may cost
_SWITCH_AT = 1.2  # how much better the second choice's odds must be, to turn a late aimer to it


def make_table(tiles: Tiles) -> bytes:
    value = solve(tiles, tolerance=1e-4)
    stances, fleets = defaultdict(list), defaultdict(list)
    for line in LINES[1:]:
        stances[sum(3**ship for ship in line + line[:2])].append(INDEX[line])
        fleets[sum(1 << ship for ship in line)].append(INDEX[line])
    chances = [
        1 - value[np.ix_(fleets[fleet], lines)].mean()
        for lines in stances.values()
        for fleet in sorted(fleets)
    ]
    for ship, first, second in product(range(SHIPS), repeat=3):
        chances += _split(tiles, ship, first, second)
    values = [*(solve(tiles, goal, tolerance=2e-3) for goal in (1, 2)), value]
    openings = [ship for value in values for ship in _openings(value)]
    head = bytes([*stances, *(round(255 * chance) for chance in chances), *openings])
    return head + best_moves(tiles, value)


def _split(tiles: Tiles, ship: int, first: int, second: int) -> list[float]:
    if first == second or not tiles[ship].aims_late:
        return [odds(tiles, ship, first), 0]
    _, weights, chances = prospects(tiles, ship, (first, second))
    turns = chances[:, 1] > _SWITCH_AT * chances[:, 0]
    return [float(weights @ (chances[:, 0] * ~turns)), float(weights @ (chances[:, 1] * turns))]


def opening_chances(value: Chances) -> Chances:
    """Return the chance of each of FULL_LINES against each, before the draw for who starts."""
    full = [INDEX[line] for line in FULL_LINES]
    starting = value[np.ix_(full, full)]
    return (starting + 1 - starting.T) / 2


def _openings(value: Chances) -> Iterator[int]:
    """Yield the lines that do best against their worst reply. Lines are chosen in secret."""
    worst = opening_chances(value).min(axis=1).round(6)  # so that every host breaks ties alike
    ranked = np.argsort(-worst, kind="stable")
    good = [FULL_LINES[at] for at in ranked if worst[at] >= worst.max() - _OPENING_SLACK]
    for line in islice(cycle(good), OPENINGS):
        yield from line
