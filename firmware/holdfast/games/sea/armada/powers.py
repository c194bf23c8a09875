"""What each power reaches. An order is a power, twice over, plus 1 if it runs down the grid."""

from micropython import const

from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Variant

# A power is its ship's index in the fleet.
STRIKE = const(0)
BROADSIDE = const(1)
SONAR = const(2)
TORPEDO = const(3)

POWER_NAMES = (Text.AIR_STRIKE, Text.BROADSIDE, Text.SONAR, Text.TORPEDO)

# By order: the squares of a block of 3 x 3 that it reaches, as bits in reading order.
_SHAPES = (0o525, 0, 0o070, 0o222, 0o777)


def reach(variant: "Variant", order: int, square: int) -> list[int]:
    """Return the squares of an area that are on the grid, in reading order."""
    columns = variant.columns
    row, column = divmod(square, columns)
    if order >> 1 == TORPEDO:
        if order & 1:
            return list(range(column, variant.squares, columns))
        return list(range(square - column, square - column + columns))
    return [
        square + (at // 3 - 1) * columns + at % 3 - 1
        for at in range(9)
        if _SHAPES[order] >> at & 1
        and 0 < row + at // 3 <= variant.rows
        and 0 < column + at % 3 <= columns
    ]
