"""The Express table on LEDs: the line in hand, and beside it another if there is room."""

from micropython import const

from holdfast.colours import CYAN, FAINT, GREEN, ORANGE, WHITE
from holdfast.games.express.led.tiles import FACE_COLOURS, draw_line, tile_words
from holdfast.games.express.table import Table
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.text.keys import Text
from holdfast.ui.dialogs import joined
from holdfast.ui.led.canvas import FRAME_MS, prompts

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views, Words
    from holdfast.ui.led.canvas import Canvas


def draw_table(canvas: "Canvas", table: Table) -> int:
    seat, ship = table.choices[table.index]
    position = table.position
    turn = position.turn()
    colour = FACE_COLOURS[ship]
    name: Words = TILE_NAMES[ship]
    if table.percents:
        phrases = [(Text.BOTH, (Text.PERCENT, table.percents[table.index]), name)] + prompts(table)
    elif table.announcing:
        phrases = [name if seat == turn else (Text.AT, TILE_NAMES[position.line(turn)[0]], name)]
    elif canvas.untouched:
        phrases = [table.title, joined(Text.DASH, table.scores())] + prompts(table)
        colour = GREEN if table.lit else CYAN
    else:
        phrases = [tile_words(ship, table.game.tiles[ship])] + prompts(table)
    if canvas.scroll(table, phrases, colour, 900 if table.percents else 2000):
        draw_fleets(canvas, table)
    table.speaking &= not table.announcing  # the picture says enough
    return FRAME_MS


def draw_fleets(canvas: "Canvas", table: Table) -> None:
    seat, ship = table.choices[table.index]
    turn = table.position.turn()
    _draw_fleet(canvas, table, seat, 0, ship)
    rivals = [other for other in table.position.afloat() if other != turn]
    if canvas.width > 8:
        _draw_fleet(canvas, table, rivals[0] if seat == turn else turn, 8, -1)


def _draw_fleet(canvas: "Canvas", table: Table, seat: int, x: int, chosen: int) -> None:
    """Draw a line, its seat's number as dots beside it, and its score as dots below."""
    draw_line(canvas, table.position.line(seat), x, 1, chosen)
    canvas.pips(seat + 1, x + 6, 0, GREEN if table.own[seat] else ORANGE, False)
    for point in range(table.goal if canvas.width > 8 or canvas.coloured else 0):
        colour = WHITE if point < table.position.score(seat) else FAINT
        canvas.frame.pixel(x + point % 5, 6 + point // 5, colour)


VIEWS: "Views" = {Table: draw_table}
