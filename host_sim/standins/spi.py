"""Stand-in for `machine.SPI`."""

import struct
import sys

from micropython import const

from . import link, machine, wire
from .arguments import OMITTED, byte_string, integer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_NO_PIN = const(-1)
_SHORT_BYTES = const(4)  # which go without DMA
_SHORT_CALL_US = const(23)
_CALL_US = const(34)

# Each bus's own SCK, MOSI and MISO; the clock that it divides; and its limit on other pins.
_defaults, _source_hz, _routed_hz = link.settings.pop("spi")
_buses: "dict[int, SPI]" = {}
_told = b""
device: "Any" = None  # a part that is modelled in this process
for_display = False  # was the last transfer


def _nearest_hz(hz: int) -> int:
    if hz > _source_hz // 4 * 3:
        return int(_source_hz)
    divider = max(_source_hz // hz, 2)
    fast, slow = _source_hz // divider, _source_hz // (divider + 1)
    return int(fast if fast - hz <= hz - slow else slow)


def _as_bytes(data: "Any") -> "Any":
    """Copy only what is not a row of bytes already, since a board needs no heap for this."""
    kind = type(data)
    if kind is bytes or kind is bytearray or (kind is memoryview and data.itemsize == 1):
        return data
    return byte_string(data)


class SPI:
    MSB = 0
    LSB = 1

    def __new__(cls, id: int, *_args: object, **_options: object) -> "SPI":
        if not 1 <= integer(id) <= len(_defaults):
            raise ValueError(f"SPI({id}) doesn't exist")
        if id not in _buses:
            _buses[id] = object.__new__(cls)
        return _buses[id]

    def __init__(self, id: int, baudrate: int = 500_000, **options: "Any") -> None:
        self._own_pins = self._pins = _defaults[id - 1]
        self._mode = 0
        self.init(baudrate, **options)

    def init(
        self,
        baudrate: int = OMITTED,
        *,
        polarity: int = OMITTED,
        phase: int = OMITTED,
        bits: int = 8,
        firstbit: int = OMITTED,
        sck: "machine.Pin | int | None" = OMITTED,
        mosi: "machine.Pin | int | None" = OMITTED,
        miso: "machine.Pin | int | None" = OMITTED,
    ) -> None:
        if integer(bits) != 8:
            raise ValueError("only 8 bits are simulated")
        if baudrate is not OMITTED:
            if integer(baudrate) <= 0:
                raise ValueError("invalid baudrate")
            self._hz = _nearest_hz(baudrate)
        for bit, value in enumerate((phase, polarity, firstbit)):
            if value is not OMITTED:
                self._mode = self._mode & ~(1 << bit) | integer(value) << bit
        pins = []
        for pin, last, mode in zip((sck, mosi, miso), self._pins, (3, 3, 1)):  # OUT, OUT and IN
            if pin is OMITTED:
                pin = None if last == _NO_PIN else last
            # This takes the pin away from whatever it was doing.
            pins.append(_NO_PIN if pin is None else machine.Pin(pin, mode, None)._number)
        self._pins = pins
        routed = any(pin not in (own, _NO_PIN) for pin, own in zip(pins, self._own_pins))
        self._too_fast = routed and self._hz > _routed_hz
        self._settings = struct.pack(wire.SPI_SETTINGS, pins[0], pins[1], self._mode, self._hz)

    def write(self, _data: bytes) -> None:
        self._transfer(_as_bytes(_data), None)

    def write_readinto(self, _data: bytes, _buffer: bytearray) -> None:
        data = _as_bytes(_data)
        if len(data) != len(_buffer):
            raise ValueError("buffers must be the same length")
        self._transfer(data, _buffer)

    def readinto(self, _buffer: bytearray, _fill: int = 0) -> None:
        for index in range(len(_buffer)):
            _buffer[index] = _fill
        self._transfer(_buffer, _buffer)

    def read(self, _count: int, _fill: int = 0) -> bytes:
        buffer = bytearray(integer(_count))
        self.readinto(buffer, _fill)
        return bytes(buffer)

    def deinit(self) -> None:
        if self._settings:
            self._settings = b""
            for pin in self._pins:
                if pin != _NO_PIN:
                    machine.Pin(pin, machine.Pin.IN)

    def _transfer(self, data: "bytes | bytearray", answer: "bytearray | None") -> None:
        global _told, for_display
        if not self._settings:
            raise OSError("transfer on deinitialized SPI")
        if not data:
            raise ValueError("buffer too short")
        if self._too_fast:
            _panic()
        link.check_stack()
        length = len(data)
        call_us = _CALL_US if length > _SHORT_BYTES else _SHORT_CALL_US
        link.spend(call_us + length * 8_000_000 // self._hz)
        for_display = not (device and device(self, data, answer))
        if for_display:
            if _told is not self._settings:
                _told = self._settings
                link.tell(wire.SPI_SETUP, _told)
            link.tell(wire.SPI_WRITE, data)
            if answer:
                for index in range(length):
                    answer[index] = 0


def _panic() -> None:
    """ESP-IDF refused the device, the port did not notice, and now it follows a null pointer."""
    try:
        raise RuntimeError("the chip panics: SPI above 26.67 MHz needs the bus's own pins")
    except RuntimeError as error:
        sys.print_exception(error)
    machine.reset()
