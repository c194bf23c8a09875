"""Changing the grid, the fleet and the switches of a Sea Battle."""

from micropython import const

from holdfast.rules.game import HOUSE
from holdfast.rules.limits import LEAST_SIDE, MOST_COLUMNS, MOST_ROWS, MOST_SHIPS
from holdfast.rules.rows import AGAIN, DIAGONALS, SALVO, SPACED, sea_game, switches_of
from holdfast.text.keys import Text
from holdfast.ui.dials import turned
from holdfast.ui.editor import Editor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Variant
    from holdfast.typedefs import Words

_FIRST_SHIP_ROW = const(3)
_SWITCHES = (
    (Text.SLANTING, DIAGONALS),
    (Text.NO_TOUCHING, SPACED),
    (Text.HIT_AGAIN, AGAIN),
    (Text.SALVO, SALVO),
)


class SeaEditor(Editor):
    def __init__(self, variant: "Variant", name: str) -> None:
        super().__init__()
        self._name = name
        self.height = variant.rows
        self.width = variant.columns
        self._lengths = [ship.length for ship in variant.fleet]
        self._switches = switches_of(variant)

    def change(self, row: int, step: int) -> None:
        lengths = self._lengths
        ship = row - _FIRST_SHIP_ROW
        if row == 0:
            self.height = turned(self.height, step, LEAST_SIDE, MOST_ROWS)
        elif row == 1:
            self.width = turned(self.width, step, LEAST_SIDE, MOST_COLUMNS)
        elif ship < 0:
            self._lengths = (lengths + [1])[: turned(len(lengths), step, 1, MOST_SHIPS)]
        elif ship < len(lengths):
            lengths[ship] = turned(lengths[ship], step, 1, MOST_COLUMNS)
        else:
            bit = _SWITCHES[ship - len(lengths)][1]
            self._switches ^= bit
            if bit & (AGAIN | SALVO):  # which exclude each other
                self._switches &= ~(bit ^ (AGAIN | SALVO))
        game = sea_game(
            HOUSE, (self._name,), self.height, self.width, self._switches, self._lengths
        )
        self.offer(game, self._rows())
        self.ships = self._lay_ships()

    def _rows(self) -> "list[tuple[Words, Words]]":
        rows: list[tuple[Words, Words]] = [
            (Text.ROWS, self.height),
            (Text.COLUMNS, self.width),
            (Text.HOW_MANY_SHIPS, len(self._lengths)),
        ]
        rows += [((Text.SHIP_LENGTH, at + 1), length) for at, length in enumerate(self._lengths)]
        return rows + [
            (name, Text.ON if self._switches & bit else Text.OFF) for name, bit in _SWITCHES
        ]

    def _lay_ships(self) -> "tuple[tuple[int, int, int], ...]":
        """Return a column, a row and a length for the picture of each ship. They go like words."""
        ships = []
        column = row = 0
        for length in self._lengths:
            if column and column + length > self.width:
                column, row = 0, row + (2 if self._switches & SPACED or self.height > 6 else 1)
            ships.append((column, row, length))
            column += length + 1
        return tuple(ships)

    def ship_in_hand(self) -> int:
        return self.index - _FIRST_SHIP_ROW
