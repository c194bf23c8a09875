"""Stand-in for `machine`: the pins and resets. The rest is in modules that load when needed."""

from micropython import const

from . import link as _link
from . import load as _load
from . import scheduler as _scheduler
from . import wire as _wire
from .arguments import OMITTED as _OMITTED
from .arguments import integer as _integer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

PWRON_RESET = const(1)
HARD_RESET = const(2)
WDT_RESET = const(3)
DEEPSLEEP_RESET = const(4)
SOFT_RESET = const(5)

_UNCHANGED = const(-1)
_DRIVES = const(2)  # the bit of a mode

_valid_pins, _input_only, _pulled_up, _active_high, _glitching, _fastest_hz = _link.settings.pop(
    "machine"
)
_order = _link.order
_pins: "dict[int, Pin]" = {}
_change = bytearray(2)
_cpu_hz = 160_000_000


def __getattr__(name: str) -> object:
    if name in ("I2C", "SPI", "PWM", "ADC", "I2S", "RTC", "bitstream", "lightsleep", "mem32"):
        globals()[name] = found = getattr(_load(name.lower()), name)
        return found
    raise AttributeError(name)


class Pin:
    IN = 1
    OUT = 3
    OPEN_DRAIN = 7
    PULL_DOWN = 1
    PULL_UP = 2
    IRQ_RISING = 1
    IRQ_FALLING = 2

    _number: int
    _mode = 0
    _pull: "int | None" = None
    _level = 0
    _driven = _wire.FLOATING
    _held = False
    _handler: object = None
    _trigger = 0
    _interrupts = False  # The port enables them in `irq`, even for no handler.
    _pwm: "Any" = None  # which has taken the pin over
    # For a part that is modelled in this process: says if it pulls the pin low, or hears it change.
    _sensor: "Any" = None
    _listener: "Any" = None

    def __new__(cls, _id: "int | Pin", *_args: object, **_options: object) -> "Pin":
        if isinstance(_id, Pin):
            return _id
        if type(_id) is not int or _id < 0 or not _valid_pins >> _id & 1:
            raise ValueError("invalid pin")
        if _id not in _pins:
            _pins[_id] = object.__new__(cls)
            _pins[_id]._number = _id
        return _pins[_id]

    def __init__(self, _id: "int | Pin", *args: "int | None", **options: "int | None") -> None:
        self.init(*args, **options)

    def init(
        self,
        mode: "int | None" = None,
        pull: "int | None" = _UNCHANGED,
        *,
        value: object = _OMITTED,
        hold: object = _OMITTED,
    ) -> None:
        input_only = _input_only >> self._number & 1
        if mode is not None:
            if _integer(mode) & _DRIVES and input_only:
                raise ValueError("pin can only be input")
            self._mode = mode
            self._pwm = None
        if pull is None or (_integer(pull) != _UNCHANGED and not input_only):
            self._pull = pull
        if hold is not _OMITTED:
            self._held = False
        self._drive(self._level if value is _OMITTED else 1 if value else 0)
        if hold is not _OMITTED:
            if hold and self._pwm:
                self._pwm._freeze()
            self._held = bool(hold) and not input_only
            _link.tell(_wire.HOLD, bytes((self._number, self._driven, self._held)))

    def value(self, _level: object = _OMITTED) -> "int | None":
        if _level is not _OMITTED:
            self._drive(1 if _level else 0)
            return None
        if _scheduler.waiting:
            _scheduler.run()
        if _order[_wire.CLOSED_PINS] >> self._number & 1:
            return int(_active_high >> self._number & 1)
        if self._sensor and self._sensor(self._number):
            return 0
        if self._mode == 1 and self._pull == 2:  # IN and PULL_UP: the hot path
            return 1
        return self._open_level()

    __call__ = value

    def on(self) -> None:
        self._drive(1)

    def off(self) -> None:
        self._drive(0)

    def irq(self, handler: object = _OMITTED, trigger: int = IRQ_RISING | IRQ_FALLING) -> None:
        if not 0 <= _integer(trigger) <= 3:
            raise ValueError("only edges are simulated")
        if handler is not _OMITTED:
            self._handler = handler
            self._trigger = 0 if handler is None else trigger
            self._interrupts = True

    def _drive(self, level: int) -> None:
        self._level = level
        if self._pwm:
            self._pwm._show()
        elif self._mode == 3 or (self._mode == 7 and not level):  # OUT or OPEN_DRAIN
            self._put(level)
        else:
            self._put(_wire.FLOATING)

    def _put(self, level: int) -> None:
        if level != self._driven and not self._held:
            self._driven = level
            if self._listener and self._listener():
                return
            _change[0] = self._number
            _change[1] = level
            _link.tell(_wire.PIN, _change)
            _order[_wire.I2C_READY] = -1  # Unknown: this pin may power or reset the display.

    def _interrupt(self, falling: int) -> None:
        if self._trigger >> falling & 1:  # IRQ_RISING is bit 0, and IRQ_FALLING bit 1.
            _scheduler.add(self._handler, self)

    def _open_level(self) -> int:
        if self._driven < _wire.FLOATING:
            return self._driven
        if _pulled_up >> self._number & 1:
            return 1
        if self._pull:
            return 1 if self._pull == Pin.PULL_UP else 0
        # A floating pin picks up hum, slow enough to get through any debouncing.
        return (_link.now_us // 40_000 + self._number) ** 2 % 251 & 1


def _on_edge(_pin: int) -> None:
    pin = _pins.get(_pin)
    high = _active_high >> _pin & 1
    # A pull towards the switch's own level leaves no edge.
    if pin and (pin._pull != Pin.PULL_DOWN + high or _pulled_up >> _pin & 1):
        pin._interrupt(_order[_wire.CLOSED_PINS] >> _pin & 1 ^ high)


def _glitch() -> None:
    """An ESP32 pulls two of its pins low for 80 ns whenever its ADC or its radio powers up."""
    for number in _glitching:
        pin = _pins.get(number)
        if pin and pin._trigger and pin.value():
            _scheduler.add(pin._handler, pin)


def _make_every_pin() -> None:
    """A board has these in ROM, so they must exist before the firmware's heap is weighed."""
    state = [
        (name, value)
        for name, value in Pin.__dict__.items()
        if name[0] == "_" and name[1] != "_" and not callable(value)
    ]
    for number in range(64):
        if _valid_pins >> number & 1 and number not in _pins:
            pin = Pin.__new__(Pin, number)
            for name, value in state:
                setattr(pin, name, value)


def _restore(number: int, level: int, held: bool, configured: bool) -> None:
    pin = Pin(number)
    pin._driven, pin._held = level, held
    if configured and level != _wire.FLOATING:
        pin._mode, pin._level = Pin.OUT, level


_link.on_edge = _on_edge
while _link.settings["kept_pins"]:
    _restore(*_link.settings["kept_pins"].pop())


def unique_id() -> bytes:
    return bytes(_link.settings["mac"])


def reset() -> None:
    _link.ask(_wire.RESET, bytes((HARD_RESET,)))


def soft_reset() -> None:
    _link.ask(_wire.RESET, bytes((SOFT_RESET,)))


def reset_cause() -> int:
    return int(_link.settings["reset_cause"])


def freq(_hz: int = _OMITTED) -> "int | None":
    global _cpu_hz
    if _hz is _OMITTED:
        return _cpu_hz
    mhz = _integer(_hz) // 1_000_000
    if mhz not in (20, 40, 80, 160, 240) or mhz * 1_000_000 > _fastest_hz:
        raise ValueError("frequency not supported")
    _cpu_hz = mhz * 1_000_000
    return None
