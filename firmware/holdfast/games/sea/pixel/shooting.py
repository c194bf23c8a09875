"""A Sea Battle: one grid large, and in the panel the other and the news."""

from micropython import const

from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.games.sea.shooting import Shooting
from holdfast.rules.battle import MISS
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text
from holdfast.ui.actions import AT_A_PLACE, AT_A_ROW
from holdfast.ui.pixel.theme import CURSOR, HIT, WATER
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
    """A frame of a splash or an explosion."""

    looks: "tuple[Grid, int, bool, int]"
    fine = True

    def __init__(self, _: "Typesetter", grid: "Grid", square: int, hit: bool, frame: int) -> None:
        self.box = grid.around(square, square, 9 * grid.zoom - grid.pitch // 2)

    def paint(self, canvas: "Canvas") -> None:
        grid, square, hit, frame = self.looks
        x, y = grid.corner(square)
        grid.paint_burst(canvas, x + grid.pitch // 2 - 1, y + grid.pitch // 2 - 1, hit, frame)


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
    frame = screen.age_ms // _FRAME_MS
    if not screen.telling or frame >= _BURST_FRAMES:
        return None
    page.add(Burst, layout.grid, square, chart.answer != MISS, frame)
    return _FRAME_MS - screen.age_ms % _FRAME_MS


def _draw_panel(page: "Page", layout: "Layout", screen: Shooting) -> None:
    chart = screen.chart
    foe = 1 - chart.side
    layout.small.draw_waters(page, chart, 1 - chart.focus)
    x, y, stand = layout.news
    page.add(Label, screen.news(), x, y, stand, WATER)
    page.prompts(screen, *layout.prompts)
    x, y, own_y, width = layout.tally
    page.add(Label, (Text.BOTH, Text.FOE, chart.afloat[foe]), x, y)
    page.add(Label, (Text.BOTH, Text.YOU, chart.afloat[chart.side]), x, own_y)
    # Only the foe's ships are listed: one's own are on the grid to see.
    page.add(ShipsLeft, layout.grid, chart.sunk[foe], x, y + 9, width)
    draw_banner(page, screen.title(), screen.own_turn or screen.telling)


VIEWS: "Views" = {Shooting: draw_shooting}
