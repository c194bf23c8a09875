"""Reads and trims the table of names at the start of a compiled module.

A unit keeps every name that it has ever loaded, even after the module is dropped.
"""

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator
from io import BytesIO

_HEADER_BYTES = 4
_EMPTY_NAME = bytes([1 << 1 | 1])  # the first of the names that every MicroPython has built in


def names_in(module: bytes) -> Iterator[str]:
    """Yield the names and short strings that loading `module` interns, a character a byte."""
    return (name for name, _, _ in _table(module))


def without_names(module: bytes, names: Collection[str]) -> bytes:
    """Return `module` with each of `names` replaced by the empty name."""
    for name, start, end in reversed(list(_table(module))):
        if name in names:
            module = module[:start] + _EMPTY_NAME + module[end:]
    return module


def unused_argument_names(sources: Iterable[str]) -> set[str]:
    """Return the names that only ever name a positional argument, which needs none at run time."""
    arguments: set[str] = set()
    needed = set(dir(builtins))
    for tree in map(ast.parse, sources):
        for scope in ast.walk(tree):
            match scope:
                case ast.arg(arg=name):
                    arguments.add(name)
                case ast.keyword(arg=None):  # f(**options) could name any of them
                    return set()
                case (
                    ast.keyword(arg=str(name))
                    | ast.Attribute(attr=name)
                    | ast.Constant(value=str(name))
                    | ast.FunctionDef(name=name)
                    | ast.ClassDef(name=name)
                ):
                    needed.add(name)
                case ast.alias(name=name, asname=alias) | ast.ImportFrom(module=str(name) as alias):
                    needed.update(name.split("."), [alias or name])
                case ast.Global(names=names):
                    needed.update(names)
            if isinstance(scope, ast.Module | ast.ClassDef):
                needed.update(_names_outside_functions(scope))
    return arguments - needed


def _names_outside_functions(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name):
            yield child.id
        elif not isinstance(child, ast.FunctionDef):
            yield from _names_outside_functions(child)


def _table(module: bytes) -> Iterator[tuple[str, int, int]]:
    """Yield each name that is not built in, with where its entry starts and ends."""
    stream = BytesIO(module)
    stream.seek(_HEADER_BYTES)
    name_count, _constant_count = _number(stream), _number(stream)
    for _ in range(name_count):
        start = stream.tell()
        length, is_built_in = divmod(_number(stream), 2)
        if not is_built_in:
            yield stream.read(length + 1)[:-1].decode("latin-1"), start, stream.tell()


def _number(stream: BytesIO) -> int:
    value = 0
    while True:
        more, digit = divmod(stream.read(1)[0], 128)
        value = value * 128 + digit
        if not more:
            return value
