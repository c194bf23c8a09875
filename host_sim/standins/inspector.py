"""Looks into the running firmware on behalf of scripts."""

import gc
from array import array

from . import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# In readings. Any other peek must be compiled, and leaves about three times as much.
_MOST_GARBAGE = 9
_PEEK_GARBAGE = 3
_RESERVE_BYTES = 4096
_ATOMS = {type(None), bool, int, float, str, bytes}
_SEQUENCES = (list, tuple)

main_globals: "dict[str, object]" = {"__name__": "__main__"}
_reported: object = None
_garbage = 0
_read = compile(wire.READ, "<string>", "eval")  # Nearly every peek is this one.
# A peek needs more in one piece than the firmware ever does, and a long game leaves only splinters.
_reserve: "bytearray | None" = bytearray(_RESERVE_BYTES)


def new_screen() -> "bytes | None":
    """Return the name of the screen that is up if it has changed; empty if there is none."""
    global _reported
    screen = getattr(getattr(main_globals.get("app"), "ui", None), "screen", None)
    if type(screen) is _reported:
        return None
    _reported = type(screen)
    return b"" if screen is None else type(screen).__name__.encode()


def evaluate(expression: bytes) -> bytes:
    """Return the expression's value as a Python literal."""
    global _garbage
    is_reading = expression == wire.READ
    _garbage += 1 if is_reading else _PEEK_GARBAGE
    # Among the garbage of peeks, what the firmware keeps would scatter as it never does on a board.
    if _garbage >= _MOST_GARBAGE:
        _garbage = 0
        gc.collect()
    code = _read if is_reading else _with_room(_compiled, expression)
    literal: bytes = _with_room(_literal, eval(code, main_globals))
    return literal


def _compiled(expression: bytes) -> object:
    return compile(expression, "<string>", "eval")


def _literal(value: object) -> bytes:
    return repr(value if _is_plain(value) else _plain(value)).encode()


def _with_room(work: "Callable[[Any], Any]", argument: object) -> "Any":
    global _reserve
    try:
        return work(argument)
    except MemoryError:
        _reserve = None
    gc.collect()
    result = work(argument)
    gc.collect()
    for size in range(_RESERVE_BYTES, 0, -512):
        try:
            _reserve = bytearray(size)
            break
        except MemoryError:
            continue
    return result


def _is_plain(value: "Any") -> bool:
    """Looking is much quicker than copying, and leaves no garbage."""
    if type(value) is dict:
        return _are_plain(value) and _are_plain(value.values())
    return _are_plain(value) if type(value) in _SEQUENCES else type(value) in _ATOMS


def _are_plain(items: "Any") -> bool:
    for item in items:  # noqa: SIM110 (a generator would allocate)
        if type(item) not in _ATOMS and not _is_plain(item):
            return False
    return True


def _plain(value: object) -> object:
    if value is None or isinstance(value, (bool, int, float, str, bytes)):
        return value
    if isinstance(value, (bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, tuple):
        return tuple(_plain(item) for item in value)
    if isinstance(value, (list, array, set, range)):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return repr(value)
