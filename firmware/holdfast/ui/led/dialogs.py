"""Notices on LEDs."""

from micropython import const

from holdfast.colours import CYAN, GREEN, RED, WHITE, YELLOW
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice
from holdfast.ui.led.canvas import FRAME_MS, Canvas, prompts

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views


def draw_notice(canvas: Canvas, notice: Notice) -> int:
    if notice.filled:
        canvas.frame.fill_rect(0, 0, canvas.width * notice.filled // 8, 2, GREEN)
        return FRAME_MS
    phrases = [(Text.LED_NOTICE, notice.title, notice.text) if notice.title else notice.text]
    phrases += prompts(notice)
    if canvas.scroll(notice, phrases, CYAN if notice.waiting else YELLOW, 0, canvas.height == 8):
        canvas.text(notice.choose and Text.JUST_CHOOSE, 0, 0, GREEN)
        canvas.text(notice.back and Text.JUST_BACK, 9, 0, RED)
    if notice.waiting:
        canvas.frame.pixel(notice.age_ms // 150 % canvas.width, 7, WHITE)
    return FRAME_MS


VIEWS: "Views" = {Notice: draw_notice}
