"""The firmware's layers below the screens, with a flash in RAM and a radio that is a list."""

import io
from random import choice, randrange

from dev.fuzz.mutations import noise
from dev.rig import HOUSE_GAMES, Device
from holdfast.match.handicap import with_handicap
from holdfast.match.offer import offer
from holdfast.match.terms import Terms
from holdfast.rules.games import GAMES
from holdfast.store import flash
from holdfast.ui.remarks import show_remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STEP_MS = 100
ALL_GAMES = GAMES + tuple(HOUSE_GAMES.values())
_files: dict[str, dict[str, bytes]] = {}  # by folder, then by name


class _System:
    """What the firmware asks of `os` and `open`, without their cost."""

    def stat(self, path: str) -> None:
        if path[2:] and path[2:] not in _files[path[0]]:
            raise OSError(2)

    def rename(self, path: str, new_path: str) -> None:
        self.stat(path)
        _files[path[0]][new_path[2:]] = _files[path[0]].pop(path[2:])

    def remove(self, path: str) -> None:
        self.stat(path)
        del _files[path[0]][path[2:]]

    def open(self, path: str, mode: str) -> "io.BytesIO | _Writer":
        files = _files[path[0]]
        name = path[2:]
        if mode == "rb":
            self.stat(path)
            return io.BytesIO(files[name])
        files[name] = files.get(name, b"") if mode == "ab" else b""
        return _Writer(files, name)


class _Writer:
    def __init__(self, files: dict[str, bytes], name: str) -> None:
        self._files = files
        self._name = name

    def write(self, data: bytes) -> None:
        self._files[self._name] += data

    def __enter__(self) -> "_Writer":
        return self

    def __exit__(self, *error: object) -> None:
        pass


_system = _System()
flash.os = _system  # type: ignore[attr-defined, assignment]
flash.open = _system.open  # type: ignore[attr-defined]


class _Shell:
    """As much of the shell, and of its surface, as a friend's remark needs."""

    has_leds = False
    screen = None

    def __init__(self, station: object) -> None:
        self.station = station
        self.surface = self

    def pop_up(self, *_what: object) -> None:
        pass

    sound = pop_up


class Unit(Device):
    def __init__(self, number: int) -> None:
        super().__init__(number, str(number), lambda _from, _to, data: self.outbox.append(data))
        self.mac = self.radio.mac
        self.outbox: list[bytes] = []

    def insert(self, files: dict[str, bytes]) -> flash.Flash:
        """Give the unit a copy of some files."""
        self.files = _files[self._folder] = files.copy()
        return flash.Flash(self._folder)

    def start(self, files: dict[str, bytes]) -> None:
        self.insert(files)
        self.outbox.clear()
        self.power_on(noise(32))

    def step(self) -> None:
        self.station.step(STEP_MS)
        while self.radio.on and self.radio.inbox:
            self.station.step(0)

    def tell(self, other: "Unit") -> None:
        for data in self.outbox:
            other.radio.inbox.append((self.mac, data))
        self.outbox.clear()

    def show_remark(self) -> None:
        shell: Any = _Shell(self.station)
        assert self.link
        show_remark(shell, self.link)

    def audit(self) -> None:
        session = self.station.session
        if session:
            list(session.match.audit(0))
            list(session.match.audit(1))


def random_terms() -> Terms:
    game = choice(ALL_GAMES)
    seats = b"\0\1\1\0"[: randrange(2, game.most_seats + 1)]
    terms = offer(game, choice(game.options(len(seats))), seats)
    handicap = bytes([choice((0, 0, 0, 1, 2, 3)) for _ in seats])
    return with_handicap(terms, handicap) if game.allows(handicap, terms.option) else terms


def exchange(ann: Unit, bob: Unit) -> None:
    ann.step()
    ann.tell(bob)
    bob.step()
    bob.tell(ann)


def start_match(ann: Unit, bob: Unit, terms: Terms) -> None:
    while not (ann.station.session and bob.station.session):
        for unit, wanted in ((ann, terms), (bob, None)):
            if not unit.station.session:
                unit.seek_match(wanted)
        exchange(ann, bob)


def paired_files(ann: Unit, bob: Unit) -> list[dict[str, bytes]]:
    """Return what each of two units knows once they have paired, but not their match."""
    ann.start({})
    bob.start({})
    start_match(ann, bob, random_terms())
    return [{name: unit.files[name] for name in ("identity", "friends")} for unit in (ann, bob)]
