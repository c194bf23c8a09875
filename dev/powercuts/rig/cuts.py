"""Plays one match, and branches off it at each instant at which the power could fail."""

import io
import struct
import sys

from dev.powercuts.rig.memory import Memory
from dev.powercuts.rig.players import Players
from dev.powercuts.rig.unit import Unit, have_matches_list_entries, streams
from dev.rig import HOUSE_GAMES
from holdfast.link import frames
from holdfast.match.handicap import with_handicap
from holdfast.match.log import split_entries
from holdfast.match.offer import offer
from holdfast.rules.games import find_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dev.powercuts.rig.unit import Streams

_SYNC_HEAD_BYTES = 8
_FAILURES_MOST = 3
_FOUR_FLEETS = "admiral"


class Cut:
    """What is left when `unit` loses power. The other is between two passes."""

    def __init__(self, number: int, kind: str, unit: Unit, promised: "Streams", both: bool) -> None:
        self.number = number
        self.kind = kind
        self.unit = unit
        self.both = both
        self.image = unit.disk.image()
        self.in_the_air = unit.peer.radio.inbox[:]
        self.promised = promised[0][:], promised[1][:]


class Run:
    def __init__(self, game_id: str, seed: int, wanted: range) -> None:
        game = HOUSE_GAMES.get(game_id) or find_game(game_id)
        assert game
        self.counts: dict[str, int] = {}
        self.failures: list[tuple[int, str]] = []
        # The last option turns Classic's switch on. Mini plays the turn that it has without.
        seats = b"\0\1\0\1" if game_id == _FOUR_FLEETS else b"\0\1"
        self._terms = offer(game, game.options(2)[-1], seats)
        if game_id in HOUSE_GAMES:
            self._terms = with_handicap(self._terms, b"\0\1")
        self._seed = seed
        self._wanted = wanted
        self._number = 0
        self._pending: list[Cut] = []
        self._promised: Streams = [], []
        host = Unit("host", 1, self._seed_for("host", 0))
        guest = Unit("guest", 2, self._seed_for("guest", 0))
        host.peer, guest.peer = guest, host
        self._units = [host, guest]

    def play(self) -> None:
        players = Players(self._units, self._terms, self._seed_for("moves", 0), self._promised)
        for unit in self._units:
            self._watch(unit)
        for unit in players.play(sys.maxsize):
            if self._pending:
                self._branch(unit)
            if self._number >= self._wanted.stop - 1 or len(self.failures) >= _FAILURES_MOST:
                return
            if unit.station.session:
                for side, entries in enumerate(streams(unit.station.session.match)):
                    self._promise(side, 0, entries)
        assert not players.called_off, "the match was called off"

    def _seed_for(self, purpose: str, number: int) -> bytes:
        return f"{self._seed} {self._terms.game.id} {purpose} {number}".encode()

    def _promise(self, side: int, first_number: int, entries: list[bytes]) -> None:
        promised = self._promised[side]
        promised.extend(entries[len(promised) - first_number :])

    def _watch(self, unit: Unit) -> None:
        def at_send(data: bytes, has_left: bool) -> None:
            if not has_left:
                self._note(unit, "before a send")
                return
            frame = frames.Frame(unit.radio.mac, data)
            if frame.kind in (frames.SYNC, frames.FAREWELL) and unit.station.session:
                (number,) = struct.unpack_from(">H", frame.body, _SYNC_HEAD_BYTES - 2)
                entries = split_entries(frame.body[_SYNC_HEAD_BYTES:])
                self._promise(unit.station.session.seats.side, number, entries)
            self._note(unit, "after a send")
            # The frame dies with its receiver, so this covers the instant before the send too.
            self._note(unit, "both units at a send", True)

        unit.disk.watch = lambda when, what: self._note(unit, f"{when} {what}")
        unit.watch = at_send

    def _note(self, unit: Unit, kind: str, both: bool = False) -> None:
        self._number += 1
        wanted = self._wanted  # MicroPython's `in` would walk the whole range
        past_first = self._number - wanted.start
        if past_first >= 0 and past_first % wanted.step == 0 and self._number < wanted.stop:
            self._pending.append(Cut(self._number, kind, unit, self._promised, both))

    def _branch(self, unit: Unit) -> None:
        """Try the cuts of the pass that a unit has just made, and put everything back."""
        other = unit.peer
        memory = Memory(other.station)
        kept = [
            (u, u.station, u.disk, u.filesystem, u.radio.inbox, u.radio.on) for u in self._units
        ]
        station, image, listening = other.station, other.disk.image(), other.radio.on
        unit.watch = other.watch = None
        for cut in self._pending:
            assert cut.unit is unit
            self._count(cut.kind)
            try:
                if cut.both:
                    other.start(image, self._seed_for("other", cut.number))
                else:
                    other.load(image)
                    other.station, other.radio.on = station, listening
                    other.radio.inbox = cut.in_the_air
                self._recover(cut)
            except Exception as error:
                self.failures.append((cut.number, f"{cut.kind} ({unit.name}): {_explain(error)}"))
            memory.restore()
        self._pending.clear()
        for each, station, disk, filesystem, inbox, listening in kept:
            each.station, each.radio.inbox, each.radio.on = station, inbox, listening
            each.mount(disk, filesystem)
            self._watch(each)

    def _recover(self, cut: Cut) -> None:
        # New seeds, so that a move which was taken back is not made again by luck.
        cut.unit.start(cut.image, self._seed_for("restart", cut.number))
        seed = self._seed_for("moves", cut.number)
        players = Players(self._units, self._terms, seed, cut.promised)
        for _ in players.play(1):
            pass
        if players.called_off:
            assert cut.both, "one unit's cut called the match off"
            self._count("called off")

    def _count(self, kind: str) -> None:
        self.counts[kind] = self.counts.get(kind, 0) + 1


def _explain(error: Exception) -> str:
    if isinstance(error, AssertionError) and error.args:
        return str(error)
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return text.getvalue().strip()


def try_cuts(game_id: str, seed: int, cuts: range) -> "Iterator[object]":
    """Yield the cuts counted by kind, and then the failures."""
    have_matches_list_entries()
    run = Run(game_id, seed, cuts)
    try:
        run.play()
    except Exception as error:
        run.failures.append((0, _explain(error)))
    yield run.counts
    yield run.failures
