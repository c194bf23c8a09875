"""Draws a Sea Battle: both sides' waters, with their fleets."""

from dataclasses import dataclass
from enum import Enum, auto

from holdfast.rules.game import Variant
from host_tools.replay import canvas as look
from host_tools.replay.canvas import Canvas, Point

_GRID_PX = 340
_LABELS_PX = 20
_HEADING_PX = 56


class Mark(Enum):
    MISS = auto()
    HIT = auto()
    WATER = auto()  # beside a wreck, and never shot at


@dataclass(frozen=True)
class Chart:
    """One side's waters."""

    name: str
    hulls: list[range]  # empty if the fleet is not known
    marks: dict[int, Mark]
    sunk: frozenset[int]
    aimed_at: bytes


@dataclass(frozen=True)
class SeaScene:
    variant: Variant
    charts: list[Chart]

    def draw(self, canvas: Canvas) -> None:
        lefts = (look.MARGIN + _LABELS_PX, look.WIDTH - look.MARGIN - _GRID_PX)
        for left, chart in zip(lefts, self.charts, strict=True):
            grid = _Grid(canvas, self.variant, left)
            grid.draw_heading(chart)
            grid.draw_waters()
            grid.draw_play(chart)


class _Grid:
    def __init__(self, canvas: Canvas, variant: Variant, left: int) -> None:
        self._canvas = canvas
        self._variant = variant
        self._cell = _GRID_PX // max(variant.rows, variant.columns)
        narrower = self._cell * max(variant.rows - variant.columns, 0)  # than it is tall
        self._left = left + narrower // 2
        self._edges = left, left + narrower + self._cell * variant.columns
        spare = look.SCENE_HEIGHT - _HEADING_PX - variant.rows * self._cell
        self._top = look.SCENE_TOP + _HEADING_PX + spare // 2

    def draw_heading(self, chart: Chart) -> None:
        ships = len(self._variant.fleet)
        y = self._top - 40
        left, right = self._edges
        state = f"{ships - len(chart.sunk)} of {ships} afloat{'' if chart.hulls else ', unseen'}"
        self._canvas.text((left, y), chart.name, 19, look.CREAM, "lm")
        self._canvas.text((right, y + 1), state, 14, look.MIST, "rm")

    def draw_waters(self) -> None:
        canvas, variant, cell = self._canvas, self._variant, self._cell
        for square in range(variant.squares):
            x, y = self._centre(square)
            canvas.slab((x - cell / 2 + 1, y - cell / 2 + 1), (cell - 2.5, cell - 2.5), 4, look.SEA)
            row, column = divmod(square, variant.columns)
            if row == 0:
                canvas.text((x, self._top - 11), str(column + 1), 13, look.MIST)
            if column == 0:
                canvas.text((self._left - 12, y), chr(ord("A") + row), 13, look.MIST)

    def draw_play(self, chart: Chart) -> None:
        canvas, cell = self._canvas, self._cell
        for index, hull in enumerate(chart.hulls):
            colour = look.WRECK if index in chart.sunk else look.STEEL
            canvas.stroke(self._centre(hull[0]), self._centre(hull[-1]), 0.68 * cell, colour)
        for square, mark in chart.marks.items():
            centre = self._centre(square)
            if mark == Mark.MISS:
                canvas.cross(centre, 0.13 * cell, 2, look.CREAM)
            elif mark == Mark.HIT:
                canvas.disc(centre, 0.22 * cell, look.RED)
            else:
                canvas.disc(centre, 0.07 * cell, look.MIST)
        for square in chart.aimed_at:
            canvas.ring(self._centre(square), 0.48 * cell, look.YELLOW)

    def _centre(self, square: int) -> Point:
        row, column = divmod(square, self._variant.columns)
        return self._left + (column + 0.5) * self._cell, self._top + (row + 0.5) * self._cell
