"""Menus on LEDs."""

from micropython import const

from holdfast.colours import FAINT, GREEN, PURPLE, WHITE, YELLOW
from holdfast.text.keys import Text
from holdfast.ui.led.canvas import BLINK, FRAME_MS, Canvas, prompts
from holdfast.ui.led.icons import icon_of
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views, Words

_PICTURE_MS = const(2400)


def draw_menu(canvas: Canvas, menu: Menu, first: "Words" = "") -> int:
    """Show the item that is chosen, over a row of dots that says which of them it is."""
    row: Words = menu.items[menu.index]
    icon = icon_of(row)
    if menu.index < len(menu.notes):
        # A value comes first, so that it shows at once when it is changed.
        row = Text.LED_DIAL if menu.index in menu.dials else Text.BOTH, row, menu.notes[menu.index]
    phrases = [first, row]
    if canvas.untouched:
        phrases = [first, (Text.LED_MENU, menu.title, row)] + prompts(menu)
    if icon:
        # Words take a turn only after a pause, unless they have a band of their own.
        if canvas.scroll(menu, phrases, WHITE, _PICTURE_MS, canvas.height == 8):
            _draw_pictures(canvas, menu)
        menu.speaking = False
    elif canvas.scroll(menu, phrases, WHITE, 0, canvas.height == 8):
        canvas.text(Text.JUST_DOWN, 0, 0, FAINT)
        canvas.text(menu.index + 1, 12 if menu.index < 9 else 8, 0, GREEN)
    count = len(menu.items)
    length = max(canvas.width // count, 1)
    canvas.pips(length * count, 0, canvas.height - 1, FAINT)
    canvas.pips(length, menu.index * length % canvas.width, canvas.height - 1, GREEN)
    return FRAME_MS


def _draw_pictures(canvas: Canvas, menu: Menu) -> None:
    """The chosen one is in the middle. Without colour it has to stand alone, or else be marked."""
    middle = canvas.width // 2 - 4
    canvas.frame.fill_rect(0, 0, canvas.width, 8, 0)
    for away in (-1, 0, 1) if canvas.coloured or canvas.width > 16 else (0,):
        index = menu.index + away
        if 0 <= index < len(menu.items) and (icon := icon_of(menu.items[index])):
            colour = PURPLE if away else YELLOW
            canvas.sprite(icon, middle + away * (12 if canvas.width > 16 else 9), 0, colour)
    if canvas.width > 16:
        for x in (middle - 2, middle + 9):
            canvas.pips(7, x, 0, GREEN * canvas.beat(BLINK), False)


VIEWS: "Views" = {Menu: draw_menu}
