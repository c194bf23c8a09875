"""A grid in one colour, at any size from three pixels a square."""

from micropython import const

from holdfast.games.sea.pixel.grid import Grid
from holdfast.games.sea.pixel.label_sprites import LETTERS, NUMBERS
from holdfast.games.sea.pixel.sprites import BLAST, MARKS_3, MARKS_6, MARKS_7, MARKS_8
from holdfast.ui.pixel.canvas import CLEAR
from holdfast.ui.pixel.theme import CURSOR, HIT, INK, PAPER, SHIP, WATER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    from holdfast.rules.game import Variant
    from holdfast.ui.pixel.canvas import Canvas, Sprite
    from holdfast.ui.pixel.widgets import Box

    Stamp: TypeAlias = tuple[Sprite, int]  # and its role

SMALL_PX = const(3)
LABELS_PX = const(4)
_LARGEST_MARK_PX = const(8)


class Dots(Grid):
    def __init__(
        self, variant: "Variant", x: int, y: int, pitch: int, labelled: bool = False
    ) -> None:
        super().__init__(variant, x, y, pitch)
        self._labelled = labelled

    def box(self) -> "Box":
        left, top, right, bottom = self.around(0, self.variant.squares - 1, not self._labelled)
        return left - LABELS_PX * self._labelled, top - LABELS_PX * self._labelled, right, bottom

    def role_of(self, index: int) -> int:
        return SHIP

    def paint_water(self, canvas: "Canvas") -> None:
        """A labelled grid has no frame, which a ship on the edge would run into."""
        x, y, pitch = self.x, self.y, self.pitch
        left, top, right, bottom = self.box()
        if not self._labelled:
            canvas.outline(left, top, right - left, bottom - top, INK)
            return
        rows = self.in_sight(canvas.top - y, canvas.bottom - y, self.variant.rows + 1)
        columns = self.in_sight(canvas.left - x, canvas.right - x, self.variant.columns)
        # Dots where squares meet: lines, of which all the rest is wiped out.
        for row in rows:
            canvas.fill(x, y + row * pitch, right - x, 1, WATER)
            if canvas.left < x and row < self.variant.rows:
                canvas.stamp(LETTERS[row], left, y + row * pitch + pitch // 2 - 2, INK)
        for column in columns:
            canvas.fill(x + 1 + column * pitch, y, pitch - 1, bottom - y, PAPER)
            if canvas.top < y:
                canvas.stamp(NUMBERS[column], x + column * pitch + pitch // 2 - 2, top, INK)

    def hollow_out(self, canvas: "Canvas", squares: range) -> None:
        self.paint_ship(canvas, squares, 0, 1)

    def paint_ship(self, canvas: "Canvas", squares: range, index: int, inset: int = 0) -> None:
        """With an inset, it hollows the ship out."""
        role = PAPER if inset else SHIP
        size = self.pitch - 1 - 2 * inset
        x, y = self.corner(squares[0])
        end_x, end_y = self.corner(squares[-1])
        fill = canvas.slab if size > 2 else canvas.fill
        if x == end_x or y == end_y:
            fill(x + inset, y + inset, end_x - x + size, end_y - y + size, role)
            return
        # Thinner, so that a slanting hull keeps out of the squares beside it.
        half = size - 1 - (size > 2) - 2 * (size > 4)
        colour = canvas.colours[role]
        for offset in range(-half, half + 1):
            across = (size + offset) // 2
            down = inset + across - offset
            across = inset + (across if end_x > x else size - 1 - across)
            across -= canvas.left
            down -= canvas.top
            canvas.frame.line(x + across, y + down, end_x + across, end_y + down, colour)
        for square in squares:
            x, y = self.corner(square)
            fill(x + inset, y + inset, size, size, role)

    def paint_marks(self, canvas: "Canvas", marks: "Sequence[int]", on_ships: bool) -> None:
        """Where the ships show, a hit is a hole in the hull, and a miss only a ripple."""
        pitch = self.pitch
        columns = self.variant.columns
        across = self.in_sight(canvas.left - self.x, canvas.right - self.x, columns)
        inset = 1 + max(pitch - _LARGEST_MARK_PX, 0) // 2
        x = self.x + inset + across.start * pitch
        stamps = None
        for row in self.in_sight(canvas.top - self.y, canvas.bottom - self.y, self.variant.rows):
            cells = marks[row * columns + across.start : row * columns + across.stop]
            if any(cells):
                stamps = stamps or _stamps(min(pitch, _LARGEST_MARK_PX), on_ships)
                _stamp_row(canvas, cells, stamps, x, self.y + inset + row * pitch, pitch)

    def paint_burst(self, canvas: "Canvas", x: int, y: int, hit: bool, stage: int) -> None:
        radius = min(4 + 2 * stage, 8)
        canvas.disc(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1, PAPER)
        if hit:
            canvas.stamp(BLAST[(0, 1, 1, 2)[stage]], x - 7, y - 7, HIT)
            return
        for ripple in (radius - 1, stage):
            canvas.ring(x - ripple, y - ripple, 2 * ripple + 1, 2 * ripple + 1, WATER)


def _stamp_row(
    canvas: "Canvas", cells: "Sequence[int]", stamps: "Sequence[Stamp]", x: int, y: int, pitch: int
) -> None:
    """Put down an opaque stamp for each cell that is not 0, the first stamp for a 1."""
    palette = canvas.palette
    colours = canvas.colours
    blit: Callable[..., None] = canvas.frame.blit
    palette.pixel(0, 0, colours[PAPER])
    x -= canvas.left
    y -= canvas.top
    for cell in cells:
        if cell:
            sprite, role = stamps[cell - 1]
            palette.pixel(1, 0, colours[role])
            blit(sprite, x, y, CLEAR, palette)
        x += pitch


def _stamps(pitch: int, on_ships: bool) -> "list[Stamp]":
    """Return one for each mark, in the order of their numbers."""
    strip = (MARKS_3, MARKS_6, MARKS_7, MARKS_8)[max(pitch - 5, 0)][0]
    kinds = (2 * on_ships, WATER), (4 if on_ships else 1, HIT), (2, WATER), (3, CURSOR)
    return [((strip[place * pitch :], pitch - 1, pitch - 1, 0), role) for place, role in kinds]
