"""The waters that a power is aimed at, and how far it reaches."""

from micropython import const

from holdfast.games.sea.armada.powers import STRIKE
from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.ui.pixel.theme import CURSOR, WATER
from holdfast.ui.pixel.widgets import Paragraph, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from holdfast.games.sea.armada.aiming import Aiming
    from holdfast.games.sea.armada.unleashed import Unleashed
    from holdfast.games.sea.pixel.grid import Grid
    from holdfast.typedefs import Words
    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Box, Typesetter


class Outline(Widget):
    """A frame around the squares from one corner to another. Only its edges are painted again."""

    looks: "tuple[Grid, int, int]"
    fine = True

    def __init__(self, _: "Typesetter", grid: "Grid", first: int, last: int) -> None:
        self.box = grid.around(first, last)

    def changes(self, old: Widget) -> "Iterable[Box]":
        edges = []
        for left, top, right, bottom in (old.box, self.box):
            edges += [(left, top, right, top + 2), (left, bottom - 2, right, bottom)]
            edges += [(left, top, left + 2, bottom), (right - 2, top, right, bottom)]
        return edges

    def paint(self, canvas: "Canvas") -> None:
        grid, first, last = self.looks
        x, y = grid.corner(first)
        end_x, end_y = grid.corner(last)
        for inset in range(grid.zoom):
            size = grid.pitch + 1 - 2 * inset
            canvas.outline(x - 1 + inset, y - 1 + inset, end_x - x + size, end_y - y + size, CURSOR)


def draw_target(page: "Page", screen: "Aiming | Unleashed", words: "Words") -> "Grid":
    chart = screen.chart
    layout = layout_of(page, chart.variant)
    page.drift = None
    layout.grid.draw_waters(page, chart, chart.focus)
    draw_banner(page, screen.title)
    page.add(Paragraph, words, layout.middle, 42, page.width - layout.panel - 2, WATER)
    page.prompts(screen, *layout.prompts)
    return layout.grid


def draw_reach(page: "Page", grid: "Grid", screen: "Aiming | Unleashed") -> None:
    area = screen.area
    if screen.order >> 1 == STRIKE:
        for square in area:
            grid.draw_cursor(page, square)
    else:
        page.add(Outline, grid, area[0], area[-1])
