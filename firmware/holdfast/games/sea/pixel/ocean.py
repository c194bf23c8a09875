"""A grid in colour. All is drawn from lines and discs, so that it suits any size of square.

It takes hundreds of strokes, so they go straight to the tile's frame, where a role is a colour.
"""

from array import array

from micropython import const

from holdfast.games.sea.chart import CALM, MISSED, STRUCK
from holdfast.games.sea.pixel.grid import Grid
from holdfast.ui.lettering import glyph
from holdfast.ui.pixel.theme import (
    BLUE,
    CURSOR,
    DEEPS,
    GREEN,
    HIGHLIGHT,
    HIT,
    INK,
    PANEL,
    PAPER,
    RED,
    SEA,
    SHALLOWS,
    SHIP,
    STEEL,
    WATER,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.widgets import Box

RIM_PX = const(9)  # for the labels
LABELLED_PX = const(9)  # the least pitch that has room for them
_SHADES = bytes((WATER, SHALLOWS, SEA, DEEPS, PANEL))
_WAVE_RISE_PX = const(5)  # above the bottom of its row
_WAVES_APART_PX = const(44)
# The first four are the colours of the Travel set.
_SHIP_ROLES = {
    "carrier": RED,
    "battleship": INK,
    "frigate": GREEN,
    "submarine": BLUE,
    "destroyer": GREEN,
    "cruiser": RED,
}


class Ocean(Grid):
    zoom = 2
    _drifts = 0

    def box(self) -> "Box":
        left, top, right, bottom = self.around(0, self.variant.squares - 1)
        rim = (RIM_PX + 1) // 2 * (self.pitch >= LABELLED_PX)
        return left - rim, top - rim, right, bottom

    def role_of(self, index: int) -> int:
        return _SHIP_ROLES.get(self.variant.fleet[index].id, HIGHLIGHT)

    def drift(self) -> "Box":
        """Move the waves of the next row along, and return where they are."""
        rows = self.variant.rows
        y = self.y + (self._drifts % rows + 1) * self.pitch - _WAVE_RISE_PX
        self._drifts = (self._drifts + 1) % (rows * _WAVES_APART_PX)
        left, _, right, _ = self.around(0, self.variant.squares - 1)
        return left, y // 2, right, y // 2 + 2

    def paint_water(self, canvas: "Canvas") -> None:
        """It deepens towards the bottom, and its waves are a shade lighter."""
        frame, pitch = canvas.frame, self.pitch
        rows, columns = self.variant.rows, self.variant.columns
        x, y = self.x - canvas.left, self.y - canvas.top
        width = columns * pitch
        right = canvas.right - canvas.left
        for row in self.in_sight(-y - 1, canvas.bottom - self.y, rows):
            shade = 1 + 3 * row // rows
            top = y + row * pitch
            frame.fill_rect(x, top, width, pitch + 1, _SHADES[shade + 1])
            frame.fill_rect(x, top + 1, width, pitch - 1, _SHADES[shade])
            if pitch < LABELLED_PX:
                continue
            if x > 0:
                canvas.stamp(glyph(65 + row), self.x - 7, canvas.top + top + pitch // 2 - 3, SHIP)
            top += pitch - _WAVE_RISE_PX
            if -3 < top < canvas.bottom - canvas.top:
                start = (
                    x
                    + 1
                    + (19 * row + (self._drifts + rows - 1 - row) // rows * 2) % _WAVES_APART_PX
                )
                for at in range(start, min(x + width - 8, right), _WAVES_APART_PX):
                    frame.ellipse(at + 2, top + 2, 2, 2, _SHADES[shade - 1], False, 3)
                    frame.hline(at + 5, top + 2, 3, _SHADES[shade - 1])
        self._paint_columns(canvas, x, y)

    def _paint_columns(self, canvas: "Canvas", x: int, y: int) -> None:
        pitch, columns = self.pitch, self.variant.columns
        for column in self.in_sight(-x, canvas.right - self.x, columns + 1):
            canvas.frame.vline(x + column * pitch, y, self.variant.rows * pitch + 1, PANEL)
            if y > 0 and column < columns and pitch >= LABELLED_PX:
                at = self.x + column * pitch + pitch // 2 - 1 + 2 * (column > 8)
                role = WATER if column & 1 else SHIP  # or 9 and 10 would run together
                canvas.stamp(glyph(48 + (column + 1) % 10), at, self.y - 8, role)
                if column > 8:
                    canvas.stamp(glyph(49), at - 4, self.y - 8, role)

    def paint_ship(self, canvas: "Canvas", squares: range, index: int) -> None:
        """A carrier has a runway, a submarine a tower, and any other ship a bridge and guns."""
        pitch, columns = self.pitch, self.variant.columns
        half = pitch // 2
        origin_x, origin_y = self.x + half - canvas.left, self.y + half - canvas.top
        y, end_y = (
            origin_y + squares[0] // columns * pitch,
            origin_y + squares[-1] // columns * pitch,
        )
        height = canvas.bottom - canvas.top
        if end_y < -pitch or y > height + pitch:
            return
        x, end_x = origin_x + squares[0] % columns * pitch, origin_x + squares[-1] % columns * pitch
        if max(x, end_x) < -pitch or min(x, end_x) > canvas.right - canvas.left + pitch:
            return
        down = 1 if end_y > y else 0
        across = (end_x > x) - (end_x < x) or 1 - down
        kind = self.variant.fleet[index].id
        tip = half * 3 // 4 if across and down else half - 1
        beam = max(tip - 1 - tip // 5 - tip // 4 * (kind == "submarine" and len(squares) > 1), 1)
        # Along the ship, and across it.
        on_x, on_y, by_x, by_y = tip * across, tip * down, -beam * down, beam * across
        corners = _hull(x, y, end_x, end_y, (on_x, on_y, by_x, by_y), kind == "carrier")
        frame = canvas.frame
        frame.poly(0, 0, corners, self.role_of(index), True)
        if pitch < LABELLED_PX:
            return
        frame.poly(0, 0, corners, INK if len(squares) == 1 else PAPER)
        if kind == "carrier":
            frame.line(x, y, end_x, end_y, INK)
            x, y = x - by_x // 2, y - by_y // 2
        guns_px = 0 if kind == "carrier" or kind == "submarine" else tip
        self._paint_deck(canvas, x, y, (across, down), len(squares) - 1, guns_px)

    def _paint_deck(
        self, canvas: "Canvas", x: int, y: int, way: tuple[int, int], last: int, guns_px: int
    ) -> None:
        frame, pitch = canvas.frame, self.pitch
        across, down = way
        on_x, on_y = guns_px * across, guns_px * down
        size = pitch // 6
        for at in range(last + 1):
            if at == last // 2:
                frame.fill_rect(x - size, y - size, 2 * size + 1, 2 * size + 1, STEEL)
                frame.pixel(x, y, INK)
            elif guns_px and -pitch < y < canvas.bottom - canvas.top + pitch:
                if at == last:
                    x, y = x - on_x // 2, y - on_y // 2
                frame.ellipse(x, y, size - 1, size - 1, STEEL, True)
                frame.line(x, y, x + on_x - across, y + on_y - down, STEEL)
            x += across * pitch
            y += down * pitch

    def paint_marks(self, canvas: "Canvas", marks: "Sequence[int]", on_ships: bool) -> None:
        """A miss is a ring, or foam among ships; a hit a star; calm a dot; and an aim a cross."""
        frame, pitch, columns = canvas.frame, self.pitch, self.variant.columns
        size = pitch // 2 - 1
        ring = (size + 1) // 2
        across = self.in_sight(canvas.left - self.x, canvas.right - self.x, columns)
        left = self.x - canvas.left + pitch // 2
        for row in self.in_sight(canvas.top - self.y, canvas.bottom - self.y, self.variant.rows):
            y = self.y - canvas.top + row * pitch + pitch // 2
            for column in across:
                if mark := marks[row * columns + column]:
                    x = left + column * pitch
                    if mark == MISSED:
                        frame.ellipse(
                            x, y, ring, ring, WATER if on_ships else INK, on_ships or ring < 2
                        )
                        if ring > 3:
                            frame.ellipse(x, y, ring - 1, ring - 1, WATER)
                    elif mark == STRUCK:
                        _blast(frame, x, y, size - size // 4 * on_ships)
                    elif mark == CALM:
                        frame.fill_rect(x, y, 2, 2, SHIP)
                    else:
                        frame.fill_rect(x - size, y, 2 * size + 1, 2, CURSOR)
                        frame.fill_rect(x, y - size, 2, 2 * size + 1, CURSOR)

    def paint_burst(self, canvas: "Canvas", x: int, y: int, hit: bool, stage: int) -> None:
        frame = canvas.frame
        x -= canvas.left
        y -= canvas.top
        radius = min(9 + 4 * stage, 16)
        if hit and stage < 3:
            _blast(frame, x, y, radius)
        elif not hit:
            frame.ellipse(x, y, radius, radius, WATER)
            frame.ellipse(x, y, 3 * stage + 2, 3 * stage + 2, INK)
        # Sparks turn to smoke as they fly, and spray rises and falls back.
        for at in range(-2, 3):
            rise = (8, 13, 10, 4)[stage] - 2 * abs(at)
            if hit:
                frame.ellipse(
                    x + at * (radius - 3) // 2,
                    y + (rise if at & 1 else -rise),
                    2,
                    2,
                    STEEL if stage == 3 else CURSOR,
                    True,
                )
            else:
                frame.ellipse(x + at * (stage + 2), y - rise, 1, 2, INK, True)


def _hull(
    x: int, y: int, end_x: int, end_y: int, reach: tuple[int, int, int, int], blunt: bool
) -> "array[int]":
    on_x, on_y, by_x, by_y = reach
    bow_x, bow_y = (by_x * 2 // 3, by_y * 2 // 3) if blunt else (0, 0)
    return array("h", (
        x - on_x + by_x // 2, y - on_y + by_y // 2,
        x + by_x, y + by_y,
        end_x - on_x // 2 + by_x, end_y - on_y // 2 + by_y,
        end_x + on_x + bow_x, end_y + on_y + bow_y,
        end_x + on_x - bow_x, end_y + on_y - bow_y,
        end_x - on_x // 2 - by_x, end_y - on_y // 2 - by_y,
        x - by_x, y - by_y,
        x - on_x - by_x // 2, y - on_y - by_y // 2,
    ))  # fmt: skip


def _blast(frame: "FrameBuffer", x: int, y: int, radius: int) -> None:
    """The dark behind it sets it off from a ship of any colour."""
    slant = radius * 3 // 4
    frame.ellipse(x, y, radius, radius, PAPER, True)
    frame.hline(x - radius, y, 2 * radius + 1, HIT)
    frame.vline(x, y - radius, 2 * radius + 1, HIT)
    frame.line(x - slant, y - slant, x + slant, y + slant, HIT)
    frame.line(x - slant, y + slant, x + slant, y - slant, HIT)
    frame.ellipse(x, y, radius * 2 // 3, radius * 2 // 3, HIT, True)
    frame.ellipse(x, y, radius // 3, radius // 3, CURSOR, True)
