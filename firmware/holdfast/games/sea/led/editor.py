"""The editor of a Sea Battle on LEDs: a dial's words, and in turn the sea that they make."""

from micropython import const

from holdfast.colours import FAINT, GREEN, PURPLE, RED, WHITE, YELLOW
from holdfast.games.sea.editor import SeaEditor
from holdfast.ui.led.canvas import BLINK, FRAME_MS
from holdfast.ui.led.menu import draw_menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas

_TURN_MS = const(1500)


def draw_editor(canvas: "Canvas", editor: SeaEditor) -> int:
    draw_menu(canvas, editor, editor.title if editor.fault else "")
    if editor.speaking or editor.age_ms // _TURN_MS & 1:
        return FRAME_MS
    frame = canvas.frame
    frame.fill(0)
    frame.rect(-1, -1, editor.width + 2, editor.height + 2, RED if editor.fault else PURPLE)
    frame.fill_rect(0, 0, editor.width, editor.height, FAINT)
    for index, (column, row, length) in enumerate(editor.ships):
        colour = GREEN if index & 1 else WHITE
        in_hand = index == editor.ship_in_hand()
        canvas.pips(length, column, row, YELLOW * canvas.beat(BLINK) if in_hand else colour)
    return FRAME_MS


VIEWS: "Views" = {SeaEditor: draw_editor}
