"""Boots a board on WebAssembly, where `wasm/unit.mjs` takes the place of main.py's loop.

This MicroPython only collects garbage once it has returned to JavaScript.
"""

import gc
import sys

import micropython
import vfs

from . import boot, inspector, link, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_tracebacks = boot.TracebackStream()

live_bytes = gc.mem_alloc
print_names = micropython.qstr_info


def power_on() -> None:
    boot.become_board(vfs.VfsPosix("/flash"))  # type: ignore[attr-defined]
    link.ask(wire.WAIT)
    gc.collect()


def step() -> None:
    """Run main.py's start or one pass, and ask for a collection."""
    try:
        app: Any = inspector.main_globals.get("app")
        if app is None:
            with open("main.py") as script:
                exec(compile(script.read(), "main.py", "exec"), inspector.main_globals)
        else:
            app.step()
    except BaseException as error:
        sys.print_exception(error, _tracebacks)
        link.halt()
    link.tell_new_screen()  # This also makes the inspector let go of the last screen's code.
    gc.collect()


def tell_heap(size: int) -> None:
    link.tell(wire.HEAP, str(size).encode())
