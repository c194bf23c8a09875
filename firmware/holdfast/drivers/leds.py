"""What LED grids share: a picture of one byte a pixel, and knowing when to send it."""

import framebuf
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

# Neither chip can say that it took junk or lost power, so everything is sent again this often.
_REFRESH_MS = const(1000)


class Leds:
    """A pixel is one of `holdfast.colours`. `order` gives each pixel's place in the chain."""

    family: "Literal['led']" = "led"
    coloured = False

    def __init__(self, width: int, order: bytearray) -> None:
        self.width = width
        self.height = len(order) // width
        self._order = order
        self._drawn = bytearray(len(order))
        self._shown = bytearray(len(order))
        self.frame = framebuf.FrameBuffer(self._drawn, width, self.height, framebuf.GS8)
        self._level = -1
        self._refresh_ms = self._turned = 0

    def turn(self, turned: int) -> None:
        """Show the picture upside down, or as the profile has it."""
        if turned != self._turned:
            self._turned = turned
            self._order = bytearray(reversed(self._order))
            self._shown[:] = b"\xff" * len(self._shown)  # so that all of it is sent again

    def show(self, painted: bool, level: int, elapsed_ms: int) -> bool:
        """Send the picture if need be. Level 0 is off. Nothing is ever left for the next pass."""
        self._refresh_ms -= elapsed_ms
        changed = painted and self._drawn != self._shown
        # Early, with a picture that goes out anyway, it costs little and keeps no press waiting.
        refresh = self._refresh_ms <= (_REFRESH_MS // 2 if changed else 0) or level != self._level
        if refresh:
            self._refresh_ms = _REFRESH_MS
        if refresh or changed:
            self._send(level, refresh)
            self._level = level
        return False

    def _changed(self) -> "Iterator[int]":
        """Yield the pixels that differ from what was sent, and count them as sent."""
        drawn = self._drawn
        shown = self._shown
        for start in range(0, len(drawn), 8):
            if drawn[start : start + 8] != shown[start : start + 8]:
                for at in range(start, start + 8):
                    if drawn[at] != shown[at]:
                        yield at
        shown[:] = drawn

    if TYPE_CHECKING:

        def _send(self, level: int, refresh: bool) -> None: ...
