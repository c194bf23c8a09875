"""The room's virtual clock."""

import math
import threading

NEVER = 2**61  # later than any time, and still a small integer for MicroPython


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.running = False
        self.lock = threading.RLock()  # held by the thread that is using the room

    def require_stopped(self) -> None:
        """Refuse to act from a callback, when some units may be ahead of the clock."""
        if self.running:
            raise RuntimeError("the room is running: do this after run() or run_until() returns")


def to_us(duration_ms: float) -> int:
    if not 0 <= duration_ms < math.inf:
        raise ValueError(f"a duration must be 0 ms or more, not {duration_ms}")
    return round(duration_ms * 1000)
