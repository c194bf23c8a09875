"""Takes compiled modules apart and puts them together, as `py/persistentcode.c` and `py/bc.h` say.

Instructions hold their names and constants themselves, so the tables of those are made anew.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

from host_tools.syntax import per_module

Name = str | int  # a character a byte, or the number of a name that is built in

LOAD_NAME, LOAD_GLOBAL, STORE_NAME, STORE_GLOBAL = 0x11, 0x12, 0x16, 0x17
DELETE_NAME, DELETE_GLOBAL, IMPORT_NAME, IMPORT_FROM = 0x19, 0x1A, 0x1B, 0x1C
LOAD_STRING, STORE_ATTR, LOAD_FIRST_LOCAL = 0x10, 0x18, 0xB0
MAKE_FUNCTION, CALL_FUNCTION, LOAD_NONE, POP_TOP, RETURN = 0x32, 0x34, 0x51, 0x59, 0x63
WITH_A_NAME = range(0x10, 0x20)

_WITH_A_NUMBER = range(0x20, 0x40)
_JUMPS = range(0x40, 0x50)
_SIGNED_JUMPS = range(0x40, 0x45)
_WITH_AN_EXTRA_BYTE = (0x20, 0x21, 0x40)
_LOAD_CONSTANT = 0x23
_STRING, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; those below have no content
_NONE = b"\x01"
_HEADER_BYTES = 4


class Instruction(NamedTuple):
    opcode: int
    line: int
    operand: Name | bytes = b""  # a name, a stored constant or number, or instructions to jump
    extra: bytes = b""


@dataclass
class Function:
    signature: bytes
    names: list[Name]  # its own, then those of its arguments
    cells: bytes
    instructions: list[Instruction]
    children: list["Function"]

    def walk(self) -> Iterator["Function"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Module:
    header: bytes
    label: Name  # what tracebacks call the file
    top: Function


@per_module
def names_in(module: bytes) -> tuple[str, ...]:
    """Return the names and short strings that loading `module` interns."""
    return tuple(name for name in _Reader(module).names if isinstance(name, str))


def taken_apart(module: bytes) -> Module:
    reader = _Reader(module)
    return Module(module[:_HEADER_BYTES], reader.names[0], reader.function())


def put_together(module: Module) -> bytes:
    """The commonest names come first, since only the first 128 are told by one byte."""
    functions = list(module.top.walk())
    instructions = [each for function in functions for each in function.instructions]
    uses = Counter[Name | bytes](name for function in functions for name in function.names)
    uses.update(each.operand for each in instructions if each.opcode in WITH_A_NAME)
    names = dict.fromkeys([module.label, *(name for name, _ in uses.most_common())])
    constants = dict.fromkeys(i.operand for i in instructions if i.opcode == _LOAD_CONSTANT)
    # An empty table would point at whatever comes next in the heap, and keep that alive.
    constants = constants or {_NONE: None}
    rows = {item: _number(row) for table in (names, constants) for row, item in enumerate(table)}
    tables = [_number(len(names)), _number(len(constants)), *map(_stored, [*names, *constants])]
    return module.header + b"".join(tables) + _function(module.top, rows)


class _Reader:
    def __init__(self, module: bytes) -> None:
        self._stream = BytesIO(module[_HEADER_BYTES:])
        self._read = self._stream.read
        name_count, constant_count = self._number(), self._number()
        self.names = [self._name() for _ in range(name_count)]
        self._constants = [self._constant() for _ in range(constant_count)]

    def function(self) -> Function:
        head = self._number()
        end = self._stream.tell() + (head >> 3)
        # These two numbers each interleave the bits of several.
        signature, sizes = self._digits(), list(enumerate(self._digits()))
        arguments = sum(((d & 4) + (d >> 3 & 1)) << n for n, d in enumerate(signature[1:]))
        lines_end = self._stream.tell() + sum((d >> 1 & 63) << 6 * n for n, d in sizes)
        names = [self.names[self._number()] for _ in range(1 + (signature[0] & 3) + arguments)]
        lines = self._lines(lines_end)
        cells = self._read(sum((d & 1) << n for n, d in sizes))
        instructions = self._instructions(end, lines)
        children = [self.function() for _ in range(self._number() if head & 4 else 0)]
        return Function(signature, names, cells, instructions, children)

    def _lines(self, end: int) -> dict[int, int]:
        """Return each line by the offset at which it starts."""
        lines, offset, line = {}, 0, 1
        while self._stream.tell() < end:
            (step,) = self._read(1)
            offset += step & (15 if step > 127 else 31)
            line += (step & 0x70) << 4 | self._read(1)[0] if step > 127 else step >> 5
            lines[offset] = line
        return dict(sorted(lines.items(), reverse=True))

    def _instructions(self, end: int, lines: dict[int, int]) -> list[Instruction]:
        start = self._stream.tell()
        by_offset = {}
        while (at := self._stream.tell()) < end:
            (opcode,) = self._read(1)
            line = next((line for offset, line in lines.items() if offset <= at - start), 1)
            operand = self._operand(opcode)
            by_offset[at] = Instruction(
                opcode, line, operand, self._read(opcode in _WITH_AN_EXTRA_BYTE)
            )
        places = {at: place for place, at in enumerate(by_offset)}
        return [
            each._replace(operand=places[int(each.operand)] - place)
            if each.opcode in _JUMPS
            else each
            for place, each in enumerate(by_offset.values())
        ]

    def _operand(self, opcode: int) -> Name | bytes:
        if opcode in WITH_A_NAME:
            return self.names[self._number()]
        if opcode == _LOAD_CONSTANT:
            return self._constants[self._number()]
        if opcode in _JUMPS:
            (low,) = self._read(1)
            distance = low & 127 | self._read(1)[0] << 7 if low > 127 else low
            bias = (0x4000 if low > 127 else 0x40) * (opcode in _SIGNED_JUMPS)
            return self._stream.tell() + distance - bias
        return self._digits() if opcode in _WITH_A_NUMBER else b""

    def _name(self) -> Name:
        number, is_built_in = divmod(self._number(), 2)
        return number if is_built_in else self._read(number + 1)[:-1].decode("latin-1")

    def _constant(self) -> bytes:
        (kind,) = head = self._read(1)
        if kind < _STRING:
            return head
        head += _number(length := self._number())
        if kind == _TUPLE:
            return head + b"".join(self._constant() for _ in range(length))
        return head + self._read(length + (kind in (_STRING, _BYTES)))

    def _digits(self) -> bytes:
        """Read for as long as the eighth bit is set."""
        digit = self._read(1)
        return digit + self._digits() if digit[0] > 127 else digit

    def _number(self) -> int:
        number = 0
        for digit in self._digits():
            number = number << 7 | digit & 127
        return number


_Rows = dict[Name | bytes, bytes]


def _function(function: Function, rows: _Rows) -> bytes:
    code = _code(function.instructions, rows)
    info = b"".join(rows[name] for name in function.names) + _lines(function.instructions, code)
    sizes = []
    info_size, cell_count = len(info), len(function.cells)
    while info_size or cell_count:
        sizes.append((info_size & 63) << 1 | cell_count & 1)
        info_size, cell_count = info_size >> 6, cell_count >> 1
    body = function.signature + _continued(sizes) + info + function.cells + b"".join(code)
    children = [_function(child, rows) for child in function.children]
    count = _number(len(children)) if children else b""
    return _number(len(body) << 3 | bool(children) << 2) + body + count + b"".join(children)


def _code(instructions: list[Instruction], rows: _Rows) -> list[bytes]:
    """Jumps start short, and grow until each reaches."""
    code = []
    for opcode, _, operand, extra in instructions:
        in_a_table = opcode in WITH_A_NAME or opcode == _LOAD_CONSTANT
        stored = rows[operand] if in_a_table else operand if isinstance(operand, bytes) else b"\0"
        code.append(bytes([opcode]) + stored + extra)
    jumps = [(place, each) for place, each in enumerate(instructions) if each.opcode in _JUMPS]
    offsets: list[int] = []
    while offsets != (offsets := list(accumulate(map(len, code), initial=0))):
        for place, (opcode, _, operand, extra) in jumps:
            distance = offsets[place + int(operand)] - offsets[place + 1] + len(extra)
            signed = opcode in _SIGNED_JUMPS
            short, long = distance + 0x40 * signed, distance + 0x4000 * signed
            digits = [short] if 0 <= short < 128 else [128 | long & 127, long >> 7]
            code[place] = bytes([opcode, *digits]) + extra
    return code


def _lines(instructions: list[Instruction], code: list[bytes]) -> bytes:
    """A step passes up to 31 bytes and 3 lines, or takes two bytes to pass 15 and 2,047."""
    steps: list[int] = []
    line, size = 1, 0
    for each, stored in zip(instructions, code, strict=True):
        while line < each.line:
            if each.line - line > 3 and size <= 15:
                lines = min(each.line - line, 0x7FF)
                steps += [128 | lines >> 4 & 0x70 | size, lines & 255]
            else:
                lines = min(each.line - line, 3) * (size <= 31)
                steps.append(lines << 5 | min(size, 31))
            line, size = line + lines, max(size - 31, 0)
        size += len(stored)
    return bytes(steps)


def _stored(item: Name | bytes) -> bytes:
    if isinstance(item, str):
        return _number(len(item) << 1) + item.encode("latin-1") + b"\0"
    return _number(item << 1 | 1) if isinstance(item, int) else item


def _number(number: int) -> bytes:
    shifts = range(0, max(number.bit_length(), 1), 7)
    return _continued([number >> shift & 127 for shift in reversed(shifts)])


def _continued(digits: list[int]) -> bytes:
    return bytes([*(digit | 128 for digit in digits[:-1]), digits[-1]])
