"""The crash log, the records and the house games, as text."""

import struct
from importlib import import_module
from typing import Any

from host_tools.errors import escaped
from host_tools.firmware import games, make_importable
from host_tools.saves.layout import UnreadableError, read_list, read_records

LEVELS = {1: "Easy", 2: "Normal", 3: "Hard"}

_TALLY = struct.Struct(">HHBB")  # wins, losses, fewest shots and kind
_HEADINGS = ("Game", "Computer", "Friend", "Pass and play", "Latest run against")  # by kind
_RUN = 4
_ADDRESS_BYTES = 6


def crash_text(file: bytes) -> str:
    log = b"".join(read_records(file))
    return "".join(_words(line) + "\n" for line in log.splitlines())


def records_text(file: bytes) -> str:
    items = read_list(b"".join(read_records(file)))
    if not items:
        return "No match has been counted.\n"
    first, *tallies = items
    if len(first) < 2 or any(len(tally) <= _TALLY.size for tally in tallies):
        raise UnreadableError("is damaged: an entry is cut short")
    tables: dict[int, list[str]] = {}
    for tally in tallies:
        wins, losses, fewest, kind = _TALLY.unpack_from(tally)
        if kind >= len(_HEADINGS):
            raise UnreadableError("has a kind of record that this Holdfast does not know")
        row = _row(_subject(kind, tally[_TALLY.size :]), wins, losses, fewest or "-")
        tables.setdefault(kind, []).append(row)
    lines = [f"Streak: {_streak(int.from_bytes(first[:2], signed=True))}"]
    for kind in sorted(tables):
        lines += ["", _row(_HEADINGS[kind], "Wins", "Losses", "Fewest shots"), *tables[kind]]
    return "\n".join(lines) + "\n"


def house_text(file: bytes) -> str:
    make_importable()
    unpack_row = import_module("holdfast.rules.rows").unpack_row
    lines = []
    for row in read_list(b"".join(read_records(file))):
        try:
            game = unpack_row(row)
        except ValueError:
            lines.append(f"A row that cannot be played: {row.hex()}")
        else:
            lines += [game.name, *(f"  {line}" for line in rules_in_words(game))]
    return "\n".join(lines or ["There is no house game."]) + "\n"


def rules_in_words(game: Any) -> list[str]:
    """Describe a row, for a reader who cannot look it up."""
    if game.family == "express":
        ships = import_module("holdfast.rules.games").TILES
        return [f"{ship[0]}: {_tile(tile)}" for ship, tile in zip(ships, game.tiles, strict=True)]
    lengths = ", ".join(str(ship.length) for ship in game.fleet)
    switches = {
        "Ships may lie diagonally.": game.directions == 4,
        "Ships may not touch.": game.spaced,
        "A hit shoots again.": game.hit_shoots_again,
        "A turn is a shot for each ship afloat.": game.salvo,
        "Ships have powers.": game.powers,
    }
    grid = f"The grid is {game.rows} x {game.columns}, with ships of {lengths}."
    return [grid, *(words for words, on in switches.items() if on)]


def _tile(tile: Any) -> str:
    rules = import_module("holdfast.rules.game")
    burst = "sinks" if tile.burst == rules.SINKS else tile.burst
    powers = {", aims late": rules.AIMS_LATE, ", reaches every ship": rules.REACHES_ALL}
    numbers = f"dice {tile.dice}, rolls {tile.rolls}, defense {tile.defense}, burst {burst}"
    return numbers + "".join(words for words, bit in powers.items() if tile.powers & bit)


def _streak(length: int) -> str:
    one, many = ("win", "wins") if length > 0 else ("loss", "losses")
    return f"{abs(length)} {one if abs(length) == 1 else many}" if length else "none"


def _subject(kind: int, key: bytes) -> str:
    if kind == _RUN:
        if key[0] not in (1, 2) or len(key) < 2:
            raise UnreadableError("has a kind of record that this Holdfast does not know")
        return _subject(key[0], key[1:]) if key[0] == 1 else key[1:].hex(":")
    if kind == 0 and key == b"house-game":
        return "House games"
    if kind == 0:
        game = games().get(_words(key))
        return game.name if game else _words(key)
    if kind == 1:
        return LEVELS.get(key[0], f"Level {key[0]}")
    if kind == 3:
        return f"Player {key[0] + 1}"
    return f"{_words(key[_ADDRESS_BYTES:])} ({key[:_ADDRESS_BYTES].hex(':')})"


def _row(subject: str, wins: object, losses: object, fewest: object) -> str:
    return f"{subject:32} {wins:>6} {losses:>7} {fewest:>13}"


def _words(raw: bytes) -> str:
    return escaped(raw.decode(errors="replace"))
