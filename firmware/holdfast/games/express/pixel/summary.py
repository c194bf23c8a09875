"""The end of Battleship Express."""

from micropython import const

from holdfast.games.express.pixel.tiles import Face
from holdfast.games.express.summary import Standings
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import PAPER
from holdfast.ui.pixel.widgets import UP_TO, Label, Shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page


def draw_standings(page: "Page", standings: Standings) -> None:
    page.stage()
    page.banner(standings.heading())
    pitch = 44 // len(standings.names)
    x = page.width - 72 - 5 * page.margin
    for row, name in enumerate(standings.names):
        y = 5 + pitch * row + pitch // 2
        page.add(Label, name, 2 * page.margin, y + 2)
        page.add(Shape, Canvas.fill, x - 1, y + 2, 72, 8, PAPER)  # cuts a long name short
        page.add(Label, standings.scores[row], page.end - page.margin, y + 2, UP_TO)
        for place, ship in enumerate(standings.lines[row]):
            page.add(Face, ship, x + (12 + page.margin // 2) * place, y)
    page.prompts(standings, note=standings.status)


VIEWS: "Views" = {Standings: draw_standings}
