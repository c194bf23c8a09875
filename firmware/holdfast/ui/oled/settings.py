"""Spelling a name on the OLED."""

from micropython import const

from holdfast.ui.settings import Naming

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas


def draw_naming(canvas: "Canvas", naming: Naming) -> None:
    canvas.banner("Name this handheld")
    for place, letter in enumerate(naming.text()):
        x = 4 + 10 * place
        chosen = place == naming.index
        if chosen:
            canvas.slab(x, 25, 9, 13)
            canvas.centred("^", 16, x + 5)
            canvas.centred("_", 40, x + 5)
        else:
            canvas.frame.hline(x + 1, 37, 7, 1)
        canvas.centred(letter, 28, x + 5, not chosen)
    canvas.hints("Save", "Cancel")


VIEWS = {Naming: draw_naming}
