"""A chain of MAX7219 modules of 8 x 8 LEDs."""

from micropython import const

from holdfast.colours import FAINT
from holdfast.drivers.leds import Leds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI, Pin

_DECODE = const(9)
_INTENSITY = const(10)
_LAST_DIGIT = const(11)
_RUN = const(12)
_TEST = const(15)
# At most 11/32 of 330 mA a module, so that four half-lit ones still run from USB.
_INTENSITIES = b"\0\0\1\2\3\4\5"


class Max7219(Leds):
    def __init__(self, width: int, order: bytearray, bus: "SPI", select: "Pin") -> None:
        super().__init__(width, order)
        self._bus = bus
        self._select = select
        self._digits = bytearray(len(order) // 8)
        self._words = bytearray(len(order) // 32)

    def _send(self, level: int, refresh: bool) -> None:
        digits = self._digits
        drawn = self._drawn
        for at in self._changed():
            place = self._order[at]
            if drawn[at] > FAINT:
                digits[place >> 3] |= 1 << (place & 7)
            else:
                digits[place >> 3] &= ~(1 << (place & 7))
        for digit in range(8):
            self._write(1 + digit, -1)
        if refresh:
            self._write(_TEST, 0)
            self._write(_DECODE, 0)
            self._write(_LAST_DIGIT, 7)
            self._write(_INTENSITY, _INTENSITIES[level])
            self._write(_RUN, level > 0)

    def _write(self, register: int, value: int) -> None:
        """Set a register in every chip: to the value, or with -1 to that chip's digit."""
        words = self._words
        chips = len(words) // 2
        for word in range(chips):  # the first word sent reaches the farthest chip
            words[2 * word] = register
            digit = 8 * (chips - 1 - word) + register - 1
            words[2 * word + 1] = self._digits[digit] if value < 0 else value
        self._select.off()
        self._bus.write(words)
        self._select.on()
