"""What each power reaches. An order is a power, twice over, plus 1 if it runs down the grid."""

from micropython import const

from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from holdfast.games.sea.history import History
    from holdfast.rules.battle import Battle
    from holdfast.rules.game import Variant

    class Armada(Protocol):
        variant: Variant
        history: History
        winner: int | None
        used: list[int]
        last_used_in: int
        awaited: bytes
        battle: Battle | None


# A power is its ship's index in the fleet.
STRIKE = const(0)
BROADSIDE = const(1)
SONAR = const(2)
TORPEDO = const(3)

ORDERS = b"\0\2\3\6\7\4"  # as they are offered
POWER_NAMES = (Text.AIR_STRIKE, Text.BROADSIDE, Text.SONAR, Text.TORPEDO)

# By order: the squares of a block of 3 x 3 that it reaches, as bits in reading order.
_SHAPES = (0o525, 0, 0o070, 0o222, 0o777)


def ready(match: "Armada") -> list[int]:
    """Return the orders that the side to shoot may give."""
    battle = match.battle
    if not battle or battle.called or battle.head_start or battle.turns == match.last_used_in:
        return []
    side = battle.turn
    return [
        order
        for order in ORDERS
        if not (match.used[side] >> (order >> 1) & 1 or battle.waters[side].is_sunk(order >> 1))
    ]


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
