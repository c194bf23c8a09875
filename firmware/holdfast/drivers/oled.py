"""A 128 x 64 SSD1306 or SH1106, sent only what has changed."""

import framebuf
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.drivers.oled_i2c import I2cPort
    from holdfast.drivers.oled_spi import SpiPort

_WIDTH_PX = const(128)
_PAGES = const(8)
_CHUNK_BYTES = const(16)
# About 9 ms on I2C. The rest of a new screen follows in the next passes.
_PASS_BYTES = const(384)
_PROBE_MS = const(200)
# SPI cannot tell that a display was gone, and a probe can miss a short fault.
_REFRESH_PROBES = const(50)
_CONTRASTS = b"\x00\x00\x10\x38\x7f\xb8\xff"


class Oled:
    family = "oled"

    def __init__(self, port: "I2cPort | SpiPort", set_up: bytes, first_column: int) -> None:
        self._port = port
        self._set_up = set_up
        self._first_column = first_column
        self._drawn = memoryview(bytearray(_WIDTH_PX * _PAGES))
        self._shown = memoryview(bytearray(_WIDTH_PX * _PAGES))
        self.frame = framebuf.FrameBuffer(self._drawn, _WIDTH_PX, _PAGES * 8, framebuf.MONO_VLSB)
        self._command = bytearray(3)
        self._page = 0
        self._unsent = 0  # pages yet to be compared
        self._unknown = 0  # and those of them to be sent whole
        self._level = -1  # -1 while the controller has to be set up
        self._probe_ms = 0
        self._probes = 0

    def show(self, drawn: bool, level: int, elapsed_ms: int) -> bool:
        """Send some of what has changed, and say whether more is left. Level 0 is off."""
        if drawn:
            self._unsent = _PAGES
        self._probe_ms -= elapsed_ms
        try:
            if self._probe_ms <= 0:
                self._probe_ms = _PROBE_MS
                self._probe()
            if self._level < 0:
                return False
            self._send_changes()
            # Only now, since the RAM powers up as noise.
            if level != self._level and not self._unknown:
                self._send_commands(0x81, _CONTRASTS[level], 0xAF if level else 0xAE)
                self._level = level
        except OSError:
            self._level = -1
            return False
        return self._unsent > 0

    def _probe(self) -> None:
        self._probes -= 1
        if self._level >= 0 and self._probes > 0:
            self._port.write(False, b"\xe3")
            return
        if self._level < 0:
            self._port.write(False, b"\xae")
        self._port.write(False, self._set_up)
        self._probes = _REFRESH_PROBES
        self._unsent = self._unknown = _PAGES
        self._level = len(_CONTRASTS)  # none, so that the real one is sent

    def _send_changes(self) -> None:
        drawn = self._drawn
        shown = self._shown
        sent = 0
        while self._unsent and sent < _PASS_BYTES:
            start = self._page * _WIDTH_PX
            end = start + _WIDTH_PX
            # Carrying on from here next time keeps an animation from starving the lower pages.
            self._page = (self._page + 1) % _PAGES
            self._unsent -= 1
            if self._unknown:
                self._unknown -= 1
                sent += self._send(start, end)
            elif drawn[start:end] != shown[start:end]:
                for at in range(start, end + 1, _CHUNK_BYTES):
                    if at == end or drawn[at : at + _CHUNK_BYTES] == shown[at : at + _CHUNK_BYTES]:
                        if at > start:
                            sent += self._send(start, at)
                        start = at + _CHUNK_BYTES

    def _send(self, start: int, end: int) -> int:
        column = start % _WIDTH_PX + self._first_column
        data = self._drawn[start:end]
        self._send_commands(0xB0 | start // _WIDTH_PX, column & 15, 0x10 | column >> 4)
        self._port.write(True, data)
        self._shown[start:end] = data
        return end - start

    def _send_commands(self, first: int, second: int, third: int) -> None:
        command = self._command
        command[0] = first
        command[1] = second
        command[2] = third
        self._port.write(False, command)
