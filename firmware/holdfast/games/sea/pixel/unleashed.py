"""A picture of each power at work."""

from micropython import const

from holdfast.games.sea.armada.powers import BROADSIDE, SONAR, STRIKE
from holdfast.games.sea.armada.unleashed import SHOW_MS, Unleashed
from holdfast.games.sea.pixel import power_sprites as art
from holdfast.games.sea.pixel.reach import draw_reach, draw_target
from holdfast.text.keys import Text
from holdfast.ui.pixel.theme import GREEN, INK, PAPER
from holdfast.ui.pixel.widgets import Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.pixel.grid import Grid
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.canvas import Canvas, Sprite
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Typesetter

_FRAME_MS = const(70)
_FRAMES = const(SHOW_MS // _FRAME_MS)


class Flyer(Widget):
    """A sprite at a pixel of the grid, or else a ring. In white, it needs some dark behind it."""

    looks: "tuple[Grid, Sprite | None, int, int, int]"
    fine = True

    def __init__(
        self, _: "Typesetter", grid: "Grid", sprite: "Sprite | None", x: int, y: int, radius: int
    ) -> None:
        zoom = grid.zoom
        near, far = radius + 1, radius + 2 * zoom
        self.box = (x - near) // zoom, (y - near) // zoom, (x + far) // zoom, (y + far) // zoom

    def paint(self, canvas: "Canvas") -> None:
        grid, sprite, x, y, radius = self.looks
        size = 2 * radius + 1
        if sprite:
            if grid.zoom == 1:
                canvas.disc(x - radius, y - radius, size, size, PAPER)
            canvas.stamp(sprite, x - sprite[1] // 2, y - sprite[2] // 2, INK)
        else:
            canvas.ring(x - radius, y - radius, size, size, GREEN)


def draw_unleashed(page: "Page", screen: Unleashed) -> int | None:
    frame = screen.age_ms // _FRAME_MS
    over = frame >= _FRAMES
    grid = draw_target(page, screen, screen.text if over or screen.echo is None else Text.LISTENING)
    draw_reach(page, grid, screen)
    if over:
        return None
    power = screen.order >> 1
    x, y = _middle(grid, screen.square)
    pitch = grid.pitch
    if power == SONAR:
        page.add(Flyer, grid, None, x, y, (2 + frame % 7) * pitch // 5)
    elif power == STRIKE:
        x += 4 * pitch * (2 * frame - _FRAMES) // _FRAMES
        x = min(max(x, grid.x), grid.x + grid.variant.columns * pitch - 4)
        plane = art.LARGE_PLANE if page.coloured else art.PLANE
        for wing in (-pitch, pitch):
            page.add(Flyer, grid, plane, x, max(y + wing, grid.y), 5 * grid.zoom)
    elif power == BROADSIDE:
        shell = art.LARGE_SHELL if page.coloured else art.SHELL
        for gun, square in enumerate(screen.area):
            x, y = _middle(grid, square)
            height = max(_FRAMES - 4 * (len(screen.area) - gun) - frame, 0)
            page.add(Flyer, grid, shell, x, max(y - height * pitch // 3, grid.y), 3 * grid.zoom)
    else:
        _draw_torpedo(page, grid, screen, frame)
    return _FRAME_MS - screen.age_ms % _FRAME_MS


def _draw_torpedo(page: "Page", grid: "Grid", screen: Unleashed, frame: int) -> None:
    x, y = _middle(grid, screen.area[0])
    run = screen.reached * grid.pitch * frame // (_FRAMES - 1)
    down = screen.order & 1
    sprite = (art.LARGE_TORPEDOES if page.coloured else art.TORPEDOES)[down]
    page.add(Flyer, grid, sprite, x + run * (1 - down), y + run * down, 1 + 4 * grid.zoom)


def _middle(grid: "Grid", square: int) -> tuple[int, int]:
    x, y = grid.corner(square)
    return x + grid.pitch // 2 - 1, y + grid.pitch // 2 - 1


VIEWS: "Views" = {Unleashed: draw_unleashed}
