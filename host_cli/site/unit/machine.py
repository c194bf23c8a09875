"""Stands in for `machine`: pins, buses, sleep and reset."""

from binascii import unhexlify

from . import time, wiring
from .displays import display
from .wiring import BOARD, PROFILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

HARD_RESET = 2

mem32: dict[int, int] = {}
waking: "Callable[[], None] | None" = None  # makes the change that ends a sleep
_pins: "dict[int, _Pin]" = {}


class Asleep(BaseException):
    """Ends the pass. The next one finds the unit as idle, and comes back to `lightsleep`."""


class Reset(BaseException):
    pass


class _Pin:
    def __init__(self, number: int) -> None:
        self.number = number
        self._handler: Callable[[_Pin], None] | None = None
        self._trigger = 0

    def value(self, level: int | None = None) -> int:
        if level is not None:
            wiring.outputs[self.number] = int(level)
        return wiring.level(self.number)

    def on(self) -> None:
        wiring.outputs[self.number] = 1

    def off(self) -> None:
        wiring.outputs[self.number] = 0

    def irq(self, handler: "Callable[[_Pin], None] | None", trigger: int = 0) -> None:
        self._handler, self._trigger = handler, trigger

    def interrupt(self) -> None:
        if self._handler and self.value() == (self._trigger == Pin.IRQ_RISING):
            self._handler(self)


class _Pins:
    """As on a board, there is one object for each pin."""

    IN, OUT, PULL_UP, PULL_DOWN, IRQ_RISING, IRQ_FALLING = range(6)

    def __call__(self, number: int, *modes: int, value: int | None = None, hold: int = 0) -> _Pin:
        pin = _pins.setdefault(number, _Pin(number))
        pin.value(value)
        return pin


Pin = _Pins()


def set_switch(number: int, closed: bool) -> None:
    (wiring.closed.add if closed else wiring.closed.discard)(number)
    if number in _pins:
        _pins[number].interrupt()


class ADC:
    """The battery's pin reads nothing, as if there were no cell."""

    def __init__(self, pin: _Pin) -> None:
        self._rest, self._ways = BOARD["axes"].get(str(pin.number), (0, ()))

    def read_u16(self) -> int:
        for switch, reading in self._ways:
            if switch in wiring.closed:
                return int(reading)
        return int(self._rest)

    read_uv = read_u16


class PWM:
    def __init__(self, pin: _Pin, freq: int, duty_u16: int) -> None:
        self._lights = pin.number == PROFILE["display"].get("backlight")
        self._hz = freq

    def freq(self, hz: int) -> None:
        self._hz = hz

    def duty_u16(self, duty: int) -> None:
        if self._lights:
            display.light(duty / 65535)
        else:
            wiring.tell("tones", (time.now_ms, self._hz if duty else 0))


class I2S:
    TX = MONO = 0

    def __init__(self, bus: int, rate: int, **named: object) -> None:
        self._rate = rate
        self._dry_at_ms = 0.0

    def write(self, wave: bytes) -> None:
        """Take whole periods of a square wave, in 16 bits."""
        wave = bytes(wave)
        samples = (wave + wave).find(wave[-2:] + wave[:2]) // 2 + 1
        start_ms = max(self._dry_at_ms, time.now_ms)
        self._dry_at_ms = start_ms + 500 * len(wave) / self._rate
        wiring.tell("tones", (start_ms, self._rate // samples))
        wiring.tell("tones", (self._dry_at_ms, 0))


class SPI:
    def __init__(self, bus: int, baudrate: int, **named: object) -> None:
        self.write = display.write

    def write_readinto(self, asked: bytes, answer: bytearray) -> None:
        """Answer as an XPT2046 under a firm touch."""
        span = BOARD["touch_span"]
        reading = span * bool(wiring.finger)
        if wiring.finger and asked[0] in (0x90, 0xD0):
            axis = asked[0] == 0xD0
            pixels = PROFILE["display"]["height" if axis else "width"]
            reading = span * (2 * wiring.finger[axis] + 1) // (2 * pixels)
        elif not wiring.finger and asked[0] == 0xC0:
            reading = 4095
        answer[1:] = (reading << 3).to_bytes(2, "big")


class I2C:
    """An OLED, or a power chip that only remembers."""

    def __init__(self, bus: int, **named: object) -> None:
        self._registers = bytearray(256)

    def writeto(self, address: int, data: bytes) -> None:
        pass

    def writevto(self, address: int, parts: list[bytes]) -> None:
        oled: Any = display
        head, data = parts
        if len(head) > 1:
            oled.take(False, bytes((head[1], head[3], head[5])))
        oled.take(len(head) > 1, data)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self._registers[register] = data[0]
        if register == 0x28 and isinstance(PROFILE["display"].get("backlight"), str):
            display.light(max((data[0] >> 4) - 7, 0) / 7)

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        return bytes(self._registers[register : register + count])


class RTC:
    def memory(self, note: bytes | None = None) -> bytes:
        if note is not None:
            BOARD["note"] = note.hex()
        return unhexlify(BOARD["note"])


def bitstream(pin: _Pin, encoding: int, timing: object, data: bytes) -> None:
    display.write(data)


def lightsleep(for_ms: int = 0) -> None:
    global waking
    if not for_ms:
        wake, waking = waking, None
        if not wake:
            raise Asleep
        wake()


def unique_id() -> bytes:
    return unhexlify(BOARD["address"])


def reset_cause() -> int:
    return HARD_RESET


def reset() -> None:
    raise Reset
