"""Two players who meet, play, and after a power cut do what their screens would suggest."""

from dev.powercuts.rig.unit import streams
from holdfast.match.chance import Chance
from holdfast.memory import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dev.powercuts.rig.unit import Streams, Unit
    from holdfast.match.log import Match
    from holdfast.match.terms import Terms

_PASS_MS = 50
_PATIENCE_MS = 30_000
_SUMMARY_MS = 2000


class Players:
    """`promised` holds the entries that must not be lost or changed."""

    def __init__(self, units: "list[Unit]", terms: "Terms", seed: bytes, promised: "Streams"):
        self.called_off = False
        self._units = units
        self._terms = terms
        self._below = Chance(seed).below
        self._promised = promised
        self._archives: dict[str, Match | None] = {}
        self._waited_ms = 0

    def play(self, most_moves: int) -> "Iterator[Unit]":
        """Stop in step after that many moves, or at the end. Yield each unit that has acted."""
        while not self._finished():
            assert self._waited_ms < _PATIENCE_MS, "the units are stuck"
            self._waited_ms += _PASS_MS
            for unit in self._units:
                self._use_menus(unit)
                yield unit
                unit.step(_PASS_MS)
                yield unit
                self._check_health(unit)
            if mover := self._mover():
                self._check_logs()
                if not most_moves:
                    return
                most_moves -= 1
                self._waited_ms = 0
                mover.move(self._below)
                yield mover
        self._check_logs()

    def _match(self, unit: "Unit") -> "Match | None":
        if unit.station.session:
            self._archives.pop(unit.name, None)
            return unit.station.session.match
        if unit.name not in self._archives:
            self._archives[unit.name] = unit.archived()
        return self._archives[unit.name]

    def _finished(self) -> bool:
        return all(not unit.station.session and self._match(unit) for unit in self._units)

    def _mover(self) -> "Unit | None":
        """Return whose move it is, once the logs are in step and both units know it."""
        mover = None
        for unit in self._units:
            session = unit.link
            if not session or session.match.over() or not session.sync.delivered():
                return None
            if session.match.awaits(session.seats.side):
                mover = unit
        return mover

    def _use_menus(self, unit: "Unit") -> None:
        station = unit.station
        match = self._match(unit)
        if not match:
            unit.seek_match(self._terms if unit is self._units[0] else None)
        elif unit.link and unit.link.sync.silent() and not all(match.counts):
            # The host never heard the yes, so nobody has moved, and it invites again.
            self.called_off = True
            self._promised = [], []
            station.leave()
        elif station.session and (
            station.session.closed or (all(match.ends) and self._waited_ms > _SUMMARY_MS)
        ):
            station.leave()
            assert not station.flash.exists("linked"), f"the {unit.name} did not archive the match"

    def _check_health(self, unit: "Unit") -> None:
        station = unit.station
        with Part("holdfast.store.notes"):
            from holdfast.store.notes import untold

            aside = untold(station.flash)
        assert not aside, f"the {unit.name} set a file aside: {aside}"
        session = station.session
        saver = session or unit.lobby
        assert not (saver and saver.flash_error), f"the {unit.name} could not save"
        reason = session.match.void() if session else 0
        assert not reason, f"the match is void on the {unit.name}, for reason {reason}"

    def _check_logs(self) -> None:
        logs = []
        for unit in self._units:
            match = self._match(unit)
            assert match
            assert not match.void(), f"the {unit.name} archived a void match"
            log = streams(match)
            for side, entries in enumerate(self._promised):
                kept = log[side][: len(entries)] == entries
                assert kept, f"the {unit.name} lost or changed an entry of side {side}"
            logs.append(log)
        assert logs[0] == logs[1], "the two logs differ"
