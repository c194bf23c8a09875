"""The last step of a build: gives bytecode its aliases, and joins modules that go together.

A module costs about 100 bytes of tables, most of which others have too. Joined modules share those
tables and their globals. Each still runs its own top level, and its lines follow the last one's.
"""

import builtins
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from host_tools import mpy
from host_tools.mpy import Function, Instruction, Module, Name, put_together, taken_apart
from host_tools.syntax import per_module

# Each group and all that it imports is needed together, on every board that needs any of it.
LOADED_TOGETHER = (
    (
        *("holdfast.play.station", "holdfast.play.session", "holdfast.link.peer"),
        *("holdfast.match.terms", "holdfast.rules.game", "holdfast.games.registry"),
        *("holdfast.text.catalogue", "holdfast.ui.surface", "holdfast.ui.stages"),
        *("holdfast.ui.battery_watch", "holdfast.store.settings"),
    ),
    ("holdfast.ui.pixel.page", "holdfast.ui.pixel.dialogs"),
)
# Each of these is held by one `Part`, which names them all. Each follows what it imports.
DROPPED_TOGETHER = (
    ("holdfast.link.sync", "holdfast.play.linked"),
    (
        *("holdfast.rules.fleet", "holdfast.rules.battle"),
        *("holdfast.games.sea.history", "holdfast.games.sea.match", "holdfast.games.sea.chart"),
    ),
    ("holdfast.games.sea.pixel.grid", "holdfast.games.sea.pixel.layout"),
    ("holdfast.ui.stage", "holdfast.ui.match"),
    ("holdfast.rules.express", "holdfast.games.express.match"),
    (
        *("holdfast.link.neighbours", "holdfast.link.handshake", "holdfast.link.lobby"),
        "holdfast.play.meeting",
    ),
)
# What these import is loaded before the heap has grown, and so must not bring the rest along.
LOADED_EARLY = ("holdfast.app", "holdfast.start")

_FEW = 8  # modules, whose globals are quickly searched
_MODULE_ATTRIBUTE = 22  # `__module__`, as a name that is built in
_LABELLING = 4  # instructions, which set that and `__qualname__`
_OF_GLOBALS = (mpy.LOAD_NAME, mpy.LOAD_GLOBAL, mpy.STORE_GLOBAL, mpy.DELETE_GLOBAL)
_CHANGING = (mpy.STORE_GLOBAL, mpy.DELETE_GLOBAL, mpy.DELETE_NAME)

Joint = dict[str, int]  # each module, in the order run, and what is added to its line numbers
_Meanings = dict[Name | bytes, tuple[object, ...]]


def choose_joints(
    compiled: Mapping[str, bytes], aliases: Mapping[str, str], lasting: Collection[str]
) -> list[Joint]:
    """Take bytecode and aliases by dotted name, and the modules that are never dropped.

    A joint ends before a module that means something else by one of its globals.
    """
    real = {alias: name for name, alias in aliases.items()}

    def imported(names: Iterable[str]) -> list[str]:
        """Return these modules and all that they import, each after what it needs."""
        found: dict[str, None] = {}
        for name in filter(compiled.__contains__, names):
            if name not in needs:
                needs[name] = []  # in case of a circle
                needs[name] = imported(real.get(each, each) for each in _imports(compiled[name]))
            found |= dict.fromkeys([*needs[name], name])
        return list(found)

    needs: dict[str, list[str]] = {}
    rebound = set[Name | bytes]().union(*map(_set_from_outside, compiled.values()))
    placed = set(imported(LOADED_EARLY))
    runs: list[list[str]] = []
    groups = [[name for name in group if name in compiled] for group in DROPPED_TOGETHER]
    joinable = {*lasting, *(name for group in groups for name in group)}
    for group in [*map(imported, LOADED_TOGETHER), *groups]:
        runs.append([])
        shared: _Meanings = {}
        for name in [name for name in group if name not in placed]:
            placed.add(name)
            if name in joinable:
                own = _meanings_in(compiled[name])
                own = own | {key: (name, key, "changes") for key in rebound & own.keys()}
                if any(shared.get(key, meaning) != meaning for key, meaning in own.items()):
                    runs.append([])
                    shared = {}
                runs[-1].append(name)
                shared |= own
            elif set(needs[name]) & set(runs[-1]):  # or it and the joint might import each other
                runs.append([])
                shared = {}
    return [_with_lines(run, compiled) for run in runs if len(run) > 1]


def globals_of(module: bytes) -> set[str]:
    return {name for name in _meanings_in(module) if isinstance(name, str)}


def linked(
    members: Sequence[tuple[bytes, int]],
    aliases: Mapping[str, str],
    keep_labels: bool,
    unread: Collection[str] = (),
) -> bytes:
    """Take one module or a joint's, each with what to add to its lines. Leave out `unread` numbers.

    Without `keep_labels`, classes have no `__module__` and `__qualname__`.
    """
    modules = [taken_apart(module) for module, _ in members]
    calls = [*_copy_built_ins(modules)] if len(modules) > _FEW else []
    for number, (module, (_, lines)) in enumerate(zip(modules, members, strict=True)):
        _leave_out(module.top, unread)
        for function in module.top.walk():
            _edit(function, aliases, lines, keep_labels)
        calls += [
            Instruction(mpy.MAKE_FUNCTION, lines + 1, bytes([number])),
            Instruction(mpy.CALL_FUNCTION, lines + 1, b"\0"),
            Instruction(mpy.POP_TOP, lines + 1),
        ]
    first = modules[0]
    if len(modules) > 1:
        calls += [Instruction(mpy.LOAD_NONE, 1), Instruction(mpy.RETURN, 1)]
        first.top = Function(b"\0", first.top.names, b"", calls, [each.top for each in modules])
    return put_together(first)


def _copy_built_ins(modules: list[Module]) -> Iterator[Instruction]:
    """Else each use of one would first search a joint's many globals in vain."""
    meanings = {name: source for each in modules for name, source in _meanings(each).items()}
    code = [each for module in modules for f in module.top.walk() for each in f.instructions]
    for name in dict.fromkeys(each.operand for each in code if each.opcode == mpy.LOAD_GLOBAL):
        if not meanings[name] and (isinstance(name, int) or name in vars(builtins)):
            yield from (Instruction(mpy.LOAD_NAME, 1, name), Instruction(mpy.STORE_NAME, 1, name))


def _leave_out(top: Function, numbers: Collection[str]) -> None:
    """Each is loaded and stored by a statement of its own, which no jump passes over."""
    code = top.instructions
    stores = {at for at, each in enumerate(code) if each.opcode == mpy.STORE_NAME}
    stores = {at for at in stores if code[at].operand in numbers}
    top.instructions = [each for at, each in enumerate(code) if not {at, at + 1} & stores]


def _edit(function: Function, aliases: Mapping[str, str], lines: int, keep_labels: bool) -> None:
    def alias(name: Name) -> Name:
        return aliases.get(name, name) if isinstance(name, str) else name

    code = function.instructions
    is_class = (code[1].opcode, code[1].operand) == (mpy.STORE_NAME, _MODULE_ATTRIBUTE)
    function.names = [alias(name) for name in function.names]
    function.instructions = [
        Instruction(
            opcode, line + lines, operand if isinstance(operand, bytes) else alias(operand), extra
        )
        for opcode, line, operand, extra in code[_LABELLING * (is_class and not keep_labels) :]
    ]


@per_module
def _imports(module: bytes) -> list[str]:
    top = taken_apart(module).top.instructions
    return [str(each.operand) for each in top if each.opcode == mpy.IMPORT_NAME]


@per_module
def _set_from_outside(module: bytes) -> set[Name | bytes]:
    """Return the attributes that it sets on anything but `self`, which may be a module."""
    return {
        store.operand
        for function in taken_apart(module).top.walk()
        for owner, store in pairwise(function.instructions)
        if store.opcode == mpy.STORE_ATTR and owner.opcode != mpy.LOAD_FIRST_LOCAL
    }


@per_module
def _meanings_in(module: bytes) -> _Meanings:
    return _meanings(taken_apart(module))


def _meanings(module: Module) -> _Meanings:
    """Say of each global that a module uses where it comes from. A built-in has no source."""
    everywhere = [each for function in module.top.walk() for each in function.instructions]
    meanings: _Meanings = {each.operand: () for each in everywhere if each.opcode in _OF_GLOBALS}
    changing = {each.operand for each in everywhere if each.opcode in _CHANGING}
    for name, source in _stores(module):
        if meanings.get(name):
            changing.add(name)
        meanings[name] = source
    # An import takes a copy, which must not change with the original.
    return meanings | {name: (module.label, name, "changes") for name in changing}


def _stores(module: Module) -> Iterator[tuple[Name | bytes, tuple[object, ...]]]:
    home: object = None
    source: tuple[object, ...] = ()
    for opcode, _, name, _ in module.top.instructions:
        if opcode == mpy.STORE_NAME:
            yield name, source or (module.label, name)
        home = name if opcode == mpy.IMPORT_NAME else home
        source = {mpy.IMPORT_NAME: (home,), mpy.IMPORT_FROM: (home, name)}.get(opcode, ())


def _with_lines(run: list[str], compiled: Mapping[str, bytes]) -> Joint:
    lengths = [_last_line(compiled[name]) for name in run]
    return dict(zip(run, accumulate(lengths, initial=0), strict=False))


@per_module
def _last_line(module: bytes) -> int:
    return max(function.instructions[-1].line for function in taken_apart(module).top.walk())
