"""Reads the firmware's table of games, and refuses a row that a unit has no room for."""

import ast
import re
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

from host_tools.catalogue import english
from host_tools.errors import BuildError
from host_tools.font import PLAIN_PUNCTUATION, require_fit
from host_tools.solver.tiles import SHIPS
from host_tools.text_files import read_text

TABLE_FILE = "holdfast/rules/games.py"

_ID = re.compile(r"[a-z0-9]{1,18}")
# What the OLED's menus and panels leave free for a name.
_GAME_NAME_PX = 67
_GAME_NAME_BESIDE_SWITCH_PX = 42
_SHIP_WORD_PX = 62
_SHIP_NAME_PX = 110
_SHIP_NAME_BELOW_WIDE_GRID_PX = 74
_FAULTS = {
    "BAD_GRID": "is {game.rows} by {game.columns}. "
    "A grid is from 3 by 3 to 10 by 10, or up to 5 by 12",
    "BAD_FLEET": "must have 1 to 10 ships, of up to 20 squares in all",
    "BAD_SHIP": "must have ships of 1 to {game.columns} squares, to lie across its grid",
    "CROWDED": "is too crowded. Ships may cover a third of it",
    "CROWDED_IF_SPACED": "is too crowded. Ships may cover a fifth of it",
    "SALVO_OR_AGAIN": "cannot have both a salvo and another shot for a hit",
    "POWERS_NEED_CLASSIC": "has powers, so it needs the ships of Classic, and one shot a turn",
    "BAD_TILE": "has a tile beyond the limits. Give five whole numbers, none below 0, "
    "with 1 to 12 dice, 1 to 12 rolls and a defense",
}
_SHAPES = {
    "Ship": 'a game must have a fleet of names and lengths, such as (("punt", 1),)',
    "Tile": "a tile must be five whole numbers: dice, rolls, burst, defense and powers",
}


def read_source(firmware_dir: Path, name: str) -> str:
    try:
        return read_text(firmware_dir / name)
    except (OSError, ValueError) as error:
        raise BuildError.at(name, None, getattr(error, "strerror", error)) from error


def table_source(firmware_dir: Path) -> str:
    """Return the table as a unit gets it, with plain punctuation in its names."""
    source = read_source(firmware_dir, TABLE_FILE)
    try:
        ast.parse(source)  # first, so that a mistake is told in the characters that were typed
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise BuildError.at(TABLE_FILE, getattr(error, "lineno", None), cause) from error
    for typed, plain in PLAIN_PUNCTUATION.items():
        # Written as escapes, since a quote could end the string that it stands in.
        source = source.replace(typed, "".join(f"\\x{ord(mark):02x}" for mark in plain))
    return source


def run_table(firmware_dir: Path, table: dict[str, Any]) -> None:
    """Fill `table` with the table's globals, or raise BuildError. It imports the firmware."""
    source = table_source(firmware_dir)
    try:
        exec(compile(source, TABLE_FILE, "exec"), table)
        _check(table)
    except _RowError as error:
        words, cause = error.args
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
        line = max((node.lineno for node in nodes if node.value == words), default=None)
        raise BuildError.at(TABLE_FILE, line, cause) from error
    except Exception as error:  # The table is code, so an edit can make it raise anything.
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == TABLE_FILE]
        raise BuildError.at(TABLE_FILE, lines[0] if lines else None, _cause(error)) from error


def _cause(error: Exception) -> object:
    """A ship or a tile of the wrong shape fails as it is made, in Python's own words."""
    record = isinstance(error, TypeError) and re.search(r"\b(Ship|Tile)[.(]", str(error))
    return _SHAPES[record[1]] if record else error


class _RowError(Exception):
    """Takes the string by which to find the line, and what is wrong there."""


def _check(table: dict[str, Any]) -> None:
    if not all(table.get(name) for name in ("GAMES", "TILES", "find_game")):
        raise ValueError("it must have GAMES, TILES and find_game")
    for ids in ([game.id for game in table["GAMES"]], [tile[0] for tile in table["TILES"]]):
        for id in ids:
            if not (isinstance(id, str) and _ID.fullmatch(id)) or ids.count(id) > 1:
                raise _RowError(id, f"{id!r} must be an id of its own: up to 18 of a-z and 0-9")
    for game in table["GAMES"]:
        is_sea = game.family == "sea"
        if fault := _fault(game):
            raise _RowError(game.id, f"{game.id} {fault}")
        has_switch = is_sea and len(game.options(2)) > 1
        room_px = _GAME_NAME_BESIDE_SWITCH_PX if has_switch else _GAME_NAME_PX
        _check_name(game.name, room_px, room_px)
        for ship, _ in game.fleet if is_sea else ():
            room_px = _SHIP_NAME_BELOW_WIDE_GRID_PX if game.columns > 10 else _SHIP_NAME_PX
            _check_name(ship, room_px, _SHIP_WORD_PX)


def _check_name(name: object, room_px: int, word_px: int) -> None:
    if not (isinstance(name, str) and name.strip()):
        raise _RowError(name, f"{name!r} is not a name: give a word or two in quotes")
    try:
        require_fit(name, room_px)
        for word in name.split():
            require_fit(word, word_px)
    except ValueError as error:
        raise _RowError(name, error) from error


def _fault(game: Any) -> str | None:
    """The limits are the firmware's own. These are longer words for them."""
    if game.family == "sea":
        lengths = [length for _, length in game.fleet]
        if not all(isinstance(number, int) for number in (game.rows, game.columns, *lengths)):
            return "must have whole numbers for its grid and its ships"
    elif len(game.tiles) != SHIPS:
        return f"has {len(game.tiles)} tiles. Give it {SHIPS}"
    elif not all(isinstance(number, int) for tile in game.tiles for number in tile):
        return _FAULTS["BAD_TILE"].format(game=game)
    fault = import_module("holdfast.rules.limits").fault_of(game)
    return _FAULTS[list(english())[-1 - fault]].format(game=game) if fault else None
