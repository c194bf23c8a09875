"""Stand-in for `time`, on the virtual clock."""

import time as _host_time

from micropython import const

from . import link as _link

_TICKS_MASK = const(0x3FFF_FFFF)
_TICKS_HALF = const(0x2000_0000)
_EPOCH_2000_S = const(946_684_800)

_boot_us = _link.now_us
_ticks_offset_us: int = (_TICKS_MASK + 1) * 1000 - _link.settings["wrap_after_us"] - _boot_us


def ticks_ms() -> int:
    return (_link.now_us + _ticks_offset_us) // 1000 & _TICKS_MASK


def ticks_us() -> int:
    return (_link.now_us + _ticks_offset_us) & _TICKS_MASK


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + _TICKS_HALF) & _TICKS_MASK) - _TICKS_HALF


def ticks_add(ticks: int, delta: int) -> int:
    if not -_TICKS_HALF < delta < _TICKS_HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) & _TICKS_MASK


def sleep_us(duration: int) -> None:
    if not isinstance(duration, int):
        raise TypeError("can't convert to int")
    _link.check_stack()
    if duration > 0:
        _link.spend(duration)


def sleep_ms(duration: int) -> None:
    sleep_us(duration * 1000)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))


def time() -> int:
    return (_link.now_us - _boot_us) // 1_000_000


def time_ns() -> int:
    return (_link.now_us - _boot_us) * 1000


def gmtime(seconds: "int | None" = None) -> "tuple[int, ...]":
    return _host_time.gmtime(_EPOCH_2000_S + (time() if seconds is None else seconds))[:8]


localtime = gmtime
