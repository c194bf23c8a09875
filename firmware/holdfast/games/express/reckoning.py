"""Stands in for the computer's table, in a game that the build has not solved."""

from micropython import const

from holdfast.games.express.captain import ODDS_AT, OPENINGS_AT
from holdfast.rules.express import CERTAIN, Attack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import DiceGame
    from holdfast.typedefs import Steps


class Reckoning:
    """It has the odds of each attack and one opening line, and zeros for all the rest."""

    def __init__(self, game: "DiceGame") -> None:
        self._game = game
        self._odds = b""

    def work_out(self) -> "Steps[None]":
        tiles = self._game.tiles
        for ship in range(len(tiles)):
            by_hits = Attack(self._game, ship).spread(max([tile.defense for tile in tiles]))
            for tile in tiles:
                chance = 255 * sum(by_hits[tile.defense :]) // CERTAIN
                self._odds += bytes((chance, 0)) * len(tiles)  # whatever its second choice is
            yield

    def __getitem__(self, part: slice) -> bytes:
        if part.start < OPENINGS_AT:
            return self._odds if part.start == ODDS_AT else bytes(part.stop - part.start)
        tiles = self._game.tiles
        return bytes(sorted(range(len(tiles)), key=lambda ship: -tiles[ship].defense))
