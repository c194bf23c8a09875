"""What a change to the table of games does to a unit's games and unfinished matches."""

import re
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from host_tools.firmware import games
from host_tools.flash.manifest import PACKAGE, SAVES, digest
from host_tools.flash.remote import Remote, RemoteError
from host_tools.flash.survey import Survey, read_tree
from host_tools.flash.talk import say
from host_tools.saves.layout import MatchFile, UnreadableError

_TABLE = f"{PACKAGE}/rules/games.mpy"
_HASHES = TypeAdapter(tuple[dict[str, str]])
_UNFINISHED = (f"{SAVES}/linked", f"{SAVES}/local")


def outgoing(remote: Remote, found: Survey, files: dict[str, bytes]) -> dict[str, str]:
    """Return the rules hash, by id, of each game on the unit that this build lacks or changes."""
    if found.installed and found.tree.get(_TABLE) != digest(files.get(_TABLE, b"")):
        with suppress(RemoteError, ValidationError):
            (table,) = _HASHES.validate_python(remote.call("games"))
            return dict(table.items() - _rows())
    return {}


def added(outgoing: dict[str, str]) -> list[str]:
    return [f"the game {id}" for id in outgoing if id not in games()]


def stranded_matches(remote: Remote, outgoing: dict[str, str]) -> list[str]:
    warnings = []
    for path in _UNFINISHED if outgoing else ():
        with suppress(RemoteError, UnreadableError):
            id, rules = _row_of(MatchFile.read(remote.read(path)))
            if outgoing.get(id) == rules:
                cause = (
                    "has other rules than this build, and cannot be continued until they are"
                    if id in games()
                    else "needs a game that this build lacks, and cannot be continued until that is"
                )
                warnings.append(f"The unfinished match of {id} {cause} flashed back.")
    return warnings


def bring_back_matches(remote: Remote) -> None:
    """The first release renamed a match that had other rules. Undo that, once it can be played."""
    saves = read_tree(remote, [SAVES])
    for path in sorted(saves, reverse=True):
        place, _, number = path.rpartition(".")
        if place in _UNFINISHED and number.isdigit() and place not in saves:
            tail = re.sub(r"/(\w+)$", r"/tail/\1-tail", place)
            with suppress(RemoteError, UnreadableError):
                match = MatchFile.read(remote.read(path))
                tails = [name for name in saves if name.startswith(f"{tail}.")]
                own_tails = [name for name in tails if _continues(match, remote.read(name))]
                if _row_of(match) in _rows():
                    for name in own_tails:
                        remote.call("move", name, tail)
                    remote.call("move", path, place)
                    saves[place] = saves[path]
                    say(f"A match of {_row_of(match)[0]} that was set aside can be continued.")


def _continues(match: MatchFile, tail: bytes) -> bool:
    try:
        return bool(match.newest_events(tail))
    except UnreadableError:
        return False


def _rows() -> set[tuple[str, str]]:
    return {(game.id, game.rules_hash.hex()) for game in games().values()}


def _row_of(match: MatchFile) -> tuple[str, str]:
    """Return the id and the hash of the row that a match needs: none, if it carries its own."""
    seats = int.from_bytes(match.terms[5:6])
    id, _, more = match.terms[6 + seats :].partition(b"\0")
    return ("", "") if more[seats:] else (id.decode(errors="replace"), match.terms[:4].hex())
