"""Changing the dice, rolls and defense of each Express tile."""

from micropython import const

from holdfast.games.express.tiles import TILE_NAMES
from holdfast.rules.game import HOUSE, DiceGame
from holdfast.rules.limits import HOUSE_TILE
from holdfast.text.keys import Text
from holdfast.ui.dials import turned
from holdfast.ui.editor import Editor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Words

_FIELDS = ((Text.TILE_DICE, 0), (Text.TILE_ROLLS, 1), (Text.TILE_DEFENSE, 3))


class TileEditor(Editor):
    """The first dial picks a ship, and the others are that ship's."""

    def __init__(self, game: DiceGame, name: str) -> None:
        super().__init__()
        self._name = name
        self.ship = 0
        self._tiles = [[min(pair) for pair in zip(tile, HOUSE_TILE)] for tile in game.tiles]

    def change(self, row: int, step: int) -> None:
        if row:
            field = _FIELDS[row - 1][1]
            tile = self._tiles[self.ship]
            tile[field] = turned(tile[field], step, 1, HOUSE_TILE[field])
        else:
            self.ship = (self.ship + step) % len(self._tiles)
        game = DiceGame(HOUSE, self._name, [tuple(tile) for tile in self._tiles])  # type: ignore[misc]
        self.tile = game.tiles[self.ship]
        rows: list[tuple[Words, Words]] = [("", TILE_NAMES[self.ship])]
        self.offer(game, rows + [(name, self.tile[field]) for name, field in _FIELDS])
