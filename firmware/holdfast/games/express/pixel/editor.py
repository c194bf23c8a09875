"""The editor of Express: its dials, and the tile that they make."""

from micropython import const

from holdfast.games.express.editor import TileEditor
from holdfast.games.express.pixel.tiles import CARD_PX, Card
from holdfast.ui.pixel.menu import draw_menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page


def draw_editor(page: "Page", editor: TileEditor) -> None:
    x = page.width - page.margin // 2 - CARD_PX
    draw_menu(page, editor, x - 3)
    page.add(Card, editor.ship, editor.tile, x, 13, True)


VIEWS: "Views" = {TileEditor: draw_editor}
