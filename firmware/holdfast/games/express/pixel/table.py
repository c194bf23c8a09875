"""The Express table."""

from micropython import const

from holdfast.games.express.pixel.tiles import CARD_PX, FACE_HEIGHT, FACE_WIDTH, Card, paint_face
from holdfast.games.express.table import SLIDE_MS, Table
from holdfast.text.keys import Text
from holdfast.ui.actions import AT_NOTHING
from holdfast.ui.lettering import letter
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.headline import Headline
from holdfast.ui.pixel.theme import CURSOR, HIGHLIGHT, INK, PAPER, WATER
from holdfast.ui.pixel.widgets import AROUND, UP_TO, Label, Shape, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Box, Typesetter

_FRAME_MS = const(70)
_LINE_X = const(7)
_WIDEST_TILE_PX = const(18)
_IN_REACH = (b"\1\0\1\0\1\0\1\0\1", 9, 1, 0)  # a dotted line


class Line(Widget):
    """A seat's number, lit if it is played here, its ships, and its score.

    Of a table that is shown, only the cursor and the slide change.
    """

    looks: tuple[Table, int, int, int, int, int]

    def __init__(
        self, _: "Typesetter", table: Table, seat: int, y: int, lit: int, left_ms: int, end: int
    ) -> None:
        """`lit` is the ship under the cursor, or -1. The slide has `left_ms` to go."""
        self._ships = table.position.line(seat)
        self._pitch = _tile_pitch(end)
        self.box = 0, y, end, y + FACE_HEIGHT

    def changes(self, old: Widget) -> "Iterable[Box]":
        table, seat, y, lit, left_ms, end = self.looks
        if left_ms or old.looks[:3] + old.looks[4:] != (table, seat, y, 0, end):
            return super().changes(old)
        ships = self._ships
        lefts = [
            _LINE_X + self._pitch * ships.index(ship)
            for ship in ships
            if ship in (lit, old.looks[3])
        ]
        return [(x, y, x + FACE_WIDTH, y + FACE_HEIGHT) for x in lefts]

    def paint(self, canvas: Canvas) -> None:
        table, seat, y, lit, left_ms, end = self.looks
        if canvas.left < _LINE_X:
            own = table.own[seat]
            canvas.fill(0, y + 1, 6, 9, HIGHLIGHT if own else PAPER)
            number = letter(b"%d" % (seat + 1))
            canvas.stamp((number, len(number), 8, 0), 1, y + 2, PAPER if own else INK)
        score = letter(b"%d" % table.position.score(seat))
        canvas.stamp((score, len(score), 8, 0), end - 1 - len(score), y + 2, INK)
        ships = self._ships
        for place in range(len(ships) - 1, -1, -1):
            x = _LINE_X + self._pitch * place
            if left_ms and place <= table.slid_from:
                x += (-1 if place else table.slid_from) * self._pitch * left_ms // SLIDE_MS
            if canvas.left - FACE_WIDTH < x < canvas.right:
                ship = ships[place]
                paint_face(canvas, ship, x, y, ship == lit or (left_ms > 0 and not place))
                if table.percents and (seat, ship) in table.choices:
                    canvas.stamp(_IN_REACH, x + 2, y + 10, CURSOR)


def _tile_pitch(end: int) -> int:
    return min((end - 14) // 5, _WIDEST_TILE_PX)


def draw_table(page: "Page", table: Table) -> int | None:
    left_ms = max(SLIDE_MS - table.age_ms, 0) if table.slid_from else 0
    ship = table.choices[table.index].ship
    tile = table.game.tiles[ship]
    page.stage()
    page.banner(table.title, table.lit)
    draw_lines(page, table, left_ms)
    hits = (Text.HITS_SO_FAR, table.hits[table.index]) if table.hits and not table.aside else ""
    page.prompts(table, note=hits)
    foot = page.bottom - 8
    first, second = table.prompts
    middle = page.end - CARD_PX // 2
    if not (table.choose or first):
        page.add(Label, Text.LOOK, page.margin, foot)
    if not (table.percents or table.back or second or table.aside):
        page.add(Label, (Text.BOTH, Text.FIRST_TO, table.goal), page.end, foot, UP_TO)
    page.add(Card, ship, tile, page.end - CARD_PX, 13, not table.percents)
    if table.percents:
        page.add(Label, Text.TO_SINK, middle, 48, AROUND)
        page.add(Headline, (Text.PERCENT, table.percents[table.index]), middle, 33, HIGHLIGHT)
    return _FRAME_MS if left_ms else None


def draw_lines(page: "Page", table: Table, left_ms: int) -> None:
    seats = len(table.own)
    chosen = table.choices[table.index] if table.choices and table.aim != AT_NOTHING else None
    end = page.end - CARD_PX - 3 - page.margin // 2
    top, pitch = (11, 11) if seats == 4 else (14, 14) if seats == 3 else (17, 19)
    for seat in range(seats):
        y = top + pitch * seat
        lit = chosen.ship if chosen and chosen.seat == seat else -1
        page.add(Line, table, seat, y, lit, left_ms if seat == table.position.turn() else 0, end)
        if not table.position.has_ships(seat):
            page.add(Label, Text.NO_SHIPS, _LINE_X + 2, y + 2)
    page.add(Shape, Canvas.fill, end, 12, 1, 42, WATER)
    if page.overlay and table.choose != Text.NEXT and table.choices and not page.targets:
        places = [-1] * (5 * seats)
        for place, (seat, ship) in enumerate(table.choices):
            places[5 * seat + table.position.line(seat).index(ship)] = place
        y = 2 * (top - page.top) + FACE_HEIGHT - pitch
        page.targets = 2 * _LINE_X, y, 2 * _tile_pitch(end), 2 * pitch, 5, places


VIEWS: "Views" = {Table: draw_table}
