"""The reach of a power on LEDs."""

from micropython import const

from holdfast.colours import RED, YELLOW
from holdfast.games.sea.armada.aiming import Aiming
from holdfast.games.sea.led.grid import Grid
from holdfast.ui.actions import AT_A_ROW
from holdfast.ui.led.canvas import FLICKER, FRAME_MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas


def draw_aiming(canvas: "Canvas", screen: Aiming) -> int:
    grid = Grid(canvas, screen.chart.variant, screen.index)
    grid.waters(screen.chart)
    if screen.aim != AT_A_ROW:
        for square in screen.area:
            grid.light(square, (RED if screen.refused() else YELLOW) * canvas.beat(FLICKER))
    elif canvas.beat(FLICKER):
        grid.light_row(screen.index, YELLOW)
    return FRAME_MS


VIEWS: "Views" = {Aiming: draw_aiming}
