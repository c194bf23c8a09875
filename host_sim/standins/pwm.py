"""Stand-in for `machine.PWM`."""

import struct

from . import link, machine, wire

_channels = link.settings.pop("pwm")
_in_use = 0  # a mask of pins
_tone = bytearray(5)


class PWM:
    def __init__(
        self, pin: "machine.Pin | int", *, freq: int = 5000, duty_u16: int = 32768
    ) -> None:
        global _in_use
        self._pin = machine.Pin(pin, machine.Pin.OUT)._number
        if bin(_in_use & ~(1 << self._pin)).count("1") == _channels:
            raise RuntimeError("out of PWM channels")
        _in_use |= 1 << self._pin
        self._set(freq, duty_u16)

    def freq(self, hz: "int | None" = None) -> "int | None":
        return self._hz if hz is None else self._set(hz, self._duty)

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        return self._duty if duty is None else self._set(self._hz, duty)

    def deinit(self) -> None:
        global _in_use
        if _in_use >> self._pin & 1:
            self._set(self._hz, 0)
            _in_use ^= 1 << self._pin

    def _set(self, hz: int, duty: int) -> "int | None":
        if not _in_use >> self._pin & 1:
            raise RuntimeError("PWM is inactive")
        if not (0 < hz <= 40_000_000 and 0 <= duty <= 65536):
            raise ValueError("invalid freq or duty")
        self._hz = hz
        self._duty = duty
        struct.pack_into(wire.TONE_SETTINGS, _tone, 0, self._pin, hz if 0 < duty < 65535 else 0)
        link.tell(wire.TONE, _tone)
        return None
