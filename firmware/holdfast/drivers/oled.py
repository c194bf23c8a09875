"""A 128 x 64 SSD1306 or SH1106, sent only what has changed."""

import framebuf
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Literal

    from holdfast.drivers.oled_i2c import I2cPort
    from holdfast.drivers.oled_spi import SpiPort
    from holdfast.typedefs import Table

_WIDTH_PX = const(128)
_PAGES = const(8)
_CHUNK_PX = const(8)
# The bytes that a pass has time for. The rest follows in the next ones.
_PASS_BYTES = const(832)
# Nothing tells that a display's supply has blinked. So the set-up and one page are sent again this
# often, which brings all of it back within two seconds.
_REFRESH_MS = const(180)
_OVERDUE_MS = const(200)  # until then, a refresh waits for a lull between pictures
_CONTRASTS = b"\x00\x00\x10\x38\x7f\xb8\xff"


class Oled:
    family: "Literal['pixel']" = "pixel"
    width = _WIDTH_PX
    height = _PAGES * 8
    coloured = False
    rows_mask = -8  # a tile begins on a row that is a multiple of eight

    def __init__(self, port: "I2cPort | SpiPort", set_up: bytes, first_column: int) -> None:
        self._port = port
        self._set_up = set_up + b"\0\0"  # `arrange` fills in the end
        self._first_column = first_column
        self._drawn = memoryview(bytearray(_WIDTH_PX * _PAGES))
        # Sliced once, so that an idle unit makes no garbage.
        self._pages = [self._drawn[at * _WIDTH_PX : (at + 1) * _WIDTH_PX] for at in range(_PAGES)]
        self._changed = [0] * _PAGES  # a bit for each chunk of a page that is yet to be sent
        self._dimmer = bytearray(b"\x81\0\0")
        self._page = 0
        self._unsent = 0  # pages yet to be looked at
        self._unknown = 0  # and those of them in which the display may hold noise
        self._level = -1  # -1 while the controller has to be set up
        self._refresh_ms = 0
        self._refreshed_page = 0
        self._in_lull = False

    def arrange(self, table: "Table") -> None:
        """Take a profile's rotation, and have the controller set up anew."""
        self._set_up = self._set_up[:-2] + (b"\xa0\xc0" if table["rotation"] else b"\xa1\xc8")
        self._level = -1
        self._refresh_ms = 0

    def rows_in_tile(self, width: int, fine: bool) -> int:
        return self.height  # since it keeps a whole frame

    def open_tile(
        self, x: int, y: int, width: int, height: int, fine: bool
    ) -> framebuf.FrameBuffer:
        self._spoil(x, y, x + width, y + height)
        corner = self._drawn[y // 8 * _WIDTH_PX + x :]
        return framebuf.FrameBuffer(corner, width, height, framebuf.MONO_VLSB, _WIDTH_PX)

    def close_tile(self) -> None:
        """Its pixels wait in the frame until the picture is complete, or their page's refresh."""

    def show(self, painted: bool, level: int, elapsed_ms: int) -> bool:
        """Send some of what has changed, and say whether to hurry back. Level 0 is off."""
        if painted:
            self._unsent = _PAGES
        self._refresh_ms -= elapsed_ms
        may_wait = self._level >= 0 and (self._unsent or not self._in_lull)
        self._in_lull = not self._unsent
        refreshing = self._refresh_ms <= (-_OVERDUE_MS if may_wait else 0)
        try:
            if refreshing:
                self._refresh_ms = max(self._refresh_ms, -_OVERDUE_MS) + _REFRESH_MS
                self._refresh()
            if self._level < 0:
                return False
            self._send_changes()
            # Only now, since the RAM powers up as noise.
            if level != self._level and not self._unknown:
                self._dimmer[1] = _CONTRASTS[level]
                self._dimmer[2] = 0xAF if level else 0xAE
                self._port.command(self._dimmer)
                self._level = level
        except OSError:
            self._level = -1
            return False
        # A refresh takes the place of the pass's rest, so that it keeps no press waiting.
        return refreshing or self._unsent > 0

    if TYPE_CHECKING:  # It has no pixels finer than the page's.

        def refine(self, frame: framebuf.FrameBuffer) -> framebuf.FrameBuffer: ...

    def _refresh(self) -> None:
        if self._level < 0:
            self._port.command(b"\xae" + self._set_up)
            self._spoil(0, 0, _WIDTH_PX, _PAGES * 8)
            self._unsent = self._unknown = _PAGES
        else:
            self._port.command(self._set_up)
            self._refreshed_page = page = (self._refreshed_page + 1) % _PAGES
            self._port.write_at(page, self._first_column, self._pages[page])
        self._level = len(_CONTRASTS)  # none, so that the real one is sent

    def _spoil(self, left: int, top: int, right: int, bottom: int) -> None:
        chunks = (2 << (right - 1) // _CHUNK_PX) - (1 << left // _CHUNK_PX)
        for page in range(top // 8, (bottom + 7) // 8):
            self._changed[page] |= chunks

    def _send_changes(self) -> None:
        sent = 0
        while self._unsent and sent < _PASS_BYTES:
            page = self._page
            if self._changed[page]:
                sent += self._send_runs(page)
            # Carrying on from here next time keeps an animation from starving the lower pages.
            self._page = (page + 1) % _PAGES
            self._unsent -= 1
            if self._unknown:
                self._unknown -= 1

    def _send_runs(self, page: int) -> int:
        chunks = self._changed[page]
        self._changed[page] = sent = end = 0
        while chunks:
            start = end
            while not chunks & 1:
                chunks >>= 1
                start += _CHUNK_PX
            end = start
            while chunks & 1:
                chunks >>= 1
                end += _CHUNK_PX
            self._port.write_at(page, self._first_column + start, self._pages[page][start:end])
            sent += end - start
        return sent
