"""Splits what a pass uses, of time or of memory, between the firmware and the stand-ins.

It wraps the stand-ins, and a few of the firmware's methods, from outside. No wrapper allocates.
"""

import builtins
import sys

from micropython import const

from . import adc, bitstream, espnow, i2c, link, machine, network, pwm, spi, time
from .flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

WORK = const(0)
EXEMPT = const(1)  # loading modules, saving, and starting the radio
_STANDIN = const(2)
_GLANCE_US = const(500)  # sleeps that are no further apart are one rest
_NONE = object()

read: "Callable[[], int]" = int  # the clock, or the bytes allocated
used = [0, 0]  # by account, in this pass
calls = [0, 0]  # into the stand-ins, since each leaks a little of the wrapper's cost
collections = [0, 0]  # since each also goes through the stand-ins
exempt_us = 0  # of virtual time
bus_us = sleep_us = 0  # when the last byte went to the display, and when the sleep began
used_at_send = 0
eventful = False  # some hardware was used, beyond looking at buttons and for frames

_account = WORK
_since = _called = _woke_us = 0


def start_pass() -> None:
    global exempt_us, bus_us, used_at_send, eventful, _since, _woke_us
    used[WORK] = used[EXEMPT] = calls[WORK] = calls[EXEMPT] = 0
    collections[WORK] = collections[EXEMPT] = 0
    exempt_us = bus_us = used_at_send = _woke_us = 0
    eventful = False
    _since = read()


def end_pass() -> None:
    used[WORK] += read() - _since


def unbilled() -> int:
    return read() - _since


def metered(function: "Any", account: int = _STANDIN, note: "Any" = None) -> "Any":
    """`note()` is called afterwards. Named arguments stand in for *args, which would allocate."""

    def wrapper(a: "Any" = _NONE, b: "Any" = _NONE, c: "Any" = _NONE, d: "Any" = _NONE) -> "Any":
        # Small enough for the C stack. The next one's frame is on the heap, so the firmware must
        # neither be billed for the search that finds it, nor credited with its bytes once freed.
        global _called, _since
        _called = read()
        a = account_for(a, b, c, d)
        _since = read()
        return a

    def account_for(a: "Any", b: "Any", c: "Any", d: "Any") -> "Any":
        global _account, _since, exempt_us
        now = _called
        outer = _account
        began_us = link.now_us
        if outer != _STANDIN:
            used[outer] += now - _since
            calls[outer] += 1
            _account = account
            _since = read() if account == EXEMPT else now
        try:
            if b is _NONE:
                return function() if a is _NONE else function(a)
            if c is _NONE:
                return function(a, b)
            return function(a, b, c) if d is _NONE else function(a, b, c, d)
        finally:
            if outer != _STANDIN:
                if account == EXEMPT:
                    used[EXEMPT] += read() - _since
                    exempt_us += (link.now_us - began_us) * (outer == WORK)
                if note:
                    note(began_us)
                _account = outer
                _since = read()  # in case it raised

    return wrapper


def _note_event(_began_us: int) -> None:
    global eventful
    eventful = True


def _note_bus(_began_us: int) -> None:
    global eventful, bus_us
    eventful = True
    bus_us = link.now_us


def _note_i2c(began_us: int) -> None:
    (_note_bus if i2c.for_display else _note_event)(began_us)


def _note_spi(began_us: int) -> None:
    (_note_bus if spi.for_display else _note_event)(began_us)


def _note_send(_began_us: int) -> None:
    global eventful, used_at_send
    eventful = True
    used_at_send = used[WORK] + used[EXEMPT]


def _note_sleep(began_us: int) -> None:
    global sleep_us, _woke_us
    if began_us - _woke_us > _GLANCE_US:
        sleep_us = began_us
    _woke_us = link.now_us


def _wrap(owner: "Any", names: str, account: int, note: "Any" = None) -> None:
    for name in names.split():
        setattr(owner, name, metered(getattr(owner, name), account, note))


def wrap_standins() -> None:
    _wrap(time, "ticks_ms ticks_diff ticks_add", _STANDIN)
    _wrap(time, "sleep_ms", _STANDIN, _note_sleep)
    _wrap(time, "sleep_us", _STANDIN)
    _wrap(machine.Pin, "value __call__ on off irq", _STANDIN)
    _wrap(adc.ADC, "read read_u16 read_uv", _STANDIN)
    _wrap(pwm.PWM, "freq duty_u16", _STANDIN, _note_event)
    _wrap(i2c.I2C, "writeto writevto writeto_mem", _STANDIN, _note_i2c)
    _wrap(i2c.I2C, "readfrom readfrom_into readfrom_mem readfrom_mem_into", _STANDIN, _note_i2c)
    _wrap(spi.SPI, "write read readinto write_readinto", _STANDIN, _note_spi)
    if "i2s" in link.settings["preload"]:
        from . import i2s

        _wrap(i2s.I2S, "write irq deinit", _STANDIN, _note_event)
    _wrap(bitstream, "bitstream", _STANDIN, _note_bus)
    _wrap(network.WLAN, "active", _STANDIN, _note_event)
    _wrap(espnow.ESPNow, "any", _STANDIN)
    _wrap(espnow.ESPNow, "active irecv stats add_peer del_peer", _STANDIN, _note_event)
    _wrap(espnow.ESPNow, "send", _STANDIN, _note_send)
    _wrap(Flash, "readblocks writeblocks ioctl", _STANDIN)


def wrap_firmware(app: "Any") -> None:
    """Call this once the App is built."""
    plain = __import__  # the firmware's, where `builtins.__import__` gives the original
    exempt = metered(plain, EXEMPT, _note_event)

    def load(
        name: str, scope: "Any" = None, _: "Any" = None, names: "Any" = None, up: int = 0
    ) -> "Any":
        return plain(name, scope, None, names, up) if up else exempt(name, scope, None, names)

    builtins.__import__ = load  # type: ignore[assignment]
    part, flash = sys.modules["holdfast.memory"].Part, type(app.station.flash)
    hold = part.hold
    collect = sys.modules["holdfast.memory"].collect

    def count_and_collect() -> None:
        collections[_account] += 1
        collect()

    sys.modules["holdfast.memory"].collect = count_and_collect  # type: ignore[attr-defined]
    hold_all = metered(lambda owner, names: hold(owner, *names), EXEMPT, _note_event)
    part.hold = lambda owner, *names: hold_all(owner, names)
    _wrap(part, "drop", EXEMPT, _note_event)  # firmware names
    _wrap(flash, "write_records rename remove", EXEMPT, _note_event)  # firmware names
    _wrap(type(app.station.radio), "power", EXEMPT)  # firmware names
