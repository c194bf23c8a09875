"""Who won, on LEDs."""

from micropython import const

from holdfast.colours import CYAN, GREEN, RED, WHITE, YELLOW
from holdfast.ui.ending import Ending
from holdfast.ui.led import sprites
from holdfast.ui.led.canvas import FRAME_MS
from holdfast.ui.medals import Medal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas


def draw_ending(canvas: "Canvas", ending: Ending) -> int:
    colour = (WHITE, YELLOW, CYAN)[ending.outcome]
    if canvas.scroll(ending, [ending.title, ending.text], colour, 1200):
        canvas.badge((sprites.WHITE_FLAG, sprites.TROPHY, sprites.ANCHOR)[ending.outcome], colour)
        for spark in range(4 * (ending.outcome == 1)):
            at = (ending.age_ms // 120 * 5 + 11 * spark) % 16
            x = (0, canvas.stage_width - 1)[at & 1]
            canvas.frame.pixel(x, at >> 1, (RED, GREEN, CYAN, WHITE)[spark])
    return FRAME_MS


def draw_medal(canvas: "Canvas", medal: Medal) -> int:
    if canvas.scroll(medal, [medal.who], YELLOW, 1500):
        canvas.badge(sprites.MEDAL, YELLOW)
    return FRAME_MS


VIEWS: "Views" = {Ending: draw_ending, Medal: draw_medal}
