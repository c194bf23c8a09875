"""The test pattern on the OLED."""

from micropython import const

from holdfast.ui.selftest import Pattern

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas


def draw_pattern(canvas: "Canvas", pattern: Pattern) -> None:
    canvas.frame.rect(0, 0, 128, 64, 1)
    canvas.large("F", 4, 9)
    canvas.paragraph("Is the F upright, and the frame whole?", 27, 70, 100)
    canvas.centred("{ Next", 51)


VIEWS = {Pattern: draw_pattern}
