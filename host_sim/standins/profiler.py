"""Runs the firmware on recorded orders, and splits the time of chosen passes among its functions.

A generator's time goes to whatever resumes it.
"""

import builtins
import gc
import json
import sys

from . import link, meter, stopwatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CALIBRATION_ROUNDS = 50
_CALLS_A_ROUND = 100  # about as many as a pass makes

with open(link.settings["wanted_fd"]) as _file:
    # By module: each function's class, its name and its number. And a 1 for each pass that counts.
    _functions, _passes = json.load(_file)
_own_us = [0] * (1 + sum(map(len, _functions.values())))  # the last is for calibrating
_calls = _own_us[:]
_calls_made = _own_us[:]
_seen: dict[str, int] = {}
_counts = False
_inner_us = _inner_calls = 0


def _now_us() -> int:
    """Return a clock that stands still in the stand-ins."""
    return meter.used[meter.WORK] + meter.used[meter.EXEMPT] + meter.unbilled()


def _timed(function: "Any", number: int) -> "Any":
    def wrapper(*arguments: "Any", **named: "Any") -> "Any":
        global _inner_us, _inner_calls
        if not _counts:
            return function(*arguments, **named)
        outer_us, outer_calls = _inner_us, _inner_calls
        _inner_us = _inner_calls = 0
        began_us = _now_us()
        try:
            return function(*arguments, **named)
        finally:
            took_us = _now_us() - began_us
            _own_us[number] += took_us - _inner_us
            _calls[number] += 1
            _calls_made[number] += _inner_calls
            _inner_us, _inner_calls = outer_us + took_us, outer_calls + 1

    return wrapper


def _wrap_module(name: str) -> None:
    module = sys.modules.get(name)
    if module and _seen.get(name) != id(module) and name in _functions:
        _seen[name] = id(module)
        for kind, function, number in _functions[name]:
            owner = getattr(module, kind, None) if kind else module
            if hasattr(owner, function):
                setattr(owner, function, _timed(getattr(owner, function), number))


def _wrap_modules() -> None:
    plain = __import__

    def load(name: str, *others: "Any") -> "Any":
        if name not in sys.modules:
            _seen.pop(name, None)
        module = plain(name, *others)
        meter.metered(_wrap_module)(name)
        return module

    builtins.__import__ = load  # type: ignore[assignment]
    for name in list(sys.modules):
        _wrap_module(name)


def _wrapper_ns() -> tuple[int, int]:
    """Return what a wrapper adds to its own function's time, and to its caller's."""
    global _counts
    _counts = True
    wrapped = _timed(abs, -1)
    rounds = []
    for _ in range(_CALIBRATION_ROUNDS):
        gc.collect()
        _own_us[-1] = 0
        meter.start_pass()
        for number in range(_CALLS_A_ROUND):
            wrapped(number)
        rounds.append((meter.unbilled(), _own_us[-1]))
    whole_us, inside_us = min(rounds)
    return inside_us * 1000 // _CALLS_A_ROUND, (whole_us - inside_us) * 1000 // _CALLS_A_ROUND


def main() -> None:
    global _counts
    app = stopwatch.start()[0]
    _wrap_modules()
    for counts in _passes:
        _counts = counts == "1"
        if _counts:
            gc.collect()  # or the wrappers' garbage would bring a collection on
        meter.start_pass()
        app.step()
    print("profile", json.dumps([_wrapper_ns(), _own_us, _calls, _calls_made]))
