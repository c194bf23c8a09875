"""Spelling a name on LEDs."""

from micropython import const

from holdfast.colours import GREEN, WHITE, YELLOW
from holdfast.ui.led.canvas import BLINK, FRAME_MS
from holdfast.ui.settings import Naming

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.led.canvas import Canvas


def draw_naming(canvas: "Canvas", naming: Naming) -> int:
    name = naming.text()
    if canvas.words(naming, name.strip() + "   ^_ Letter   A: Save   B: Cancel", WHITE, 2500):
        canvas.text(name[naming.index], 1, 0, YELLOW)
        # A dot for each letter so far; on a small display it comes round again.
        canvas.pips(naming.index % canvas.stage_width + canvas.beat(BLINK), 0, 7, GREEN)
    return FRAME_MS


VIEWS = {Naming: draw_naming}
