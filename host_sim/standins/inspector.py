"""Looks into the running firmware on behalf of scripts."""

import gc
import io
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    T = TypeVar("T")

# In readings, of about 4 KB each. Any other peek must be compiled, and may leave much more.
_MOST_GARBAGE = 7
_PEEK_GARBAGE = 3
_RESERVE_BYTES = 4096
_USUAL_READING_BYTES = 768
_ATOMS = {type(None), bool, int, float, str, bytes}

main_globals: "dict[str, Any]" = {"__name__": "__main__"}
_reported: object = None
_garbage = 0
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
    _count_garbage(_PEEK_GARBAGE)
    return _with_room(_literal, eval(_with_room(_compiled, expression), main_globals))


def reading() -> bytes:
    """Nearly every peek is this one, which needs no compiling."""
    _count_garbage(1)
    return _with_room(_lines, main_globals["app"].ui.read())


def _count_garbage(amount: int) -> None:
    """Among the garbage of peeks, what the firmware keeps would scatter as it never does."""
    global _garbage
    _garbage += amount
    if _garbage >= _MOST_GARBAGE:
        _garbage = 0
        gc.collect()


def _compiled(expression: bytes) -> "Any":
    return compile(expression, "<string>", "eval")


def _literal(value: object) -> bytes:
    return repr(_plain(value)).encode()


def _lines(declared: "dict[str, object]") -> bytes:
    lines = io.BytesIO(_USUAL_READING_BYTES)
    for name in declared:  # items() would allocate a pair for each
        value = _plain(declared[name])
        print(name, repr(value) if isinstance(value, str) else value, file=lines)
    return bytes(lines.getvalue())


def _with_room(work: "Callable[[Any], T]", argument: object) -> "T":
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


def _is_plain_sequence(value: "Any") -> bool:
    if type(value) is not list and type(value) is not tuple:
        return False
    for item in value:
        if type(item) not in _ATOMS and not _is_plain_sequence(item):
            return False
    return True


def _plain(value: "Any") -> object:
    """Copy only what must change: looking is much quicker, and leaves no garbage."""
    if type(value) in _ATOMS or _is_plain_sequence(value):
        return value
    if isinstance(value, (int, float, str, bytes)):
        return value
    if isinstance(value, (bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, tuple):
        return tuple([_plain(item) for item in value])
    if isinstance(value, (list, array, set, range)):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return repr(value)
