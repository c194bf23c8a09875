"""Menus on LEDs."""

from micropython import const

from holdfast.colours import FAINT, GREEN, WHITE
from holdfast.text.keys import Text
from holdfast.ui.led.canvas import FRAME_MS, Canvas, prompts
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views, Words


def draw_menu(canvas: Canvas, menu: Menu, first: "Words" = "") -> int:
    """Scroll the item that is chosen, over a row of dots that says which of them it is."""
    row: Words = menu.items[menu.index]
    if menu.index < len(menu.notes):
        # A value comes first, so that it shows at once when it is changed.
        row = Text.LED_DIAL if menu.index in menu.dials else Text.BOTH, row, menu.notes[menu.index]
    phrases: list[Words]
    phrases = [(Text.LED_MENU, row, menu.title)] + prompts(menu) if canvas.untouched else [row]
    phrases.insert(0, first)
    count = len(menu.items)
    if canvas.scroll(menu, phrases, WHITE, 0, canvas.height == 8):
        canvas.text(Text.JUST_DOWN, 0, 0, FAINT)
        canvas.text(menu.index + 1, 12 if menu.index < 9 else 8, 0, GREEN)
    length = max(canvas.width // count, 1)
    canvas.pips(length * count, 0, canvas.height - 1, FAINT)
    canvas.pips(length, menu.index * length % canvas.width, canvas.height - 1, GREEN)
    return FRAME_MS


VIEWS: "Views" = {Menu: draw_menu}
