"""Finds the names that compiled firmware can do without.

A unit keeps every name that it has ever loaded, even after its module is dropped. Positional
arguments need no name, and private attributes of unrelated classes can share a few short ones.
Functions keep theirs, so tracebacks read as the source does.
"""

import ast
import builtins
from collections.abc import Iterable, Iterator
from itertools import count


def short_names(sources: Iterable[str]) -> dict[str, str]:
    """Return what to call each name that can be shortened or dropped."""
    trees = [ast.parse(source) for source in sources]
    return dict.fromkeys(_unused_arguments(trees), "") | _shared_attributes(trees)


def _shared_attributes(trees: list[ast.Module]) -> dict[str, str]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    # Only a name that is never written any other way than `self._name` within a class is safe.
    own = {id(node) for owner in classes for node in _own_attributes(owner)}
    unsafe = {word for node in nodes if id(node) not in own for word in _words(node)}

    def with_bases(owner: ast.ClassDef, seen: tuple[ast.ClassDef, ...] = ()) -> set[str]:
        bases = {ast.unparse(base).rpartition(".")[2] for base in owner.bases}
        parents = [other for other in classes if other.name in bases and other not in seen]
        names = {node.attr for node in _own_attributes(owner)}
        return names.union(*(with_bases(parent, (*seen, owner)) for parent in parents))

    objects = [with_bases(owner) - unsafe for owner in classes]
    aliases: dict[str, str] = {}
    for name in sorted(set().union(*objects)):
        taken = {aliases.get(other) for names in objects if name in names for other in names}
        aliases[name] = next(f"_{n}" for n in count() if f"_{n}" not in taken | unsafe)
    return aliases


def _own_attributes(owner: ast.ClassDef) -> Iterator[ast.Attribute]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                if name.startswith("_") and not name.startswith("__"):
                    yield node


def _words(node: ast.AST) -> Iterator[str]:
    """Yield the names and strings that a node itself spells out."""
    for _, value in ast.iter_fields(node):
        for word in value if isinstance(value, list) else [value]:
            if isinstance(word, str):
                yield from (
                    word.split(".") if isinstance(node, ast.alias | ast.ImportFrom) else [word]
                )


def _unused_arguments(trees: list[ast.Module]) -> set[str]:
    arguments: set[str] = set()
    needed = set(dir(builtins))
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.keyword) and node.arg is None:
            return set()  # f(**options) could name any of them
        if isinstance(node, ast.arg):
            arguments.add(node.arg)
        elif not isinstance(node, ast.Name):  # within a function, a local needs no name
            needed.update(_words(node))
        if isinstance(node, ast.Module | ast.ClassDef):
            needed.update(_names_outside_functions(node))
    return arguments - needed


def _names_outside_functions(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name):
            yield child.id
        elif not isinstance(child, ast.FunctionDef):
            yield from _names_outside_functions(child)
