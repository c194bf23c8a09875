"""One tile of the display, on which widgets paint. Whatever falls outside it is clipped."""

import framebuf
from micropython import const

from holdfast.ui.pixel.theme import PAPER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    # As `blit` takes a picture of one bit a pixel: its columns, width, height and format.
    Sprite: TypeAlias = tuple[bytes | bytearray, int, int, int]

CLEAR = const(2)  # a colour that no theme has


class Canvas:
    """The clip is from `left` and `top` to just short of `right` and `bottom`."""

    def __init__(self, colours: "Sequence[int]") -> None:
        self.colours = colours
        self.palette = framebuf.FrameBuffer(bytearray(4), 2, 1, framebuf.RGB565)

    def begin(
        self, frame: framebuf.FrameBuffer, left: int, top: int, width: int, height: int
    ) -> None:
        self.frame = frame
        self.left = left
        self.top = top
        self.right = left + width
        self.bottom = top + height

    def fill(self, x: int, y: int, width: int, height: int, role: int) -> None:
        self.frame.fill_rect(x - self.left, y - self.top, width, height, self.colours[role])

    def outline(self, x: int, y: int, width: int, height: int, role: int) -> None:
        self.frame.rect(x - self.left, y - self.top, width, height, self.colours[role])

    def slab(self, x: int, y: int, width: int, height: int, role: int) -> None:
        """Fill a rectangle with its corners cut."""
        self.fill(x + 1, y, width - 2, height, role)
        self.fill(x, y + 1, width, height - 2, role)

    def ring(
        self, x: int, y: int, width: int, height: int, role: int, filled: bool = False
    ) -> None:
        across = width // 2
        down = height // 2
        x += across - self.left
        self.frame.ellipse(x, y + down - self.top, across, down, self.colours[role], filled)

    def disc(self, x: int, y: int, width: int, height: int, role: int) -> None:
        self.ring(x, y, width, height, role, True)

    def stamp(self, sprite: "Sprite", x: int, y: int, role: int, opaque: bool = False) -> None:
        palette = self.palette
        palette.pixel(0, 0, self.colours[PAPER] if opaque else CLEAR)
        palette.pixel(1, 0, self.colours[role])
        blit: Callable[..., None] = self.frame.blit  # the stubs know nothing of tuples as sprites
        blit(sprite, x - self.left, y - self.top, CLEAR, palette)
