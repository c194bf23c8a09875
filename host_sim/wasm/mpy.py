"""Reads the table of names at the start of a compiled module."""

from collections.abc import Iterator
from io import BytesIO

_HEADER_BYTES = 4


def names_in(module: bytes) -> Iterator[str]:
    """Yield the names and short strings that loading `module` interns, a character a byte."""
    stream = BytesIO(module[_HEADER_BYTES:])
    name_count, _constant_count = _number(stream), _number(stream)
    for _ in range(name_count):
        length, is_built_in = divmod(_number(stream), 2)
        if not is_built_in:
            yield stream.read(length + 1)[:-1].decode("latin-1")


def _number(stream: BytesIO) -> int:
    value = 0
    while True:
        more, digit = divmod(stream.read(1)[0], 128)
        value = value * 128 + digit
        if not more:
            return value
