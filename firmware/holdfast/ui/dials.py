"""Menus whose rows are all values that can be changed."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.actions import LEFT, RIGHT
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from holdfast.typedefs import Words


def set_dials(
    menu: Menu, rows: "Sequence[tuple[Words, Words]]", adjust: "Callable[[int, int], None]"
) -> None:
    """Each row is a name and a value. Choosing, on any row, takes them all."""
    menu.adjust = adjust
    menu.spares = (LEFT, Text.LESS), (RIGHT, Text.MORE)
    menu.items = [name for name, _ in rows]
    menu.notes = [value for _, value in rows]
    menu.dials = list(range(len(rows)))


def turned(value: int, step: int, least: int, most: int) -> int:
    return min(max(value + step, least), most)
