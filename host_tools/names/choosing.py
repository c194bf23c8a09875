"""Gives each of a program's own names one alias, which it shares with names that it never meets.

A unit keeps every name that it has ever loaded, even after its module is dropped. Names meet if one
module has both, or one family of classes. The first makes an alias in a traceback mean one name.
The second lets `hasattr` ask any screen for another screen's attribute. A name that is only ever an
argument's meets just the other arguments of its functions. A constant that no code reads gets none.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, count
from typing import NamedTuple, TypeGuard
from zlib import crc32

from host_tools.folding import module_name, numbers_in
from host_tools.linking import choose_joints, globals_of
from host_tools.mpy import names_in
from host_tools.names.kept import Function, kept_names
from host_tools.names.pack import imported_by_real_name
from host_tools.names.table import Names
from host_tools.names.uses import uses_in
from host_tools.syntax import nodes_in, per_module


class _Class(NamedTuple):
    name: str
    bases: list[str]
    members: set[str]


class _Facts(NamedTuple):
    classes: list[_Class]
    other_names: list[tuple[str, str]]
    bound: set[str]
    set_outside: set[str]  # attributes that are set on anything but `self`
    strings: set[object]


def choose_names(
    sources: Mapping[str, str], compiled: Mapping[str, bytes], short_modules: Mapping[str, str]
) -> Names:
    """Take each module's source and bytecode by its path. Raise SyntaxError."""
    facts = [_facts(source) for source in sources.values()]
    tables = {module_name(path): set(names_in(module)) for path, module in compiled.items()}
    spelled = set().union(*tables.values())
    classes = [owner for each in facts for owner in each.classes]
    families = _families(classes, [pair for each in facts for pair in each.other_names])
    set_outside = {name for each in facts for name in each.set_outside}
    own = spelled & set().union(*families, *(each.bound for each in facts))
    own = {name for name in own if not name.endswith("__")} - kept_names(sources, short_modules)
    numbers = _unread_numbers(sources, compiled, own)
    own -= numbers.keys()
    uses = [uses_in(module) for module in compiled.values()]
    arguments = own - {name for each in uses for name in each.in_code}
    scopes = [{owner.name for owner in classes}, *tables.values()]
    # What is set from outside may land on any object.
    scopes += [family | set_outside for family in families]
    by_name = {module_name(path): module for path, module in compiled.items()}
    strings = {string for each in facts for string in each.strings}
    lasting = _lasting(short_modules, strings | imported_by_real_name(sources.get("main.py", "")))
    joints = choose_joints(by_name, short_modules, lasting)
    scopes += [set().union(*(globals_of(by_name[name]) for name in joint)) for joint in joints]
    # No attribute is looked up among the modules, so one alias may serve for both.
    aliases = _coloured(
        [scope & own - arguments for scope in scopes], spelled - own - {*short_modules.values()}
    )
    aliases |= _packed(arguments, [signature for each in uses for signature in each.signatures])
    in_each = {module: sorted(table & own) for module, table in tables.items()}
    return Names(aliases, in_each, short_modules, joints, numbers)


def members(owner: ast.ClassDef) -> set[str]:
    """Return the methods and attributes that a class itself defines or declares."""
    names = {node.attr for node in _set_on_self(owner)}
    return names.union(*map(_bound, _outside_functions(owner)))


@per_module
def _facts(source: str) -> _Facts:
    nodes = nodes_in(source)
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    inside = {node for owner in classes for node in _set_on_self(owner)}
    return _Facts(
        classes=[_Class(owner.name, _words(owner.bases), members(owner)) for owner in classes],
        other_names=[pair for node in nodes for pair in _other_names(node)],
        bound={name for node in nodes for name in _bound(node)},
        set_outside={node.attr for node in nodes if _is_stored(node) and node not in inside},
        strings={node.value for node in nodes if isinstance(node, ast.Constant)},
    )


def _unread_numbers(
    sources: Mapping[str, str], compiled: Mapping[str, bytes], own: Set[str]
) -> dict[str, int]:
    """Return the constants whose names stand only where they are defined, always as one number."""
    values = defaultdict[str, set[int | None]](set)
    for path, module in compiled.items():
        numbers, uses = numbers_in(sources[path]), uses_in(module)
        for name in own & {*names_in(module)}:
            is_argument = any(name in each for each in uses.signatures)
            is_unread = name in numbers and uses.in_code[name] == 1 and not is_argument
            values[name].add(numbers[name] if is_unread else None)
    alone = {name: each.pop() for name, each in sorted(values.items()) if len(each) == 1}
    return {name: value for name, value in alone.items() if value is not None}


def _packed(arguments: Set[str], signatures: list[set[str]]) -> dict[str, str]:
    """Use few aliases, since a module has a row for each. A leading 0 sets them apart."""
    aliases: dict[str, str] = {}
    for name in sorted(arguments):
        taken = {aliases.get(other) for each in signatures if name in each for other in each}
        aliases[name] = next(a for number in count() if (a := f"_0{number}_") not in taken)
    return aliases


def _lasting(short_modules: Mapping[str, str], named: Set[object]) -> set[str]:
    """Return the modules that no `Part` can drop. An alias with letters is under a star."""
    return {
        name
        for name, alias in short_modules.items()
        if alias[0] == "_" and not {name, alias} & named
    }


def _coloured(scopes: list[set[str]], reserved: set[str]) -> dict[str, str]:
    neighbours = defaultdict[str, set[str]](set)
    for scope in scopes:
        for name in scope:
            neighbours[name] |= scope
    # Constants come last: a module of hundreds, folded and never loaded, must not spread the rest.
    order = sorted(neighbours, key=lambda name: (name.isupper(), -len(neighbours[name]), name))
    needed = max((sum(not name.isupper() for name in scope) for scope in scopes), default=0)
    aliases: dict[str, str] = {}
    for name in order:
        taken = {aliases.get(other) for other in neighbours[name]}
        # Spread out, so that asking the wrong object for an attribute seldom finds another.
        first = crc32(name.encode()) % max(needed, 1)
        candidates = (f"_{number}_" for number in chain(range(first, needed), count()))
        aliases[name] = next(a for a in candidates if a not in taken and a not in reserved)
    return dict(sorted(aliases.items()))


def _families(classes: list[_Class], other_names: list[tuple[str, str]]) -> list[set[str]]:
    """Return the members of each group of classes that inheritance joins."""
    kin = {owner.name: {owner.name} for owner in classes}
    links = [(owner.name, base) for owner in classes for base in owner.bases]
    other_names = [pair for pair in other_names if pair[1] in kin]
    kin = {name: {name} for name, _ in other_names} | kin
    for name, other in links + other_names:
        joined = kin[name].union(kin.get(other, ()))
        kin |= dict.fromkeys(joined, joined)
    families = defaultdict[str, set[str]](set)
    for owner in classes:
        families[min(kin[owner.name])] |= owner.members
    return list(families.values())


def _other_names(node: ast.AST) -> list[tuple[str, str]]:
    """Return pairs of a new name and what it may stand for, as in `Base = Screen`."""
    match node:
        case ast.alias(name, str(new)):
            return [(new, name)]
        case ast.Assign([ast.Name(new)], ast.Name() | ast.Attribute() | ast.IfExp() as value):
            return [(new, name) for name in _words([value])]
    return []


def _words(expressions: Iterable[ast.expr]) -> list[str]:
    nodes = (node for expression in expressions for node in ast.walk(expression))
    return [getattr(node, "attr", None) or getattr(node, "id", "") for node in nodes]


def _bound(node: ast.AST) -> list[str]:
    match node:
        case (
            ast.FunctionDef(name=name)
            | ast.AsyncFunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Name(id=name, ctx=ast.Store())
            | ast.arg(arg=name)
            | ast.alias(asname=str(name))
        ):
            return [name]
    return []


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Function):
            yield from _outside_functions(child)


def _is_stored(node: ast.AST) -> TypeGuard[ast.Attribute]:
    return isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)


def _set_on_self(owner: ast.ClassDef) -> list[ast.Attribute]:
    return [n for n in ast.walk(owner) if _is_stored(n) and getattr(n.value, "id", "") == "self"]
