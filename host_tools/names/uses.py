"""How a module's bytecode uses its names."""

from collections import Counter
from typing import NamedTuple

from host_tools import mpy
from host_tools.syntax import per_module


class Uses(NamedTuple):
    in_code: Counter[object]  # how often each stands for a variable, attribute, module or function
    signatures: list[set[str]]  # the arguments of each function


@per_module
def uses_in(module: bytes) -> Uses:
    functions = list(mpy.taken_apart(module).top.walk())
    in_code = Counter[object](function.names[0] for function in functions)
    in_code.update(
        each.operand
        for function in functions
        for each in function.instructions
        if each.opcode in mpy.WITH_A_NAME and each.opcode != mpy.LOAD_STRING  # as of a keyword
    )
    return Uses(in_code, [{n for n in each.names[1:] if isinstance(n, str)} for each in functions])
