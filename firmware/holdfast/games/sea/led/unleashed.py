"""Each power at work, on LEDs."""

from micropython import const

from holdfast.colours import CYAN, GREEN, ORANGE, WHITE, YELLOW
from holdfast.games.sea.armada.powers import BROADSIDE, STRIKE, TORPEDO
from holdfast.games.sea.armada.unleashed import SHOW_MS, Unleashed
from holdfast.games.sea.led.grid import Grid
from holdfast.ui.led.canvas import FLICKER, FRAME_MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas

_ECHO_TURN_MS = const(900)


def draw_unleashed(canvas: "Canvas", screen: Unleashed) -> int:
    """Planes cross, shells land in turn, a torpedo runs, and a sonar pings and gives its count."""
    age_ms, area = screen.age_ms, screen.area
    power = screen.order >> 1
    if (
        screen.echo is not None
        and age_ms >= SHOW_MS
        and not (age_ms - SHOW_MS) // _ECHO_TURN_MS & 1
    ):
        canvas.text(screen.echo, canvas.stage_width // 2 - 2, (canvas.height - 8) // 2, GREEN)
        return FRAME_MS
    step = min(age_ms, SHOW_MS - 1) * (screen.reached + 1) // SHOW_MS
    grid = Grid(canvas, screen.chart.variant, area[step] if power == TORPEDO else screen.square)
    grid.waters(screen.chart)
    for place, square in enumerate(area):
        if power == TORPEDO:
            if place <= step:
                grid.light(square, WHITE if place == step else CYAN * canvas.beat(FLICKER))
        else:
            landed = power == BROADSIDE and place <= step
            grid.light(square, ORANGE if landed else YELLOW * canvas.beat(FLICKER))
    x, y = grid.place(screen.square)
    if power == STRIKE:
        x += 12 * age_ms // SHOW_MS - 6
        canvas.pips(3, x - 1, y, WHITE)
        canvas.pips(3, x, y - 1, WHITE, False)
    elif screen.echo is not None and age_ms < SHOW_MS:
        size = age_ms // 150 % 3 + 1
        canvas.frame.ellipse(x, y, size, size, GREEN)
    return FRAME_MS


VIEWS: "Views" = {Unleashed: draw_unleashed}
