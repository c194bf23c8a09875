"""Turn firmware/ and a board profile into the files that go onto a unit."""

import hashlib
import json
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mpy_cross

from host_tools.art import art_to_source
from host_tools.catalogue import ENGLISH, key_numbers, numbered, packed, pages_in, read_catalogue
from host_tools.errors import BuildError as BuildError
from host_tools.firmware import make_importable
from host_tools.folding import edited, folding_edits, module_name
from host_tools.game_table import TABLE_FILE, read_source, run_table, table_source
from host_tools.linking import linked
from host_tools.mpy import names_in
from host_tools.names.choosing import choose_names
from host_tools.names.modules import PACKAGE, module_aliases, with_aliases
from host_tools.names.pack import with_pack
from host_tools.names.table import NAMES_FILE, Names, read_names
from host_tools.pages import plain_pages, refuse_stray_pages
from host_tools.paths import FIRMWARE_DIR, cache_dir
from host_tools.profile import Profile
from host_tools.solver.tiles import Tile, Tiles
from host_tools.syntax import forget_trees, per_module
from host_tools.text_files import is_hidden

_SUFFIX_ON_UNIT = {".py": ".mpy", ".art": ".mpy", ".txt": ".txt"}
_MAIN = "main.py"  # A unit never starts main.mpy, so this one stays source.
_BOARD = "board.mpy"
_PAGES = "holdfast/pages/"
_CATALOGUES = "holdfast/text/"
_CLASS_LABELS = re.compile("__module__|__qualname__")
_art_to_source = cache(art_to_source)


def build_files(
    profile: Profile, firmware_dir: Path = FIRMWARE_DIR, *, short_names: bool = True
) -> dict[str, bytes]:
    """Return every file of a unit, by its path there (no leading slash), in sorted order."""
    return with_profile(common_files(firmware_dir, short_names=short_names), profile)


def with_profile(common: dict[str, bytes], profile: Profile) -> dict[str, bytes]:
    board = compile_module(f"PROFILE = {profile.normalized()!r}\n", "board.py")
    return dict(sorted((common | {_BOARD: board}).items()))


def common_files(firmware_dir: Path, *, short_names: bool = True) -> dict[str, bytes]:
    """Return the files that are the same on every board."""
    sources = _find_sources(firmware_dir)
    dice_tiles = dice_games(firmware_dir)
    refuse_stray_pages(firmware_dir)
    texts = {name: _text(firmware_dir, name) for name in sources.values()}
    code = {built: name for built, name in sources.items() if built.endswith(".mpy")}
    files = {built: texts[name].encode() for built, name in sources.items() if built not in code}
    # A unit would take an empty file for one page.
    files = {built: content for built, content in files.items() if content or built == _MAIN}
    keys = key_numbers(read_catalogue(texts.get(ENGLISH, ""), ENGLISH))
    for built in [built for built in files if built.startswith(_CATALOGUES)]:
        source = files.pop(built).decode()
        catalogue = read_catalogue(source, sources[built])
        for name, pages in pages_in(source).items():
            path = f"{_PAGES}{Path(built).stem}-{name}.txt"
            files[path] = plain_pages(pages, sources[built], accents=True).encode()
        files[built.removesuffix("txt") + "bin"] = packed(catalogue, keys, sources[built])
    modules = _with_keys_numbered({name: texts[name] for name in [_MAIN, *code.values()]}, keys)
    inputs = _digest("*.py") + _digest("names/*.*") + _compiler_digest() + repr(modules).encode()
    edits = json.loads(_cached("studies", inputs, lambda: _study(modules)))
    ready = {name: edited(text, edits.get(name, ())) for name, text in modules.items()}
    short: dict[str, str] = {}
    if short_names:
        shortened = _cached("modules", inputs, lambda: _shorten_modules(modules, ready))
        short, modules, ready = json.loads(shortened)
    # main.py is compiled too, only so that its syntax errors show here and not on the unit.
    with ThreadPoolExecutor() as pool:
        labels = [short.get(module_name(name)) for name in ready]
        compiled = dict(
            zip(ready, pool.map(compile_module, ready.values(), ready, labels), strict=True)
        )
    if short_names and (
        names := _cached("names", inputs, lambda: _names(modules, compiled, short))
    ):
        files[NAMES_FILE] = names
    forget_trees()
    chosen = read_names(files.get(NAMES_FILE, b""))
    keep_labels = not short_names or any(_CLASS_LABELS.search(text) for text in texts.values())
    files |= _linked({built: compiled[name] for built, name in code.items()}, chosen, keep_labels)
    for game, tiles in dice_tiles.items():
        files[f"holdfast/games/express/{game}.bin"] = captain_table(tiles)
    return with_pack(files, short) if f"{PACKAGE}/__init__.mpy" in files else files


def compile_module(source: str, name: str, label: str | None = None) -> bytes:
    """Return bytecode. Errors call the source `name`, as do tracebacks if there is no `label`."""
    called = label or _label(name)
    inputs = _compiler_digest() + f"{called}\0{source}".encode()
    return _cached("bytecode", inputs, lambda: _run_compiler(source, name, called))


def dice_games(firmware_dir: Path = FIRMWARE_DIR) -> dict[str, Tiles]:
    """Return the tiles of each dice game in a firmware folder, as they are on disk now."""
    if not (firmware_dir / TABLE_FILE).is_file():
        return {}
    make_importable()
    rules = import_module("holdfast.rules.game")
    aims_late, reaches_all = rules.AIMS_LATE, rules.REACHES_ALL
    table: dict[str, Any] = {}
    run_table(firmware_dir, table)
    return {
        game.id: tuple(
            Tile(dice, rolls, burst, defense, bool(powers & aims_late), bool(powers & reaches_all))
            for dice, rolls, burst, defense, powers in game.tiles
        )
        for game in table["GAMES"]
        if game.family == "express"
    }


def captain_table(tiles: Tiles) -> bytes:
    """Return the table that the computer plays a dice game from."""

    def solve() -> bytes:
        from host_tools.solver.table import make_table  # A warm build does without NumPy.

        return make_table(tiles)

    return _cached("tables", _digest("solver/*.py") + repr(tiles).encode(), solve)


def _linked(compiled: dict[str, bytes], names: Names, keep_labels: bool) -> dict[str, bytes]:
    """Take and return bytecode by its path on a unit. A joint has that of its first module."""
    units = {path: [(module, 0)] for path, module in compiled.items()}
    for joint in names.joints:
        paths = {name.replace(".", "/") + ".mpy": lines for name, lines in joint.items()}
        members = [(units.pop(path)[0][0], lines) for path, lines in paths.items()]
        units[next(iter(paths))] = members
    aliases = {**names.aliases, **names.joint_aliases}

    def link(members: list[tuple[bytes, int]]) -> bytes:
        # Only its own aliases, so that a new name elsewhere does not link it again.
        own = {n: aliases[n] for module, _ in members for n in names_in(module) if n in aliases}
        unread = [n for module, _ in members for n in names_in(module) if n in names.numbers]
        inputs = _digest("mpy.py") + _digest("linking.py")
        inputs += repr((members, own, keep_labels, unread)).encode()
        return _cached("linked", inputs, partial(linked, members, own, keep_labels, unread))

    return {path: link(members) for path, members in units.items()}


def _with_keys_numbered(modules: dict[str, str], keys: dict[str, int]) -> dict[str, str]:
    def number() -> bytes:
        order = tuple(keys)
        return json.dumps([_numbered(text, name, order) for name, text in modules.items()]).encode()

    inputs = _digest("catalogue.py") + repr((modules, keys)).encode()
    return dict(zip(modules, json.loads(_cached("numbered", inputs, number)), strict=True))


@per_module
def _numbered(source: str, name: str, keys: tuple[str, ...]) -> str:
    return numbered(source, name, key_numbers(keys))


@per_module
def _with_aliases(source: str, aliases: tuple[tuple[str, str], ...], name: str) -> str:
    return with_aliases(source, dict(aliases), name)


def _shorten_modules(modules: dict[str, str], folded: dict[str, str]) -> bytes:
    """Return the modules' aliases, and both forms of the sources with them, as JSON."""
    try:
        aliases = module_aliases(modules)
    except SyntaxError:  # The compiler will say where.
        aliases = {}
    pairs = tuple(aliases.items())
    both = [
        {
            name: text if name == _MAIN else _with_aliases(text, pairs, name)
            for name, text in each.items()
        }
        for each in (modules, folded)
    ]
    return json.dumps([aliases, *both]).encode()


def _study(modules: dict[str, str]) -> bytes:
    """Return the folding edits as JSON."""
    try:
        return json.dumps(folding_edits(modules)).encode()
    except SyntaxError:  # The compiler will say where. What only it can parse is built as it is.
        return b"{}"


def _names(modules: dict[str, str], compiled: dict[str, bytes], short: dict[str, str]) -> bytes:
    """Return the file of aliases, or nothing if there are none."""
    try:
        names = choose_names(modules, compiled, short)
    except SyntaxError:
        return b""
    return names.to_file() if names.aliases or names.numbers or short else b""


def _find_sources(firmware_dir: Path) -> dict[str, str]:
    """Map each path on the unit to the path of its source within `firmware_dir`."""
    if not (firmware_dir / _MAIN).is_file():
        raise BuildError(f"{firmware_dir} has no {_MAIN}, so a unit would have nothing to start.")
    sources: dict[str, str] = {}
    for path in sorted(firmware_dir.rglob("*")):
        relative = path.relative_to(firmware_dir)
        suffix = _SUFFIX_ON_UNIT.get(path.suffix.lower())
        if is_hidden(relative) or not suffix or path.is_dir():
            continue
        if path.name == "__init__.py" and _is_only_a_docstring(path):
            continue  # A unit needs none, and would keep its names.
        name = relative.as_posix()
        built = relative.with_suffix(suffix).as_posix()
        # A unit looks for pages by a game's id, which is in lower case.
        target = _MAIN if name == _MAIN else built.lower() if suffix == ".txt" else built
        if target == _BOARD or target in sources:
            rival = sources.get(target, "the board profile")
            raise BuildError(f"{name}: {target} is already made from {rival}. Rename the file.")
        sources[target] = name
    return sources


def _is_only_a_docstring(path: Path) -> bool:
    return bool(re.fullmatch(rb'\s*("""[^"]*""")?\s*', path.read_bytes()))


def _text(firmware_dir: Path, name: str) -> str:
    if name == TABLE_FILE:
        return table_source(firmware_dir)
    text = read_source(firmware_dir, name)
    if name.lower().endswith(".txt"):
        return plain_pages(text, name) if name.startswith(_PAGES) else text
    try:
        return _art_to_source(text) if name.endswith(".art") else text
    except ValueError as error:
        raise BuildError.at(name, None, error) from error


def _label(name: str) -> str:
    """Return what tracebacks call a file: its module's name, which a unit keeps in RAM anyway."""
    return module_name(name) if "/" in name else name


def _run_compiler(source: str, name: str, label: str) -> bytes:
    pipe = subprocess.PIPE
    with TemporaryDirectory() as folder:
        # Not to standard output, where mpy-cross on Windows would put a 0D before every 0A.
        arguments = "-s", label, "-o", "out.mpy", "-"
        compiler = mpy_cross.run(*arguments, cwd=folder, stdin=pipe, stderr=pipe)
        _, complaint = compiler.communicate(source.encode())
        if compiler.returncode == 0:
            return Path(folder, "out.mpy").read_bytes()
    traceback = complaint.decode(errors="replace").strip()
    line = re.search(r", line \d+", traceback)
    cause = traceback.rpartition("\n")[2] or f"mpy-cross exited with {compiler.returncode}"
    raise BuildError(f"{name}{line[0] if line else ''}: {cause}")


@cache
def _compiler_digest() -> bytes:
    return hashlib.sha256(Path(mpy_cross.mpy_cross).read_bytes()).digest()


@cache
def _digest(pattern: str) -> bytes:
    """Return the hash of the host code that a cached result depends on."""
    sources = sorted(Path(__file__).parent.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def _cached(folder: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives for these inputs, from the disk if it has been made before."""
    entry = cache_dir() / folder / hashlib.sha256(inputs).hexdigest()
    with suppress(OSError):
        stored = entry.read_bytes()
        # An entry starts with its own hash, so that a damaged one never reaches a unit.
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    content = make()
    with suppress(OSError):  # Without a cache, building is only slower.
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(hashlib.sha256(content).digest() + content)
    return content
