"""Boots a board on WebAssembly, where `wasm/unit.mjs` takes the place of main.py's loop.

This MicroPython only collects garbage once it has returned to JavaScript.
"""

import gc
import sys

import micropython
import vfs

from . import boot, inspector, link, machine, meter, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_IDLE_PASSES_MOST = 10
_SAMPLED_ONE_IN = 11  # since counting the heap around every stand-in is slow
_SHORT_SLEEP_US = 2000
_tracebacks = boot.TracebackStream()
_passes = 0
names = 0  # how many the firmware has interned, for a peek to read

live_bytes = gc.mem_alloc
print_names = micropython.qstr_info


def power_on() -> None:
    meter.wrap_standins()
    boot.become_board(vfs.VfsPosix("/flash"))  # type: ignore[attr-defined]
    machine._make_every_pin()
    link.ask(wire.WAIT)
    gc.collect()


def step() -> None:
    """Run main.py's start or a pass or more, and ask for a collection."""
    try:
        app: Any = inspector.main_globals.get("app")
        if app is None:
            with open("main.py") as script:
                exec(compile(script.read(), "main.py", "exec"), inspector.main_globals)
        else:
            # An idle pass leaves the heap as it was, so several can go by between counts.
            for _ in range(_IDLE_PASSES_MOST if hasattr(app, "ui") else 1):
                if not _pass_idly(app):
                    break
    except BaseException as error:
        sys.print_exception(error, _tracebacks)
        link.halt()
    link.tell_new_screen()  # This also makes the inspector let go of the last screen's code.
    gc.collect()


def wrap_firmware() -> None:
    app = inspector.main_globals.get("app")
    if hasattr(app, "ui"):
        meter.wrap_firmware(app)
    gc.collect()


def _pass_idly(app: "Any") -> bool:
    """Run a pass, and say whether nothing happened in it."""
    global _passes
    _passes += 1
    meter.read = int if _passes % _SAMPLED_ONE_IN else gc.mem_alloc
    was_hurried = _hurried()
    meter.start_pass()
    app.step()
    meter.end_pass()
    # A finger that lifts acts with no key.
    acted = hasattr(app, "ui") and (app.key or app.ui._asked or app.painted)
    eventful = meter.eventful or acted or was_hurried or _hurried()
    if not (_passes % _SAMPLED_ONE_IN or eventful):
        link.tell_new_screen()
        link.tell(wire.IDLE, str(sum(meter.used)).encode())
    return not eventful


def _hurried() -> bool:
    """Say whether the last pass left work for the next, and so hardly slept."""
    return link.now_us - meter.sleep_us < _SHORT_SLEEP_US


def tell_heap(size: int, name_count: int) -> None:
    global names
    names = name_count
    link.tell(wire.HEAP, str(size).encode())
