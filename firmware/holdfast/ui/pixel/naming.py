"""Spelling a name."""

from micropython import const

from holdfast.ui.naming import Naming
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import HIGHLIGHT, INK, PAPER, WATER
from holdfast.ui.pixel.widgets import AROUND, Label, Shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page

_WIDEST_PX = const(13)


def draw_naming(page: "Page", naming: Naming) -> None:
    page.stage()
    page.banner(naming.title)
    page.prompts(naming)
    name = naming.text()
    count = len(name)
    pitch = min(page.width // count, _WIDEST_PX)
    first = (page.width - pitch * (count - 1)) // 2
    for place in range(count):
        page.add(Shape, Canvas.fill, first - 4 + pitch * place, 37, 7, 1, WATER)
    x = first + pitch * naming.index
    page.add(Shape, Canvas.slab, x - 5, 25, 9, 13, HIGHLIGHT)
    page.add(Label, "^", x, 16, AROUND)
    page.add(Label, "_", x, 40, AROUND)
    for place, letter in enumerate(name):
        role = PAPER if place == naming.index else INK
        page.add(Label, letter, first + pitch * place, 28, AROUND, role)
    page.targets = 2 * first - pitch, 2 * (10 - page.top), 2 * pitch, 88, count, range(count)


VIEWS: "Views" = {Naming: draw_naming}
