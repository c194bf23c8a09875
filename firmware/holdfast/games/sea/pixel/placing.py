"""Placing ships."""

from micropython import const

from holdfast.games.sea.chart import MISSED
from holdfast.games.sea.pixel.grid import Sea
from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.games.sea.placing import Placing
from holdfast.text.keys import Text
from holdfast.ui.actions import AT_A_ROW
from holdfast.ui.pixel.theme import CURSOR
from holdfast.ui.pixel.widgets import AROUND, UP_TO, Label, Paragraph, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.pixel.grid import Grid
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Typesetter

_BLINK_MS = const(200)


class ShipInHand(Widget):
    """It stands out from the others, and flashes marks where it cannot lie."""

    looks: "tuple[Grid, range, int, bool]"
    fine = True

    def __init__(
        self, _: "Typesetter", grid: "Grid", squares: range, index: int, crossed: bool
    ) -> None:
        self.box = grid.around(squares[0], squares[-1])

    def paint(self, canvas: "Canvas") -> None:
        grid, squares, index, crossed = self.looks
        for square in squares if grid.zoom > 1 else ():
            x, y = grid.corner(square)
            canvas.fill(x - 1, y - 1, grid.pitch + 1, grid.pitch + 1, CURSOR)
        grid.paint_ship(canvas, squares, index)
        if grid.zoom == 1:
            grid.hollow_out(canvas, squares)
        if crossed:
            crosses = bytearray(grid.variant.squares)
            for square in squares:
                crosses[square] = MISSED
            grid.paint_marks(canvas, crosses, False)


def draw_placing(page: "Page", placing: Placing) -> int | None:
    layout = layout_of(page, placing.variant)
    squares = placing.in_hand()
    page.add(Sea, layout.grid, placing.fleet.packed, False, bytes(placing.marks))
    draw_banner(page, placing.title())
    words = placing.text()
    if words == Text.ACROSS_SHUFFLES and not page.catalogue.say(words):  # with no arrows
        words = Text.DRAG_A_SHIP if page.overlay else Text.HAPPY_WITH_IT
    more = Text.FOR_THE_MENU if squares else ""
    if layout.wide:
        page.add(Label, words, page.margin, layout.foot)
        page.add(Label, more, page.end, layout.foot, UP_TO)
        page.prompts(placing)
    else:
        page.add(
            Paragraph,
            words,
            layout.middle,
            25 + 8 * bool(page.overlay),
            page.width - layout.panel - 2,
        )
        first, second = placing.prompts
        if more or page.coloured or not page.catalogue.say(Text.JUST_CHOOSE):
            page.add(Label, more, layout.middle, layout.foot - 2, AROUND)
            page.prompts(placing, layout.prompts[0])
        else:
            page.add(Label, (Text.ROOMY_CHOOSE, first), layout.panel + 1, layout.foot)
            page.add(Label, second and (Text.ROOMY_BACK, second), layout.panel + 1, page.height - 8)
    if squares:
        crossed = not placing.fits and placing.age_ms // _BLINK_MS % 2 == 1
        page.add(ShipInHand, layout.grid, squares, len(placing.fleet), crossed)
    if placing.aim == AT_A_ROW:
        layout.grid.draw_cursor(page, placing.index, AT_A_ROW)
    return None if placing.fits else _BLINK_MS - placing.age_ms % _BLINK_MS


VIEWS: "Views" = {Placing: draw_placing}
