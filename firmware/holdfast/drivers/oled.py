"""A 128 x 64 SSD1306 on I2C, sent only what has changed."""

import framebuf
from machine import I2C, Pin
from micropython import const

_WIDTH_PX = const(128)
_PAGES = const(8)
_CHUNK_BYTES = const(16)
# About 9 ms on the bus. The rest of a new screen follows in the next passes.
_PASS_BYTES = const(384)

_SET_UP = (
    b"\x00"  # commands follow
    b"\xae"  # display off
    b"\xd5\x80\xa8\x3f\xd3\x00\x40"  # clock, 64 rows, no offset, first line 0
    b"\x8d\x14"  # charge pump on
    b"\x20\x02\x2e"  # page addressing, no scrolling
    b"\xa1\xc8\xda\x12"  # upright, and the row wiring of a 64-row panel
    b"\x81\x7f\xd9\xf1\xdb\x30"  # contrast, precharge, VCOMH
    b"\xa4\xa6"  # show RAM, not inverted
)


class Oled:
    family = "oled"

    def __init__(self, sda: int, scl: int, address: int) -> None:
        self._bus = I2C(0, scl=Pin(scl), sda=Pin(sda), freq=400_000)
        self._address = address
        self._drawn = memoryview(bytearray(_WIDTH_PX * _PAGES))
        self._shown = memoryview(bytearray(_WIDTH_PX * _PAGES))
        self.frame = framebuf.FrameBuffer(self._drawn, _WIDTH_PX, _PAGES * 8, framebuf.MONO_VLSB)
        # Page, column low and column high as single commands, then data until the stop.
        self._place = bytearray(b"\x80\xb0\x80\x00\x80\x10\x40")
        self._page = 0
        self._bus.writeto(address, _SET_UP)
        for page in range(_PAGES):  # the RAM powers up as noise
            self._send(page * _WIDTH_PX, (page + 1) * _WIDTH_PX)
        self._bus.writeto(address, b"\x00\xaf")

    def flush(self) -> bool:
        """Send some of what has changed. Say whether the panel has caught up."""
        drawn = self._drawn
        shown = self._shown
        sent = 0
        for _ in range(_PAGES):
            if sent >= _PASS_BYTES:
                return False
            start = self._page * _WIDTH_PX
            end = start + _WIDTH_PX
            # Carrying on from here next time keeps an animation from starving the lower pages.
            self._page = (self._page + 1) % _PAGES
            if drawn[start:end] == shown[start:end]:
                continue
            for at in range(start, end + 1, _CHUNK_BYTES):
                if at == end or drawn[at : at + _CHUNK_BYTES] == shown[at : at + _CHUNK_BYTES]:
                    if at > start:
                        self._send(start, at)
                        sent += at - start
                    start = at + _CHUNK_BYTES
        self._page = 0
        return True

    def _send(self, start: int, end: int) -> None:
        place = self._place
        place[1] = 0xB0 | start >> 7
        place[3] = start & 15
        place[5] = 0x10 | start >> 4 & 7
        data = self._drawn[start:end]
        self._bus.writevto(self._address, (place, data))
        self._shown[start:end] = data
