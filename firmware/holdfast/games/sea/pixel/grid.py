"""A Sea Battle grid, and the widgets on it. `Dots` paints one in white, `Ocean` in colour."""

from array import array

from micropython import const

from holdfast.rules.fleet import Fleet
from holdfast.ui.actions import AT_A_PLACE, AT_A_ROW
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import CURSOR, PAPER
from holdfast.ui.pixel.widgets import Shape, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from holdfast.games.sea.chart import Chart
    from holdfast.rules.game import Variant
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Box, Typesetter

_FEW_SQUARES = const(5)


class Grid:
    """Where the squares are, in the display's own pixels."""

    zoom = 1  # how many of those make one of the page's

    def __init__(self, variant: "Variant", x: int, y: int, pitch: int) -> None:
        self.variant = variant
        self.x = x
        self.y = y
        self.pitch = pitch

    def corner(self, square: int) -> tuple[int, int]:
        """Return the top left pixel inside a square."""
        columns = self.variant.columns
        pitch = self.pitch
        return self.x + 1 + square % columns * pitch, self.y + 1 + square // columns * pitch

    def around(self, first: int, last: int, spare: int = 0) -> "Box":
        """Return the rectangle of the page that two squares span, with its edge."""
        x, y = self.corner(first)
        end_x, end_y = self.corner(last)
        zoom = self.zoom
        near, far = spare + 1, spare + self.pitch + zoom - 1
        left, right = (x, end_x) if x < end_x else (end_x, x)
        return (
            (left - near) // zoom,
            (y - near) // zoom,
            (right + far) // zoom,
            (end_y + far) // zoom,
        )

    def in_sight(self, start_px: int, end_px: int, count: int) -> range:
        """Return the rows or columns that reach into a span of pixels."""
        return range(max(start_px // self.pitch, 0), min(end_px // self.pitch + 1, count))

    def draw_cursor(self, page: "Page", square: int, aim: int = AT_A_PLACE) -> None:
        """A row has a pointer at each end, since a frame is much to paint in colour."""
        if aim == AT_A_PLACE:
            page.add(Cursor, self, square, 0)
        elif aim == AT_A_ROW:
            square -= square % self.variant.columns
            page.add(Cursor, self, square, 1)
            last = square + self.variant.columns - 1
            page.add(Cursor, self, last, -1)
            if not page.coloured:  # where they are too small to be seen alone
                left, top, right, bottom = self.around(square, last)
                page.add(Shape, Canvas.outline, left, top, right - left, bottom - top)

    def draw_waters(self, page: "Page", chart: "Chart", side: int) -> None:
        """Draw all that is known of a side."""
        fleet = chart.fleet(side)
        ships = fleet.packed if fleet else b""
        page.add(Sea, self, ships, fleet is not None, bytes(chart.marks[side]))

    if TYPE_CHECKING:

        def box(self) -> Box: ...
        def role_of(self, index: int) -> int: ...
        def paint_water(self, canvas: Canvas) -> None: ...
        def paint_ship(self, canvas: Canvas, squares: range, index: int) -> None: ...
        def hollow_out(self, canvas: Canvas, squares: range) -> None: ...  # only in white
        def paint_marks(self, canvas: Canvas, marks: Sequence[int], on_ships: bool) -> None: ...
        def paint_burst(self, canvas: Canvas, x: int, y: int, hit: bool, stage: int) -> None: ...


class Cursor(Widget):
    """A frame around a square, or on it a pointer to the right (1) or the left (-1)."""

    looks: tuple[Grid, int, int]
    fine = True

    def __init__(self, _: "Typesetter", grid: Grid, square: int, way: int) -> None:
        self.box = grid.around(square, square)

    def paint(self, canvas: "Canvas") -> None:
        grid, square, way = self.looks
        x, y = grid.corner(square)
        size = grid.pitch + 1
        if not way:
            for inset in range(grid.zoom):
                side = size - 2 * inset
                height = min(side, 65 - y) if grid.zoom == 1 else side  # to stay on an OLED
                canvas.outline(x - 1 + inset, y - 1 + inset, side, height, CURSOR)
            return
        corners = array("h", (0, 0, way * size // 2, size // 2, 0, size - 1))
        x += (0 if way > 0 else size - 3) - canvas.left
        y -= 1 + canvas.top
        canvas.frame.poly(x + way, y, corners, canvas.colours[PAPER], True)
        canvas.frame.poly(x - way, y, corners, canvas.colours[CURSOR], True)


class Sea(Widget):
    """A grid with its ships and marks. It reports a few changed marks square by square."""

    looks: tuple[Grid, bytes, bool, bytes]
    fine = True
    weight = 6

    def __init__(
        self, _: "Typesetter", grid: Grid, ships: bytes, on_ships: bool, marks: bytes
    ) -> None:
        self.box = grid.box()
        fleet = Fleet(grid.variant, ships)
        self._hulls = [fleet.hull(index) for index in range(len(fleet))]

    def changes(self, old: Widget) -> "Iterable[Box]":
        grid, ships, on_ships, marks = self.looks
        if isinstance(old, Sea) and old.looks[:3] == (grid, ships, on_ships):
            before = old.looks[3]
            changed = [at for at in range(len(marks)) if marks[at] != before[at]]
            if len(changed) <= _FEW_SQUARES:
                return [grid.around(at, at) for at in changed]
        return super().changes(old)

    def paint(self, canvas: "Canvas") -> None:
        grid, _, on_ships, marks = self.looks
        grid.paint_water(canvas)
        for index, squares in enumerate(self._hulls):
            grid.paint_ship(canvas, squares, index)
        grid.paint_marks(canvas, marks, on_ships)
