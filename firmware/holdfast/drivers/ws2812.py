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
_FULL_MA = (11, 16, 15)
# The value of a full colour at each step. A level of brightness allows twice its own step.
_STEPS = b"\0\1\2\3\5\10\14\22\34\50\74\132\200"


class Ws2812(Leds):
    coloured = True

    def __init__(self, width: int, order: bytearray, pin: "Pin", limit_ma: int) -> None:
        super().__init__(width, order)
        self._pin = pin
        self._bytes = bytearray(3 * len(order))
        # A dark LED draws 1 mA too. Loads are in 255ths of a milliamp.
        self._most_load = 255 * (limit_ma - len(order))
        self._step = 0

    def _send(self, level: int, refresh: bool) -> None:
        drawn = self._drawn
        counts = [drawn.count(bytes((colour,))) for colour in range(len(_COLOURS) // 3)]
        step = min(self._step, 2 * level) if level == self._level else 2 * level
        # Brightening again only with room to spare keeps a blinking picture from pulsing.
        if refresh and step < 2 * level and 2 * _load(counts, step + 1) < self._most_load:
            step += 1
        while step and _load(counts, step) > self._most_load:
            step -= 1
        palette = _palette(step)
        order = self._order
        out = self._bytes
        for row in self._changed_rows(step != self._step):
            for at in row:
                to = 3 * order[at]
                colour = 3 * drawn[at]
                out[to] = palette[colour]
                out[to + 1] = palette[colour + 1]
                out[to + 2] = palette[colour + 2]
        self._step = step
        bitstream(self._pin, 0, _TIMING_NS, out)


def _palette(step: int) -> list[int]:
    # Rounded up, so that no colour vanishes.
    return [(eighths * _STEPS[step] + 7) >> 3 for eighths in _COLOURS]


def _load(counts: list[int], step: int) -> int:
    load = 0
    for at, value in enumerate(_palette(step)):
        load += counts[at // 3] * value * _FULL_MA[at % 3]
    return load
