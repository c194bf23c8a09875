"""Who won, on the OLED."""

from micropython import const

from holdfast.ui.ending import Ending
from holdfast.ui.oled import sprites

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas


def draw_ending(canvas: "Canvas", ending: Ending) -> None:
    picture = (sprites.WHITE_FLAG, sprites.TROPHY, sprites.ANCHOR)[ending.outcome]
    canvas.blit(picture, 0, 8)
    canvas.blit(picture, 111, 8)
    canvas.large(ending.title, 8)
    canvas.paragraph(ending.text, 39)
    canvas.hints("Next", "")


VIEWS = {Ending: draw_ending}
