"""Stand-in for `esp32`: what wakes a sleeping chip."""

from micropython import const

from . import link, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WAKEUP_ALL_LOW = False
WAKEUP_ANY_HIGH = True

_EXT0 = const(0)
_EXT1 = const(1)
_GPIO = const(2)

_rtc_pins, _ext1_needs_all_low = link.settings.pop("esp32")


def _arm(source: int, pins: "Any", level: bool) -> None:
    if pins is not None:
        for pin in pins:
            if not (-1 if source == _GPIO else _rtc_pins) >> pin._number & 1:
                raise ValueError("invalid pin")
        needed = all if source == _EXT1 and _ext1_needs_all_low and not level else any
        load("lightsleep").armed[source] = tuple(pins), bool(level), needed  # type: ignore[attr-defined]


def wake_on_gpio(pins: "Any" = None, level: bool = False) -> None:
    _arm(_GPIO, pins, level)


if _rtc_pins:

    def wake_on_ext0(pin: "Any" = None, level: bool = False) -> None:
        _arm(_EXT0, () if pin is None else (pin,), level)

    def wake_on_ext1(pins: "Any" = None, level: bool = False) -> None:
        _arm(_EXT1, pins, level)
