"""Stand-in for `machine`: the pins and resets. The rest is in modules that load when needed."""

from micropython import const

from . import link as _link
from . import load as _load
from . import wire as _wire

PWRON_RESET = const(1)
HARD_RESET = const(2)
WDT_RESET = const(3)
DEEPSLEEP_RESET = const(4)
SOFT_RESET = const(5)

_UNCHANGED = const(-1)

_valid_pins, _input_only, _pulled_up, _fastest_hz = _link.settings.pop("machine")
_order = _link.order
_pins: "dict[int, Pin]" = {}
_change = bytearray(2)
_cpu_hz = 160_000_000


def __getattr__(name: str) -> object:
    if name in ("I2C", "SPI", "PWM", "ADC", "bitstream", "lightsleep"):
        globals()[name] = found = getattr(_load(name.lower()), name)
        return found
    raise AttributeError(name)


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
    _driven = _wire.FLOATING

    def __new__(cls, number: "int | Pin", *_args: object, **_options: object) -> "Pin":
        if isinstance(number, Pin):
            return number
        if not isinstance(number, int) or number < 0 or not _valid_pins >> number & 1:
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
        input_only = _input_only >> self._number & 1
        if mode is not None:
            if input_only and mode != Pin.IN:
                raise ValueError("pin can only be input")
            self._mode = mode
        if pull != _UNCHANGED and not input_only:
            self._pull = pull
        self.value(self._level if value is None else value)

    def value(self, level: object = None) -> "int | None":
        if level is not None:
            self._drive(1 if level else 0)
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
        self._drive(1)

    def off(self) -> None:
        self._drive(0)

    def _drive(self, level: int) -> None:
        self._level = level
        if self._mode != Pin.OUT and (level or self._mode != Pin.OPEN_DRAIN):
            level = _wire.FLOATING
        if level != self._driven:
            _change[0] = self._number
            _change[1] = self._driven = level
            _link.tell(_wire.PIN, _change)
            _order[_wire.I2C_READY] = -1  # Unknown: this pin may power or reset the display.

    def _open_level(self) -> int:
        if self._driven != _wire.FLOATING:
            return self._driven
        if _pulled_up >> self._number & 1:
            return 1
        if self._pull:
            return 1 if self._pull == Pin.PULL_UP else 0
        # A floating pin picks up hum, slow enough to get through any debouncing.
        return (_link.now_us // 40_000 + self._number) ** 2 % 251 & 1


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
        hz > _fastest_hz
    ):
        raise ValueError("frequency not supported")
    _cpu_hz = hz
    return None
