"""A chain of WS2812 colour LEDs, kept within the current that its supply can give."""

from framebuf import GS8, FrameBuffer
from machine import bitstream
from micropython import const

from holdfast.drivers.leds import Leds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import Pin

_TIMING_NS = (400, 850, 800, 450)
_COLOURS = const(10)  # a new one needs a place in each part of the next table
# The green, the red and the blue of each of holdfast.colours, in eighths.
_EIGHTHS = (b"\0\1\6\0\10\3\6\2\6\0", b"\0\0\6\10\0\1\10\10\0\5", b"\0\1\6\0\0\10\0\0\6\10")
# The value of a full colour at each step. A level of brightness allows twice its own step.
_STEPS = b"\0\1\2\3\5\10\14\22\34\50\74\132\200"


class Ws2812(Leds):
    coloured = True

    def __init__(
        self, width: int, order: bytearray, pin: "Pin", limit_ma: int, channels: str
    ) -> None:
        """`channels` is the order in which an LED takes its colours, such as "grb"."""
        super().__init__(width, order)
        self._columns = [channels.index(colour) for colour in "grb"]
        self._pin = pin
        self._chain = bytearray(len(order))  # each LED's colour
        self._bytes = bytearray(3 * len(order))
        # At full scale green draws 11 mA, red 16 and blue 15, and a dark LED draws 1.
        # Loads are in 255ths of a milliamp.
        self._most_load = 255 * (limit_ma - len(order))
        self._use(0)

    def _use(self, step: int) -> None:
        self._step = step
        # Rounded up, so that no colour vanishes.
        self._palettes = green, red, blue = [
            bytes([(eighths * _STEPS[step] + 7) >> 3 for eighths in part]) for part in _EIGHTHS
        ]
        self._loads = [11 * green[at] + 16 * red[at] + 15 * blue[at] for at in range(_COLOURS)]

    def _load(self) -> int:
        load = 0
        for colour in range(1, _COLOURS):
            load += self._loads[colour] * self._drawn.count(bytes((colour,)))
        return load

    def _send(self, level: int, refresh: bool) -> None:
        if max(self._drawn) >= _COLOURS:  # a blit would light it at random, past the current limit
            raise ValueError("unknown colour")
        if level != self._level:
            self._use(2 * level)
        # Brightening again only with room to spare keeps a blinking picture from pulsing.
        elif refresh and self._step < 2 * level and 4 * self._load() < self._most_load:
            self._use(self._step + 1)
        while self._step and self._load() > self._most_load:
            self._use(self._step - 1)
        chain, order, drawn = self._chain, self._order, self._drawn
        for at in self._changed():
            chain[order[at]] = drawn[at]
        # Seen as a picture with a row for each LED, the bytes take one blit for each column.
        blit: Callable[..., None] = FrameBuffer(self._bytes, 3, len(chain), GS8).blit
        for column, palette in zip(self._columns, self._palettes):
            blit((chain, 1, len(chain), GS8), column, 0, -1, (palette, _COLOURS, 1, GS8))
        bitstream(self._pin, 0, _TIMING_NS, self._bytes)
