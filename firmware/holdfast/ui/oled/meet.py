"""The lobby on the OLED."""

from micropython import const

from holdfast.ui.meet import Nearby
from holdfast.ui.oled.common import draw_menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas

_PING_MS = const(200)


def draw_nearby(canvas: "Canvas", nearby: Nearby) -> int | None:
    if nearby.items:
        draw_menu(canvas, nearby)
        return None
    canvas.banner(nearby.title, lit=False)
    canvas.hints("", "Back")
    canvas.paragraph(nearby.advice(), 32, 78, 98)
    canvas.frame.ellipse(12, 32, 1, 1, 1, True)
    canvas.frame.ellipse(12, 32, 12, 12, 1)
    radius = 3 + nearby.age_ms // _PING_MS % 5 * 2
    canvas.frame.ellipse(12, 32, radius, radius, 1)
    return _PING_MS


VIEWS = {Nearby: draw_nearby}
