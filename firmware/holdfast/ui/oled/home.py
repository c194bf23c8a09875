"""The title on the OLED."""

from micropython import const

from holdfast.ui.home import Title
from holdfast.ui.oled.sprites import WARSHIP, WAVE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas


def draw_title(canvas: "Canvas", title: Title) -> int:
    canvas.large("HOLDFAST", 2)
    canvas.frame.hline(23, 19, 82, 1)
    canvas.blit(WARSHIP, 41, 28 + title.age_ms // 600 % 2)
    for gull, x in enumerate((12, 104, 116)):
        y = 27 + 5 * (gull & 1)
        flap = (title.age_ms // 300 + gull) % 2
        canvas.frame.line(x - 3, y - 2 + flap, x, y, 1)
        canvas.frame.line(x + 3, y - 2 + flap, x, y, 1)
    canvas.centred("Press { to set sail", 56)
    canvas.waves(WAVE, 49, title.age_ms + 600)
    return canvas.waves(WAVE, 43, title.age_ms)


VIEWS = {Title: draw_title}
