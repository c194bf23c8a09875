"""Stands in for `os`, `errno` and `esp32`, of which the firmware uses a few names each."""

from os import ilistdir, listdir, mkdir, remove, rename, stat  # noqa: F401

ENOENT, EIO = 44, 29  # as Emscripten's filesystem has them
HEAP_DATA = WAKEUP_ALL_LOW = WAKEUP_ANY_HIGH = 0

_SYSTEM_FREE_BYTES = 50_000  # enough for the radio, and too little to grow the heap into


def urandom(size: int) -> bytes:
    with open("/dev/urandom", "rb") as source:
        return bytes(source.read(size))


def idf_heap_info(kind: int) -> list[tuple[int, int]]:
    return [(_SYSTEM_FREE_BYTES, _SYSTEM_FREE_BYTES)]


def wake_on_gpio(pins: object, level: int) -> None:
    """Any control wakes it."""
