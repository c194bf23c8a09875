"""A power that is being aimed."""

from micropython import const

from holdfast.games.sea.armada.aiming import Aiming
from holdfast.games.sea.pixel.reach import draw_reach, draw_target
from holdfast.rules.fleet import square_name
from holdfast.ui.actions import AT_A_ROW
from holdfast.ui.pixel.headline import Headline
from holdfast.ui.pixel.theme import HIGHLIGHT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page


def draw_aiming(page: "Page", screen: Aiming) -> None:
    name = square_name(screen.chart.variant, screen.index)
    grid = draw_target(page, screen, screen.text)
    page.add(Headline, name, page.kept.middle, 13, HIGHLIGHT)
    if screen.aim == AT_A_ROW:
        grid.draw_cursor(page, screen.index, AT_A_ROW)
    else:
        draw_reach(page, grid, screen)


VIEWS: "Views" = {Aiming: draw_aiming}
