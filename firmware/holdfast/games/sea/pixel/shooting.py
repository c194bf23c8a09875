"""A Sea Battle: one grid large, and in the panel the other and the news."""

from micropython import const

from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.games.sea.shooting import FLIGHT_MS, Shooting
from holdfast.rules.battle import MISS
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text
from holdfast.ui.actions import AT_A_PLACE, AT_A_ROW
from holdfast.ui.pixel.theme import CURSOR, HIT, INK, PAPER, WATER
from holdfast.ui.pixel.widgets import FROM, Label, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.pixel.grid import Grid
    from holdfast.games.sea.pixel.measures import Layout
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Typesetter

_FRAME_MS = const(110)
_BARS_PX = const(30)  # the most that ten ships take, a row each
_BURST_FRAMES = const(4)
_SHELL_SIZES = b"\2\3\3\2\1"


class ShipsLeft(Widget):
    """A bar for each ship afloat, and a dotted line for each one sunk."""

    looks: "tuple[Grid, int, int, int, int]"

    def __init__(
        self, _: "Typesetter", grid: "Grid", sunk: int, x: int, y: int, width: int
    ) -> None:
        self.box = x, y, x + width, y + _BARS_PX

    def paint(self, canvas: "Canvas") -> None:
        grid, sunk, left, y, width = self.looks
        x = left
        for index, ship in enumerate(grid.variant.fleet):
            length = 2 * ship.length
            if x + length > left + width:
                x, y = left, y + 3
            if sunk >> index & 1:
                for dot in range(x, x + length, 2):
                    canvas.fill(dot, y + 1, 1, 1, HIT)
            else:
                canvas.fill(x, y, length, 2, grid.role_of(index))
            x += length + 2


class Burst(Widget):
    """A frame of a splash or an explosion, or with a size below 0 a shell in the air."""

    looks: "tuple[Grid, int, int, bool, int]"
    fine = True

    def __init__(
        self, _: "Typesetter", grid: "Grid", x: int, y: int, hit: bool, frame: int
    ) -> None:
        x, y, radius = x // grid.zoom, y // grid.zoom, 10 if frame >= 0 else 5
        self.box = x - radius, y - radius, x + radius, y + radius

    def paint(self, canvas: "Canvas") -> None:
        grid, x, y, hit, frame = self.looks
        if frame >= 0:
            grid.paint_burst(canvas, x, y, hit, frame)
            return
        for size, role in ((1 - frame * grid.zoom, PAPER), (-frame * grid.zoom, INK)):
            canvas.disc(x - size, y - size, 2 * size + 1, 2 * size + 1, role)


def draw_shooting(page: "Page", screen: Shooting) -> int | None:
    chart = screen.chart
    layout = layout_of(page, chart.variant)
    layout.grid.draw_waters(page, chart, chart.focus)
    _draw_panel(page, layout, screen)
    if chart.focus == chart.side and not screen.telling:
        return None
    square, aim = (chart.square, AT_A_PLACE) if screen.telling else (chart.cursor, screen.aim)
    name = square_name(chart.variant, square)
    x, y = layout.aim
    page.add(Label, Text.SIGHT, x, y, FROM, CURSOR)
    page.add(Label, name if aim == AT_A_PLACE else name[: aim == AT_A_ROW], x + 10, y)
    layout.grid.draw_cursor(page, square, aim)
    return _draw_shot(page, layout.grid, screen) if screen.telling else None


def _draw_shot(page: "Page", grid: "Grid", screen: Shooting) -> int | None:
    """One's own shell comes up from below, and the other's down from above."""
    x, y = grid.corner(screen.chart.square)
    x, y = x + grid.pitch // 2 - 1, y + grid.pitch // 2 - 1
    frame_ms = FLIGHT_MS // len(_SHELL_SIZES) if screen.flying else _FRAME_MS
    frame = screen.age_ms // frame_ms
    if frame >= (len(_SHELL_SIZES) if screen.flying else _BURST_FRAMES):
        return None
    if screen.flying:
        start = grid.y + (grid.pitch * grid.variant.rows - 5) * screen.own_turn
        y += (start - y) * (len(_SHELL_SIZES) - 1 - frame) // len(_SHELL_SIZES)
        frame = -_SHELL_SIZES[frame]
    page.add(Burst, grid, x, y, screen.chart.answer != MISS, frame)
    return frame_ms - screen.age_ms % frame_ms


def _draw_panel(page: "Page", layout: "Layout", screen: Shooting) -> None:
    chart = screen.chart
    foe = 1 - chart.side
    layout.small.draw_waters(page, chart, 1 - chart.focus)
    x, y, stand = layout.news
    page.add(Label, screen.news(), x, y, stand, WATER)
    page.prompts(screen, *layout.prompts)
    x, y, width = layout.tally
    page.add(Label, Text.TO_SINK_YET, x, y)
    # Only the other's ships are listed: one's own are on the grid to see.
    page.add(ShipsLeft, layout.grid, chart.sunk[foe], x, y + 9, width)
    draw_banner(page, screen.title(), screen.own_turn or screen.telling)


VIEWS: "Views" = {Shooting: draw_shooting}
