"""Ordering an Express line on LEDs."""

from micropython import const

from holdfast.ui.led.canvas import FRAME_MS
from holdfast.ui.led.common import hints
from holdfast.ui.led.tiles import FACE_COLOURS, draw_line, tile_words
from holdfast.ui.ordering import Ordering

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.led.canvas import Canvas


def draw_ordering(canvas: "Canvas", screen: Ordering) -> int:
    ship = screen.line[screen.index]
    text = screen.title if canvas.untouched else tile_words(screen.game, ship)
    text += hints("Ready", "To the front" if screen.index else "To the back")
    if canvas.words(screen, text, FACE_COLOURS[ship], 2000):
        draw_line(canvas, screen.line, 1, 1 if canvas.width == 8 else 3, ship)
    return FRAME_MS


VIEWS = {Ordering: draw_ordering}
