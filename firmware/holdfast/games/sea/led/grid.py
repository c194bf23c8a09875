"""A Sea Battle grid on LEDs, an LED a square.

A ship is steady, a hit blinks and the cursor flickers. A miss is faint; without colour it comes
on once a second, and among ships only glints. A square marked for a salvo is green, or winks twice.
"""

import framebuf
from micropython import const

from holdfast.colours import BLUE, CYAN, FAINT, GREEN, ORANGE, PURPLE, RED, WHITE
from holdfast.ui.led.canvas import BLINK, GLINT, SLOW

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.games.sea.chart import Chart
    from holdfast.rules.fleet import Fleet
    from holdfast.rules.game import Variant
    from holdfast.ui.led.canvas import Canvas

_CLEAR = const(255)
_SMALL = const(8)  # a grid is, if it has fewer squares each way
_NARROW = const(5)
_STAGE = const(12)
_WINK = const(0x0505)
# In fleet order. The first four are the colours of the Travel set's ships.
_SHIP_COLOURS = bytes((RED, WHITE, GREEN, BLUE, CYAN))


def corner_in_turn(variant: "Variant", age_ms: int) -> int:
    """Return a square to look at, so that a small display shows a whole grid bit by bit."""
    last = variant.squares - 1
    return (0, variant.columns - 1, last, last + 1 - variant.columns)[age_ms // 750 % 4]


class Grid:
    """As much of a grid as fits, around one square. A bar beside it shows which part that is."""

    def __init__(self, canvas: "Canvas", variant: "Variant", square: int) -> None:
        self._canvas = canvas
        self._columns = columns = variant.columns
        self._rows = rows = variant.rows
        # Scrolling one way takes a line of LEDs from the other, for the bar.
        self.width = min(columns, canvas.width - (rows > canvas.height))
        self.height = min(rows, canvas.height - (columns > canvas.width))
        self._left = min(max(square % columns - self.width // 2, 0), columns - self.width)
        self._top = min(max(square // columns - self.height // 2, 0), rows - self.height)
        self._zoom = 1
        side = _STAGE if canvas.height > _SMALL else _SMALL
        longer = max(rows, columns)
        self._is_small = longer < _SMALL or (min(rows, columns) < _NARROW and longer <= side)
        if self._is_small:  # It stands large, in the middle of a square stage.
            self.width = self.height = side
            self._zoom = zoom = side // longer
            self._left = (columns * zoom - canvas.stage_width) // 2 + 4 * (canvas.width > 16)
            self._top = (rows * zoom - side + 1) // 2
        self._bars()

    def _bars(self) -> None:
        frame = self._canvas.frame
        if self._is_small:
            width, height = self._columns * self._zoom + 2, self._rows * self._zoom + 2
            frame.rect(-self._left - 1, -self._top - 1, width, height, PURPLE)
            # Without colour only every other LED, or it would pass for ships.
            for at in range(0, 0 if self._canvas.coloured else max(width, height), 2):
                for x, y in ((at, 0), (at, height - 1), (0, at), (width - 1, at)):
                    frame.pixel(x - self._left - 1, y - self._top - 1, 0)
            return
        frame.hline(0, self.height, self.width + 1, 0)
        frame.vline(self.width, 0, self.height, 0)
        # Without colour a bar is dotted, or it would pass for a ship.
        gap = 1 if self._canvas.coloured else 3
        for x in range(0, max(2 * self.width - self._columns, 1), gap):
            frame.pixel(self._left + x, self.height, PURPLE)
        for y in range(0, max(2 * self.height - self._rows, 1), gap):
            frame.pixel(self.width, self._top + y, PURPLE)

    def place(self, square: int) -> tuple[int, int]:
        zoom = self._zoom
        return (
            square % self._columns * zoom - self._left,
            square // self._columns * zoom - self._top,
        )

    def light(self, square: int, colour: int) -> None:
        x, y = self.place(square)
        if self._is_small or (0 <= x < self.width and 0 <= y < self.height):
            self._canvas.frame.fill_rect(x, y, self._zoom, self._zoom, colour)

    def light_row(self, square: int, colour: int) -> None:
        first = square - square % self._columns
        for each in range(first, first + self._columns):
            self.light(each, colour)

    def fleet(self, fleet: "Fleet") -> None:
        for index in range(len(fleet)):
            for square in fleet.hull(index):
                self.light(square, _SHIP_COLOURS[index % len(_SHIP_COLOURS)])

    def waters(self, chart: "Chart") -> None:
        """Draw all that is known of the side in front."""
        fleet = chart.fleet(chart.focus)
        if fleet:
            self.fleet(fleet)
        self.marks(chart.marks[chart.focus], fleet is not None)

    def marks(self, marks: bytearray, on_ships: bool) -> None:
        canvas = self._canvas
        miss = FAINT if canvas.coloured or not canvas.beat(GLINT if on_ships else SLOW) else WHITE
        aimed = GREEN * (canvas.coloured or canvas.beat(_WINK))
        colours = bytes((_CLEAR, miss, ORANGE * canvas.beat(BLINK), miss, aimed))
        if self._zoom > 1:
            for square, mark in enumerate(marks):
                if mark:
                    self.light(square, colours[mark])
            return
        picture = marks, self._columns, len(marks) // self._columns, framebuf.GS8
        blit: Callable[..., None] = canvas.frame.blit  # the stubs know nothing of tuples as sprites
        blit(picture, -self._left, -self._top, _CLEAR, (colours, len(colours), 1, framebuf.GS8))
        self._bars()
