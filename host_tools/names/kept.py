"""Finds the names that a unit must have as they are written."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from host_tools.folding import module_name
from host_tools.game_table import TABLE_FILE
from host_tools.syntax import nodes_in, parse, per_module

# What people and programs use at a unit's REPL. A function or class here keeps the names of its
# arguments too, as does all that the table of games imports.
PUBLIC = {
    *("PROFILE", "VERSION", "unit_name", "self_test"),
    *("App", "App.step", "ui", "screen", "Screen", "Shell.read"),
    *("GAMES", "TILES", "find_game", "id", "name", "rules_hash"),
}
PUBLIC_MODULES = ("holdfast.app", "holdfast.console", "holdfast.rules.games", "holdfast.version")
WORDS_FILE = Path(__file__).with_name("micropython.txt")
BY_STRING = ("getattr", "setattr", "hasattr", "delattr")

# Their objects come from other modules too.
_ALWAYS_AT_HAND = ("builtins", "io", "mpy_shed", "types", "collections", "array", "os", "sys")
_WORD = re.compile(r"[A-Za-z_]\w*")
_FORMAT_FIELD = re.compile(r"(?<=\{)[\w.]+|(?<=%\()\w+")

Function = ast.FunctionDef | ast.AsyncFunctionDef


class _Signature(NamedTuple):
    called: str  # `f`, `Class.method`, or `Class`
    name: str
    arguments: list[str]
    gathers_keywords: bool

    @property
    def callees(self) -> set[str]:
        return {self.called.rpartition(".")[2], self.name}


class _Facts(NamedTuple):
    micropython_words: set[str]
    in_strings: set[str]
    starred: set[str]  # the modules of `from module import *`
    imported: set[str]
    bases: list[tuple[str, list[str]]]  # of each class
    functions: list[_Signature]
    keywords: set[tuple[str, str | None]]  # a callee and a keyword, or None for `**`
    pieces: set[str]  # of names that are put together
    spelled: set[str]


@cache
def _words_by_module() -> dict[str, list[str]]:
    lines = map(str.split, WORDS_FILE.read_text("utf-8").splitlines()[1:])
    return {words[0]: words for words in lines}


def _micropython_words(nodes: list[ast.AST]) -> set[str]:
    """The type of `x` in `x.read` is unknown, so `read` stays if any module in use has one."""
    used = {*_ALWAYS_AT_HAND}
    for node in nodes:
        match node:
            case ast.Import(names):
                used.update(each.name for each in names)
            case ast.ImportFrom(str(module)) | ast.Constant(str(module)):  # as for `__import__`
                used.add(module)
    modules = {name.partition(".")[0].lstrip("_") for name in used}
    modules |= {name.removeprefix("u") for name in modules}  # as in `ujson`
    return words_of(modules)


def words_of(modules: Iterable[str]) -> set[str]:
    """Return what MicroPython's own modules, and all in them, are called."""
    return {word for module in modules for word in _words_by_module().get(module, ())}


def kept_names(sources: Mapping[str, str], short_modules: Mapping[str, str]) -> set[str]:
    """Take each module by its path."""
    facts = [_facts(source) for source in sources.values()]
    functions = [function for each in facts for function in each.functions]
    public = PUBLIC | _facts(sources.get(TABLE_FILE, "")).imported
    built_in = {word for each in facts for word in each.micropython_words}
    kept = {name.rpartition(".")[2] for name in public} | built_in
    named = {module_name(path) for path in sources} - short_modules.keys() | {*PUBLIC_MODULES}
    kept.update(part for module in named for part in module.split("."))
    kept.update(word for each in facts for word in each.in_strings)
    for function in functions:
        if function.called in public:
            kept.update(function.arguments)
    starred = tuple(module for each in facts for module in each.starred)
    for path, source in sources.items():
        # main.py goes onto a unit as text, and `import *` passes over `_0`.
        if path == "main.py" or module_name(path).endswith(starred):
            kept.update(_WORD.findall(ast.unparse(parse(source))))
    kept.update(_named_classes([pair for each in facts for pair in each.bases], public))
    keywords = {pair for each in facts for pair in each.keywords}
    kept.update(_open_keywords(keywords, functions, built_in))
    pieces = {piece for each in facts for piece in each.pieces}
    spelled = {name for each in facts for name in each.spelled}
    return kept | {name for piece in pieces for name in spelled if piece in name}


def callee(call: ast.Call) -> str:
    """Return `f` for both `f()` and `x.f()`."""
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


@per_module
def _facts(source: str) -> _Facts:
    nodes = list(_running(parse(source)))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    froms = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    functions = list(_functions(nodes_in(source)))
    spelled = {getattr(node, "attr", None) or getattr(node, "id", "") for node in nodes}
    return _Facts(
        micropython_words=_micropython_words(nodes),
        in_strings={word for node in nodes for word in _names_in_string(node)},
        starred={node.module for node in froms if node.module and node.names[0].name == "*"},
        imported={node.name for node in nodes if isinstance(node, ast.alias)},
        bases=[(owner.name, [ast.unparse(base) for base in owner.bases]) for owner in classes],
        functions=functions,
        keywords={(callee(call), keyword.arg) for call in calls for keyword in call.keywords},
        pieces=_pieces(calls),
        spelled=spelled | {function.name for function in functions},
    )


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but without docstrings, annotations and what only mypy reads."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.If(ast.Name("TYPE_CHECKING")):
            children: Iterable[ast.AST] = node.orelse
        case _:
            types = getattr(node, "annotation", None), getattr(node, "returns", None)
            children = (child for child in ast.iter_child_nodes(node) if child not in types)
    yield node
    for child in children:
        yield from _running(child)


def _names_in_string(node: ast.AST) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            is_names = all(map(str.isidentifier, re.split(r"[\s,]+", text.strip())))
            return _WORD.findall(text if is_names else " ".join(_FORMAT_FIELD.findall(text)))
    return []


def _named_classes(classes: list[tuple[str, list[str]]], public: set[str]) -> set[str]:
    """A class keeps its `__name__` if it descends from a public one, or from an exception."""
    own = {name for name, _ in classes}
    bases = [(name, base) for name, its_bases in classes for base in its_bases]
    named = own & public | {name for name, base in bases if base.rpartition(".")[2] not in own}
    while heirs := {name for name, base in bases if base.rpartition(".")[2] in named} - named:
        named |= heirs
    return named


def _functions(nodes: list[ast.AST]) -> Iterator[_Signature]:
    owners = {n: owner for owner in nodes if isinstance(owner, ast.ClassDef) for n in owner.body}
    for node in nodes:
        if isinstance(node, Function):
            prefix = f"{owners[node].name}." if node in owners else ""
            called = (prefix + node.name).removesuffix(".__init__")
            arguments = [argument.arg for argument in node.args.args + node.args.kwonlyargs]
            yield _Signature(called, node.name, arguments, bool(node.args.kwarg))


def _open_keywords(
    keywords: set[tuple[str, str | None]], functions: list[_Signature], built_in: set[str]
) -> Iterator[str]:
    """Yield the keywords that may end up as a dict's keys, or come from one."""
    unpacked_into = {name for name, keyword in keywords if not keyword}
    for function in functions:
        if unpacked_into & function.callees:
            yield from function.arguments
    gatherers = {name for each in functions if each.gathers_keywords for name in each.callees}
    ours = {name for each in functions for name in each.callees} - gatherers - built_in
    yield from (keyword for name, keyword in keywords if keyword and name not in ours)


def _pieces(calls: list[ast.Call]) -> set[str]:
    """Return the `on_` of the likes of `getattr(x, "on_" + kind)`."""
    return {
        piece
        for call in calls
        if callee(call) in BY_STRING and call.args[1:]
        if not isinstance(call.args[1], ast.Constant)
        for node in ast.walk(call.args[1])
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for piece in _WORD.findall(node.value.replace("%s", " "))
    }
