"""Runs the firmware on recorded orders, with nothing else on its heap but the stand-ins."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    """Print the heap's size, the stand-ins' share and, if `weigh` is set, each new peak."""
    from . import boot, inspector, link, machine

    machine.reset = machine.soft_reset = sys.exit  # The orders are for one power-on.
    boot.power_on(open(link.settings["flash_fd"], "r+b"))  # noqa: SIM115
    gc.collect()  # or the pins would lie scattered, and splinter the heap
    machine._make_every_pin()
    with open("main.py") as script:
        start = compile(script.read().split("while True:")[0], "main.py", "exec")
    gc.collect()
    peak = gc.mem_alloc()
    print("heap", peak + gc.mem_free(), peak)
    exec(start, inspector.main_globals)
    app: Any = inspector.main_globals["app"]
    weigh = link.settings["weigh"]
    while True:  # until the orders end
        app.step()
        if weigh and gc.mem_alloc() > peak:
            gc.collect()
            if gc.mem_alloc() > peak:
                peak = gc.mem_alloc()
                print("heap", peak)
