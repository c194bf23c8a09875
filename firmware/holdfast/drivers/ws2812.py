"""A chain of WS2812 colour LEDs, kept within the current that its supply can give."""

from machine import bitstream
from micropython import const

from holdfast.drivers.leds import Leds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import Pin

_TIMING_NS = (400, 850, 800, 450)
# Green, red and blue in eighths, in the order of holdfast.colours.
_COLOURS = b"\0\0\0\1\0\1\6\6\6\0\10\0\10\0\0\0\0\10\6\10\0\2\10\0\6\0\6\0\5\10"
# The value of a full colour at each step. A level of brightness allows twice its own step.
_STEPS = b"\0\1\2\3\5\10\14\22\34\50\74\132\200"


class Ws2812(Leds):
    coloured = True

    def __init__(self, width: int, order: bytearray, pin: "Pin", limit_ma: int) -> None:
        super().__init__(width, order)
        self._pin = pin
        self._bytes = bytearray(3 * len(order))
        # At full scale green draws 11 mA, red 16 and blue 15, and a dark LED draws 1.
        # Loads are in 255ths of a milliamp.
        self._most_load = 255 * (limit_ma - len(order))
        self._use(0)

    def _use(self, step: int) -> None:
        self._step = step
        # Rounded up, so that no colour vanishes.
        self._palette = bytes([(eighths * _STEPS[step] + 7) >> 3 for eighths in _COLOURS])

    def _load(self) -> int:
        palette = self._palette
        load = 0
        for colour in range(1, len(palette) // 3):
            each = (
                11 * palette[3 * colour]
                + 16 * palette[3 * colour + 1]
                + 15 * palette[3 * colour + 2]
            )
            load += each * self._drawn.count(bytes((colour,)))
        return load

    def _send(self, level: int, refresh: bool) -> None:
        before = self._step
        if level != self._level:
            self._use(2 * level)
        # Brightening again only with room to spare keeps a blinking picture from pulsing.
        elif refresh and before < 2 * level and 4 * self._load() < self._most_load:
            self._use(before + 1)
        while self._step and self._load() > self._most_load:
            self._use(self._step - 1)
        changed = self._changed()
        drawn = self._drawn
        palette = self._palette
        order = self._order
        out = self._bytes
        for at in changed if self._step == before else range(len(drawn)):
            to = 3 * order[at]
            colour = 3 * drawn[at]
            out[to] = palette[colour]
            out[to + 1] = palette[colour + 1]
            out[to + 2] = palette[colour + 2]
        bitstream(self._pin, 0, _TIMING_NS, out)
