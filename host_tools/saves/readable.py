"""The crash log, the players' records and the house games, as text."""

import struct
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from host_tools.catalogue import english
from host_tools.errors import escaped
from host_tools.firmware import games, make_importable
from host_tools.saves.layout import MOST_PLAYERS, UnreadableError, read_list, read_records

LEVELS = {1: "Easy", 2: "Normal", 3: "Hard", 4: "Beginner"}

_TALLY = struct.Struct(">HHBB")  # wins, losses, fewest shots, and the player above the kind
_HEADINGS = ("Game", "Computer", "Friend", "Pass and play", "Latest run against")  # by kind
_SEAT, _RUN, _OWN = 3, 4, 5
_STREAK, _MEDALS = b"s", b"m"  # the keys of a player's own
_MEDAL_KEYS = ("FIRST", "FRIEND", "HARD", "RUN", "HITS", "UNSCATHED", "COMEBACK", "DICE")  # by bit
_ADDRESS_BYTES = 6
_UNKNOWN_KIND = "has a kind of record that this Holdfast does not know"


class _Tally(NamedTuple):
    player: int
    kind: int
    key: bytes
    wins: int
    losses: int
    fewest: int


def crash_text(file: bytes) -> str:
    log = b"".join(read_records(file))
    return "".join(_words(line) + "\n" for line in log.splitlines())


def records_text(file: bytes, names: Mapping[int, str]) -> str:
    """Take the players' names by their numbers."""
    items = read_list(b"".join(read_records(file)))
    if not (items or names):
        return "No match has been counted.\n"
    first, *rest = items or [bytes(2)]
    if len(first) < 2 or any(len(item) <= _TALLY.size for item in rest):
        raise UnreadableError("is damaged: an entry is cut short")
    tallies = list(map(_tally, rest))
    first_streak = int.from_bytes(first[:2], signed=True)
    personal = [tally for tally in tallies if tally.kind != _SEAT]
    players = sorted({*names, *(tally.player for tally in personal)}) or [0]
    parts = []
    for player in players:
        if names or players != [0]:
            name = names.get(player, f"Player {player + 1}, who has no name")
            parts.append(f"{name}\n{'=' * len(name)}")
        own = [tally for tally in personal if tally.player == player]
        parts += [_standing(own, 0 if player else first_streak), *_tables(own)]
    parts += _tables([tally for tally in tallies if tally.kind == _SEAT])
    return "\n\n".join(parts) + "\n"


def _tally(item: bytes) -> _Tally:
    wins, losses, fewest, both = _TALLY.unpack_from(item)
    player, kind = divmod(both, 16)
    key = item[_TALLY.size :]
    if player >= MOST_PLAYERS or kind > _OWN or (kind == _OWN and key not in (_STREAK, _MEDALS)):
        raise UnreadableError(_UNKNOWN_KIND)
    return _Tally(player, kind, key, wins, losses, fewest)


def _standing(tallies: list[_Tally], streak: int) -> str:
    own = {tally.key: tally for tally in tallies if tally.kind == _OWN}
    if run := own.get(_STREAK):
        streak = run.wins - run.losses
    bits = own[_MEDALS].wins if _MEDALS in own else 0
    medals = [english()[f"MEDAL_{key}"] for at, key in enumerate(_MEDAL_KEYS) if bits >> at & 1]
    return f"Streak: {_streak(streak)}\nMedals: {', '.join(medals) or 'none'}"


def _tables(tallies: list[_Tally]) -> Iterator[str]:
    for kind, heading in enumerate(_HEADINGS):
        rows = [
            _row(_subject(kind, tally.key), tally.wins, tally.losses, tally.fewest or "-")
            for tally in tallies
            if tally.kind == kind
        ]
        if rows:
            yield "\n".join([_row(heading, "Wins", "Losses", "Fewest shots"), *rows])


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
            raise UnreadableError(_UNKNOWN_KIND)
        return _subject(key[0], key[1:]) if key[0] == 1 else key[1:].hex(":")
    if kind == 0 and key == b"house-game":
        return "House games"
    if kind == 0:
        game = games().get(_words(key))
        return game.name if game else _words(key)
    if kind == 1:
        return LEVELS.get(key[0], f"Level {key[0]}")
    if kind == _SEAT:
        return f"Player {key[0] + 1}"
    return f"{_words(key[_ADDRESS_BYTES:])} ({key[:_ADDRESS_BYTES].hex(':')})"


def _row(subject: str, wins: object, losses: object, fewest: object) -> str:
    return f"{subject:32} {wins:>6} {losses:>7} {fewest:>13}"


def _words(raw: bytes) -> str:
    return escaped(raw.decode(errors="replace"))
