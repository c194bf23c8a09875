"""Lets the compiler fold constants that come from other modules.

MicroPython folds a `const` only in the module that defines it. One that is imported takes a place
in the importer's globals for as long as that is loaded, and a lookup at every use. But the parser
also folds a `const` that stands in dead code, so such a copy can take the place of the import.
The module that defines a constant keeps it here, as does one that others may read it from.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from host_tools.syntax import nodes_in, parse, per_module

Edit = tuple[int, int, str]  # a statement's first and last line, and the one line for them
Numbers = dict[str, int]


class _Facts(NamedTuple):
    bound_once: set[str]
    numbers: Numbers
    looked_up: set[object]  # attributes, and strings for `getattr`
    imports: list[tuple[str, str]]  # the module, which is empty in `from . import`, and the name


def folding_edits(sources: Mapping[str, str]) -> dict[str, list[Edit]]:
    """Take each module's source by its path, and return how to change it. Raise SyntaxError."""
    facts = {path: _facts(source) for path, source in sources.items()}
    numbers = {module_name(path): each.numbers for path, each in facts.items()}
    looked_up = set[object]().union(*(each.looked_up for each in facts.values()))
    imported = defaultdict[str, set[str]](set)
    for each in facts.values():
        for module, name in each.imports:
            imported[module].add(name)
    edits = {}
    for path, own in facts.items():
        taken = {name for module in _spellings(path) for name in imported[module]}
        # A folded name is no global, and stands for its number all through the module.
        foldable = set() if "*" in taken else own.bound_once - taken - looked_up
        offered = tuple((m, n, numbers[m][n]) for m, n in own.imports if n in numbers.get(m, ()))
        edits[path] = list(_edits_of(sources[path], frozenset(foldable), offered))
    return edits


def edited(source: str, edits: Iterable[Edit]) -> str:
    """No line moves, so tracebacks stay right."""
    lines = source.split("\n")
    for first, last, text in edits:
        lines[first - 1 : last] = [text] + [""] * (last - first)
    return "\n".join(lines)


def numbers_in(source: str) -> Numbers:
    """Return the public constants that a module defines as plain numbers."""
    return _facts(source).numbers


@per_module
def _facts(source: str) -> _Facts:
    nodes = nodes_in(source)
    once = _bound_once(nodes)
    looked_up: set[object] = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    looked_up.update(node.value for node in nodes if isinstance(node, ast.Constant))
    froms = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    imports = [(node.module or "", alias.name) for node in froms for alias in node.names]
    return _Facts(once, _numbers(parse(source), once), looked_up, imports)


def _spellings(path: str) -> list[str]:
    """An import may be relative, or name a package for its `__init__`."""
    parts = module_name(path).removesuffix(".__init__").split(".")
    endings = [".".join(parts[first:]) for first in range(len(parts))]
    return [*endings, ""] if path.endswith("__init__.py") else endings


@per_module
def _edits_of(
    source: str, foldable: frozenset[str], offered: tuple[tuple[str, str, int], ...]
) -> list[Edit]:
    """Take the module, name and value of each number that the source imports."""
    numbers = defaultdict[str, Numbers](dict)
    for module, name, value in offered:
        numbers[module][name] = value
    return list(_edits(source, foldable, numbers))


def _edits(source: str, foldable: Set[str], numbers: dict[str, Numbers]) -> Iterator[Edit]:
    tree = parse(source)
    statements = _on_their_own_lines(tree)
    if ast.get_docstring(tree) is None or tree.body[0] not in statements:
        return  # The copies take the docstring's place.
    copies: Numbers = {}
    for node in statements:
        match node:
            case ast.ImportFrom(module="micropython", names=[ast.alias(name="const", asname=None)]):
                if "const" in foldable and not _calls_const(nodes_in(source)):
                    yield _edit(node, "")
            case ast.ImportFrom(module=str(module), level=0) if module in numbers:
                known = foldable & numbers[module].keys()
                folded = [alias for alias in node.names if not alias.asname and alias.name in known]
                copies |= {alias.name: numbers[module][alias.name] for alias in folded}
                left = ", ".join(ast.unparse(alias) for alias in node.names if alias not in folded)
                if folded:
                    yield _edit(node, left and f"from {module} import {left}")
            case ast.Assign() if ast.unparse(node) == "TYPE_CHECKING = const(False)":
                if "TYPE_CHECKING" in foldable:
                    copies["TYPE_CHECKING"] = False
                    yield _edit(node, "")
    if copies:
        dead_code = "; ".join(f"{name} = const({value})" for name, value in copies.items())
        yield _edit(tree.body[0], "if 0: " + dead_code)


def _edit(node: ast.stmt, text: str) -> Edit:
    return node.lineno, node.end_lineno or node.lineno, text


def module_name(path: str) -> str:
    return path.rpartition(".")[0].replace("/", ".")


def _on_their_own_lines(tree: ast.Module) -> list[ast.stmt]:
    uses = Counter(line for node in tree.body for line in {node.lineno, node.end_lineno})
    return [node for node in tree.body if uses[node.lineno] == uses[node.end_lineno] == 1]


def _numbers(tree: ast.Module, once: set[str]) -> Numbers:
    numbers = {}
    for name, value in _constants(tree.body):
        match value:
            case ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
                if name in once and not name.startswith("_"):
                    numbers[name] = ast.literal_eval(value)
    return numbers


def _constants(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                yield name, value


def _calls_const(nodes: list[ast.AST]) -> bool:
    """Say whether `const` stands anywhere that the compiler leaves it to be looked up."""
    uses = sum(isinstance(node, ast.Name) and node.id == "const" for node in nodes)
    return uses > len(list(_constants(nodes)))


def _bound_once(nodes: list[ast.AST]) -> set[str]:
    bindings: Counter[str] = Counter()
    for node in nodes:
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store() | ast.Del())
                | ast.alias(asname=str(name))
                | ast.alias(name=name)
                | ast.arg(arg=name)
                | ast.keyword(arg=str(name))
                | ast.ExceptHandler(name=str(name))
                | ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                bindings[name] += 1
    return {name for name, times in bindings.items() if times == 1}
