"""Stand-in for `machine`."""

from micropython import const

from . import link as _link
from . import wire as _wire

PWRON_RESET = const(1)
HARD_RESET = const(2)
WDT_RESET = const(3)
DEEPSLEEP_RESET = const(4)
SOFT_RESET = const(5)

_ENODEV = const(19)
_UNCHANGED = const(-1)
_I2C_BITS_PER_BYTE = const(9)

_chip = _link.settings["chip"]
_order = _link.order
_pins: "dict[int, Pin]" = {}
_cpu_hz = 160_000_000


class Pin:
    IN = 1
    OUT = 3
    OPEN_DRAIN = 7
    PULL_DOWN = 1
    PULL_UP = 2

    _number: int
    _mode = 0
    _pull: "int | None" = None
    _level = 0

    def __new__(cls, number: "int | Pin", *_args: object, **_options: object) -> "Pin":
        if isinstance(number, Pin):
            return number
        if not isinstance(number, int) or number < 0 or not _chip["pins"] >> number & 1:
            raise ValueError("invalid pin")
        if number not in _pins:
            _pins[number] = object.__new__(cls)
            _pins[number]._number = number
        return _pins[number]

    def __init__(self, _number: "int | Pin", *args: "int | None", **options: "int | None") -> None:
        self.init(*args, **options)

    def init(
        self, mode: "int | None" = None, pull: "int | None" = _UNCHANGED, *, value: object = None
    ) -> None:
        input_only = _chip["input_only"] >> self._number & 1
        if mode is not None:
            if input_only and mode != Pin.IN:
                raise ValueError("pin can only be input")
            self._mode = mode
        if pull != _UNCHANGED and not input_only:
            self._pull = pull
        if value is not None:
            self.value(value)

    def value(self, level: object = None) -> "int | None":
        if level is not None:
            self._level = 1 if level else 0
            return None
        if _link.now_us >= _order[_wire.PINS_UNTIL_US]:
            _link.ask(_wire.WAIT)
        if _order[_wire.GROUNDED_PINS] >> self._number & 1:
            return 0
        if self._mode == 1 and self._pull == 2:  # IN and PULL_UP: the hot path
            return 1
        return self._open_level()

    __call__ = value

    def on(self) -> None:
        self._level = 1

    def off(self) -> None:
        self._level = 0

    def _open_level(self) -> int:
        if self._mode == Pin.OUT or (self._mode == Pin.OPEN_DRAIN and not self._level):
            return self._level
        if self._pull:
            return 1 if self._pull == Pin.PULL_UP else 0
        # A floating pin picks up hum, slow enough to get through any debouncing.
        return (_link.now_us // 40_000 + self._number) ** 2 % 251 & 1


class I2C:
    def __init__(
        self,
        bus: int = 0,
        *,
        scl: "Pin | int | None" = None,
        sda: "Pin | int | None" = None,
        freq: int = 400_000,
        timeout: int = 50_000,
    ) -> None:
        if not 0 <= bus < len(_chip["i2c"]):
            raise ValueError(f"I2C({bus}) doesn't exist")
        if freq <= 0 or timeout < 0:
            raise ValueError("invalid freq or timeout")
        default_scl, default_sda = _chip["i2c"][bus]
        pins = [
            Pin(default_scl if scl is None else scl)._number,
            Pin(default_sda if sda is None else sda)._number,
        ]
        self._hz = freq
        self._addresses = [
            device["address"]
            for device in _link.settings["i2c_devices"]
            if device["pins"] == pins and freq <= device["fastest_hz"]
        ]

    def scan(self) -> "list[int]":
        self._clock_out(0x78 - 0x08)
        return sorted(self._addresses)

    def writeto(self, address: int, data: bytes, stop: bool = True) -> int:
        return self.writevto(address, (data,), stop)

    def writevto(self, address: int, parts: "tuple[bytes, ...]", _stop: bool = True) -> int:
        if address not in self._addresses:
            self._clock_out(1)
            raise OSError(_ENODEV)
        transaction = bytes((address,))
        for part in parts:
            transaction += part
        self._clock_out(len(transaction))
        _link.tell(_wire.I2C_WRITE, transaction)
        return len(transaction) - 1

    def _clock_out(self, byte_count: int) -> None:
        _link.check_stack()
        start_and_stop_bits = 2
        _link.spend((byte_count * _I2C_BITS_PER_BYTE + start_and_stop_bits) * 1_000_000 // self._hz)


def unique_id() -> bytes:
    return bytes(_link.settings["mac"])


def reset() -> None:
    _link.ask(_wire.RESET, bytes((HARD_RESET,)))


def soft_reset() -> None:
    _link.ask(_wire.RESET, bytes((SOFT_RESET,)))


def reset_cause() -> int:
    return int(_link.settings["reset_cause"])


def freq(hz: "int | None" = None) -> "int | None":
    global _cpu_hz
    if hz is None:
        return _cpu_hz
    if hz not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000) or (
        hz > _chip["fastest_hz"]
    ):
        raise ValueError("frequency not supported")
    _cpu_hz = hz
    return None
