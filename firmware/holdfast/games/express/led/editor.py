"""The editor of Express on LEDs."""

from micropython import const

from holdfast.games.express.editor import TileEditor
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.ui.led.menu import draw_menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas


def draw_editor(canvas: "Canvas", editor: TileEditor) -> int:
    ship = TILE_NAMES[editor.ship] if editor.index else ""
    return draw_menu(canvas, editor, editor.title if editor.fault else ship)


VIEWS: "Views" = {TileEditor: draw_editor}
