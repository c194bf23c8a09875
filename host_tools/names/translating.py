"""Puts a build's aliases into code that is written in the source's names, and runs beside it."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from host_tools.names.choosing import members
from host_tools.names.kept import BY_STRING, PUBLIC_MODULES, Function, callee
from host_tools.names.modules import with_aliases
from host_tools.names.table import Names

_MARK = b"# firmware names"
_IMPORT_AND_PATH = re.compile(r"__import__\('(\w+)([\w.]+)'\)([\w.]+)")

Edit = tuple[int, int, int, str]  # a line, the bytes of it to replace, and what replaces them


@lru_cache(maxsize=1024)
def translated(source: str, names: Names) -> str:
    """Translate modules, attributes, keywords, imports, and the names given to `getattr`.

    So are the words of any string on a line that ends in `# firmware names`. The members of the
    code's own classes, and of modules that are not the firmware's, stay. A constant that the build
    left out becomes its number. No line moves.
    """
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # The unit will say what is wrong.
        return source
    return _Translation([tree], names).apply(source, tree)


def translated_together(sources: dict[str, str], names: Names) -> dict[str, str]:
    """Translate modules that use each other's classes."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    translation = _Translation(list(trees.values()), names)
    return {path: translation.apply(sources[path], tree) for path, tree in trees.items()}


class _Translation:
    def __init__(self, trees: list[ast.Module], names: Names) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._names = names
        # `__import__` gives a public module with the packages around it, as at a unit's REPL.
        calls = {ast.unparse(node) for node in nodes if isinstance(node, ast.Call)}
        whole = {module for module in PUBLIC_MODULES if f"__import__({module!r})" in calls}
        self._modules = {m: alias for m, alias in names.short_modules.items() if m not in whole}
        self._packages = {module.partition(".")[0] for module in names.modules}
        self._own_members = set[str]().union(*map(members, classes))
        self._own_callees = {n.name for n in nodes if isinstance(n, Function | ast.ClassDef)}
        self._own_callees |= {"dict", "format"}  # whose keywords are text
        self._foreign = {name for node in nodes for name in self._foreign_imports(node)}

    def apply(self, source: str, tree: ast.Module) -> str:
        lines = source.encode().splitlines(keepends=True)  # since `ast` counts in bytes
        edits = {edit for node in ast.walk(tree) for edit in self._edits(node, lines)}
        for line, start, end, text in sorted(edits, reverse=True):
            lines[line - 1] = lines[line - 1][:start] + text.encode() + lines[line - 1][end:]
        return with_aliases(b"".join(lines).decode(), self._modules)

    def _edits(self, node: ast.AST, lines: list[bytes]) -> Iterator[Edit]:
        aliases, numbers = self._names.aliases, self._names.numbers
        match node:
            case ast.Attribute(end_lineno=int(line), end_col_offset=int(end)) if self._leads_in(
                node
            ):
                yield line, end - len(node.attr) - 1, end, ""
            case ast.Attribute(owner, name, end_lineno=int(line), end_col_offset=int(end)):
                is_read = isinstance(node.ctx, ast.Load)
                if name in aliases and self._is_theirs(owner, name):
                    yield line, end - len(name), end, aliases[name]
                elif name in numbers and is_read and self._is_theirs(owner, name):
                    yield _at_start(node, "", "(")
                    yield line, end - len(name) - 1, end, f", {numbers[name]})[1]"
            case ast.ImportFrom(str(module), level=0) if self._is_firmware(module):
                yield from self._in_import(node)
            case ast.Call(args=[owner, ast.Constant(str(name)) as string, *_]) if (
                callee(node) in BY_STRING
            ):
                if self._is_theirs(owner, name):
                    yield from self._in_string(string, lines)
                    yield from self._number_by_string(node, string)
            case ast.Call(function) if not (
                callee(node) in self._own_callees or self._is_foreign(function)
            ):
                for keyword in node.keywords:
                    if keyword.arg and keyword.arg in aliases:
                        yield _at_start(keyword, keyword.arg, aliases[keyword.arg])
            case ast.Constant(str()) if lines[node.lineno - 1].rstrip().endswith(_MARK):
                yield from self._in_string(node, lines)

    def _in_import(self, node: ast.ImportFrom) -> Iterator[Edit]:
        aliases, numbers = self._names.aliases, self._names.numbers
        line, end = node.end_lineno or 0, node.end_col_offset or 0
        for each in node.names:
            if each.name in aliases or each.name in numbers:
                stand_in = aliases.get(each.name, "__dict__")  # which every module has
                yield _at_start(each, each.name, stand_in + f" as {each.name}" * (not each.asname))
            if each.name in numbers:
                yield line, end, end, f"; {each.asname or each.name} = {numbers[each.name]}"

    def _number_by_string(self, call: ast.Call, string: ast.Constant) -> Iterator[Edit]:
        number = self._names.numbers.get(str(string.value))
        if number is not None and callee(call) in ("getattr", "hasattr"):
            yield string.lineno, string.col_offset, string.end_col_offset or 0, "'__dict__'"
            if callee(call) == "getattr":
                line, end = call.end_lineno or 0, call.end_col_offset or 0
                yield from (_at_start(call, "", "("), (line, end, end, f", {number})[1]"))

    def _leads_in(self, node: ast.Attribute) -> bool:
        """Know the `.b` and `.c` of `__import__("a.b.c").b.c`. An alias is in no package."""
        found = _IMPORT_AND_PATH.fullmatch(ast.unparse(node))
        if not found or found[1] + found[2] not in self._modules:
            return False
        return f"{found[2]}.".startswith(f"{found[3]}.")

    def _in_string(self, string: ast.Constant, lines: list[bytes]) -> Iterator[Edit]:
        line = lines[string.lineno - 1]
        end = string.end_col_offset if string.end_lineno == string.lineno else None
        for word in re.compile(rb"\w+").finditer(line, string.col_offset, end or len(line)):
            if alias := self._names.aliases.get(word[0].decode()):
                yield string.lineno, *word.span(), alias

    def _is_theirs(self, owner: ast.expr, name: str) -> bool:
        return name not in self._own_members and not self._is_foreign(owner)

    def _is_firmware(self, module: str) -> bool:
        return module.partition(".")[0] in self._packages

    def _is_foreign(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name in self._foreign
            case ast.Attribute(owner):
                return self._is_foreign(owner)
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(module)), *_]):
                return not self._is_firmware(module)
        return False

    def _foreign_imports(self, node: ast.AST) -> list[str]:
        match node:
            case ast.Import(imported):
                return [a.asname or a.name for a in imported if not self._is_firmware(a.name)]
            case ast.ImportFrom(module, imported) if not self._is_firmware(module or ""):
                return [each.asname or each.name for each in imported]
        return []


def _at_start(node: ast.alias | ast.keyword | ast.expr, name: str, text: str) -> Edit:
    return node.lineno, node.col_offset, node.col_offset + len(name), text
