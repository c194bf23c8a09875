"""Works out where things go on a Sea Battle screen: one grid large, and a panel beside or below."""

from micropython import const

from holdfast.ui.pixel.widgets import AROUND, FROM

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.pixel.grid import Grid
    from holdfast.games.sea.pixel.ocean import Ocean
    from holdfast.rules.game import Variant
    from holdfast.ui.pixel.page import Page

_MARGIN_PX = const(29)  # beside a wide grid
_PANEL_PX = const(60)  # the least beside any other, in colour
_TALLY_PX = const(28)
_TALL_PX = const(100)
# Of a square. A cursor that is any larger is slow to move.
_LARGEST_DOTS_PX = const(16)
_LARGEST_PX = const(34)


class Layout:
    wide: bool  # the grid leaves a margin and a foot, where any other leaves a panel on its right
    grid: "Grid"
    small: "Grid"
    panel: int  # the x where that, or the margin, begins
    middle: int
    foot: int
    aim: tuple[int, int]  # the x and y of the square's name
    tally: tuple[int, int, int]  # the x, y and width of the list of ships
    news: tuple[int, int, int]  # its x, y and stand
    prompts: tuple[int, int]  # the x of their start and end, or 0 for the display's edges


def measure(page: "Page", variant: "Variant") -> Layout:
    page.kept_code.hold(
        "holdfast.games.sea.pixel.dots",
        "holdfast.games.sea.pixel.label_sprites",
        "holdfast.games.sea.pixel.ocean",
    )
    layout = Layout()
    layout.wide = wide = variant.columns > 10
    layout.panel = page.width - _MARGIN_PX if wide else page.width // 2 + 2
    layout.foot = page.height - 19
    (_fit_in_colour if page.coloured else _fit_dots)(layout, page, variant)
    panel = layout.panel
    layout.middle = (panel + page.width + 1) // 2
    if wide:
        layout.aim = panel + 2, 22
        layout.tally = panel + 1, 33, 27
        layout.news = layout.small.box()[2] + 2, layout.foot - 1 + 4 * page.coloured, FROM
        layout.prompts = layout.news[0], panel - 4
    else:
        tall = page.height >= _TALL_PX
        layout.aim = (panel + _TALLY_PX + 3, 12) if tall else (panel, 38)
        layout.tally = panel, 12, 28
        layout.news = layout.middle, 38 if tall else layout.foot + 2, AROUND
        layout.prompts = panel, 0
    if page.coloured:
        layout.prompts = 0, 0
    grid = layout.grid
    page.targets = grid.x, grid.y, grid.pitch, grid.pitch, variant.columns, range(variant.squares)
    return layout


def _fit_dots(layout: Layout, page: "Page", variant: "Variant") -> None:
    from holdfast.games.sea.pixel.dots import LABELS_PX, SMALL_PX, Dots

    height = page.height
    # The bottom row of dots may fall off the display, or Classic would have no room for labels.
    width, height = (layout.panel - 7, layout.foot - 6) if layout.wide else (height - 4, height - 4)
    pitch = min(width // variant.columns, height // variant.rows, _LARGEST_DOTS_PX)
    x, y = (width - pitch * variant.columns) // 2, (height - pitch * variant.rows) // 2
    layout.grid = Dots(variant, LABELS_PX + x, LABELS_PX + y, pitch, True)
    if layout.wide:
        layout.small = Dots(variant, 1, layout.foot, SMALL_PX)
        return
    pitch = SMALL_PX * (2 if max(variant.rows, variant.columns) <= 5 else 1)
    x, y = (30 - pitch * variant.columns) // 2, (30 - pitch * variant.rows) // 2
    layout.small = Dots(variant, layout.panel + 30 + x, 12 + y, pitch)


def _fit_in_colour(layout: Layout, page: "Page", variant: "Variant") -> None:
    bottom = page.height - (0 if page.overlay else 8)  # above the prompts
    # A grid stands in the middle of the room that one of 10 x 10, or else 5 x 12, would take.
    side = min(page.width - _PANEL_PX, bottom)
    right = layout.panel - 1 if layout.wide else side - (side - 5) % 5
    layout.foot = min(right * 5 // 12 + 3, bottom) if layout.wide else bottom
    layout.grid = grid = _ocean(variant, 0, 0, right, layout.foot, True)
    page.drift = grid.drift
    if layout.wide:
        layout.foot += page.height > 80
        layout.small = _ocean(variant, 0, layout.foot, page.width // 2 - 8, bottom - 1)
        return
    layout.panel = right + 1
    layout.foot = bottom - 12
    if page.height >= _TALL_PX:
        layout.small = _ocean(variant, layout.panel, 48, page.width, bottom - 1)
    else:
        layout.small = _ocean(variant, layout.panel + _TALLY_PX, 12, page.width, layout.foot)


def _ocean(
    variant: "Variant", left: int, top: int, right: int, bottom: int, centred: bool = False
) -> "Ocean":
    """Return the largest grid for a rectangle of the page, with labels if they can be read."""
    from holdfast.games.sea.pixel.ocean import LABELLED_PX, RIM_PX, Ocean

    for rim in (RIM_PX, 0):
        width, height = 2 * (right - left) - rim - 1, 2 * (bottom - top) - rim - 1
        pitch = min(width // variant.columns, height // variant.rows, _LARGEST_PX)
        if pitch >= LABELLED_PX:
            break
    pitch = pitch if rim else min(pitch, LABELLED_PX - 1)
    x, y = 2 * left + rim, 2 * top + rim
    if centred:
        x += (width - pitch * variant.columns) // 2
        y += (height - pitch * variant.rows) // 2
    return Ocean(variant, x, y, pitch)
