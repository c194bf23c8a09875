"""Runs the firmware on recorded orders, with no host to wait for, and times every pass."""

import gc
import struct
import time

import uctypes

from . import boot, inspector, link, meter, wire
from .mapped import Mapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_CALIBRATION_CALLS = 20_000
_MORE_THAN_A_GAP_BYTES = 40_000
_PASSES_A_PROBE = 32
_RIGHT = 4
_A = 5
_POINT = 256

_row = bytearray(struct.calcsize(wire.PASS))
_screen_id = 0  # and not the screen, which would keep its code loaded
_action = 0
_stuffing: object = None


def _probes(steps: "Callable[[], Iterator[None]]") -> "Iterator[int]":
    """Yield now and then the time of a step of the yardstick, and else 0."""
    while True:
        began_us = time.ticks_us()
        for _ in steps():
            yield time.ticks_diff(time.ticks_us(), began_us)
            for _ in range(_PASSES_A_PROBE - 1):
                yield 0
            began_us = time.ticks_us()


def _leak_ns() -> int:
    """Return how much more a wrapped call is billed to the firmware than a built-in one costs."""

    def billed_us(function: "Any") -> int:
        meter.start_pass()
        for number in range(_CALIBRATION_CALLS):
            function(number)
        meter.end_pass()
        return meter.used[meter.WORK]

    wrapped, bare = [min(billed_us(f) for _ in range(3)) for f in (meter.metered(abs), abs)]
    return (wrapped - bare) * 1000 // _CALIBRATION_CALLS


def _write_pass(passes: Mapped, app: "Any", began_us: int, probe_us: int) -> None:
    global _screen_id, _action
    screen = app.ui.screen
    surface = app.ui.surface
    # On a colour panel, each page of a menu is a picture of its own.
    is_paged = type(screen).__name__ == "Menu" and not surface.has_leds and surface.coloured
    screen_id = id(screen) + (surface.targets[5][0] if is_paged and surface.targets else 0)
    changed, _screen_id = screen_id != _screen_id, screen_id
    # A highlight that steps by itself, or a finger that slides, made no contact to count from.
    action, _action = _RIGHT * (app.key > 0) if _action >= _POINT else max(_action, 0), 0
    match = app.station.session.match if app.station.session else None
    struct.pack_into(
        wire.PASS,
        _row,
        0,
        began_us,
        max(meter.sleep_us, began_us),
        link.now_us,
        meter.bus_us,
        meter.exempt_us,
        meter.used[meter.WORK],
        meter.used[meter.EXEMPT],
        meter.used_at_send,
        meter.calls[meter.WORK],
        meter.calls[meter.EXEMPT],
        meter.collections[meter.WORK],
        meter.collections[meter.EXEMPT],
        match.counts[0] + match.counts[1] if match else 0,
        match.shots_of(0) + match.shots_of(1) if match else 0,
        probe_us,
        action,
        app.painted,
        app.ui.busy,
        changed,
        getattr(screen, "fired", False),
        getattr(screen, "telling", False),
        app.station.computer.thinking is not None,
        bool(match and match.under_way()),
        screen.dirty,
        0 < app.key <= _A,
        type(screen).__name__,
    )
    passes.write(_row)


def _note_actions(guard: "Any") -> None:
    check = guard.check

    def noting(action: int, screen: object, controls: object, elapsed_ms: int) -> int:
        global _action
        _action = checked = int(check(action, screen, controls, elapsed_ms))
        return checked

    guard.check = noting


def _collection_us() -> int:
    """Only once: a processor learns the branches of one that is repeated, as it cannot in play."""
    began_us = time.ticks_us()
    gc.collect()
    return time.ticks_diff(time.ticks_us(), began_us)


def _fill_gaps() -> None:
    """Or every allocation would search through the stand-ins, from the first gap among them."""
    global _stuffing
    gc.collect()
    open_from = uctypes.addressof(bytearray(_MORE_THAN_A_GAP_BYTES))
    while id(_stuffing := (_stuffing,)) < open_from:
        pass
    gc.collect()


def _calibrate(passes: Mapped) -> "Iterator[int]":
    scope: dict[str, Any] = {}
    exec(link.settings.pop("yardstick"), scope)
    _fill_gaps()
    figures = scope["yardstick_us"](time), _leak_ns(), _collection_us()
    passes.write(struct.pack(wire.CALIBRATION, *figures))
    return _probes(scope["yardstick_in_steps"])


def start(first: "Callable[[], Any]" = int) -> "tuple[Any, int, Any]":
    """Return the App, when it began, and what `first` gave, with only stand-ins on the heap."""
    gc.collect()  # so that what follows does not splinter the firmware's heap
    meter.read = time.ticks_us  # type: ignore[assignment]
    meter.wrap_standins()
    link.tell = lambda kind, payload: None  # Nobody is listening.
    link._orders = Mapped(link.settings["orders_fd"])
    boot.power_on(Mapped(link.settings["flash_fd"]))
    given = first()

    began_us = link.now_us
    gc.collect()
    meter.start_pass()
    with open("main.py") as script:
        exec(script.read().split("while True:")[0], inspector.main_globals)
    meter.end_pass()
    app: Any = inspector.main_globals["app"]
    meter.wrap_firmware(app)
    return app, began_us, given


def main() -> None:
    passes = Mapped(link.settings["passes_fd"])
    app, began_us, probes = start(lambda: _calibrate(passes))
    _note_actions(app.ui.guard)
    while True:  # until the orders end
        _write_pass(passes, app, began_us, next(probes))
        began_us = link.now_us
        meter.start_pass()
        app.step()
        meter.end_pass()
