"""Whatever happens to two units, in whatever order, no move is lost and the match can end."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from holdfast.games.sea.match import VERIFIED, SeaMatch
from holdfast.link import frames
from holdfast.match import log
from holdfast.store.journal import Journal
from holdfast.store.notes import untold
from support.stations import Ether, remember_x25519, terms

UNITS = st.sampled_from((0, 1))
TERMS = (
    ("travel",),
    ("classic",),
    ("classic", 1),
    ("salvo",),
    ("notouch",),
    ("mini",),
    ("captain", 2),
    ("admiral", 2),
    ("admiral", 3, (0, 1, 1, 0)),
)


class TwoUnits(RuleBasedStateMachine):
    """The model is each side's stream, as anyone has seen it: on the air or on either flash."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.ether = Ether(Path(self.folder.name))
        self.devices = self.ether.devices
        self.streams = [], []
        self.saved_counts = [[0, 0], [0, 0]]
        self.resigned = set()
        self.frames_checked = 0
        self.sound = False

    def teardown(self):
        with self.folder:
            if self.sound:
                self.play_to_the_end()

    @initialize(agreed=st.sampled_from(TERMS))
    def start(self, agreed):
        self.ether.start(terms(*agreed))
        self.sides = [device.session.seats.side for device in self.devices]

    @rule(passes=st.integers(1, 40))
    def play(self, passes):
        for _ in range(passes):
            for device in self.devices:
                device.act()
            self.ether.step()

    @rule(unit=UNITS)
    def move_with_no_time_to_send(self, unit):
        self.devices[unit].act()

    @rule(ms=st.sampled_from((20, 100, 3000)))
    def wait(self, ms):
        self.ether.run(ms)

    @rule(loss=st.sampled_from((0, 0.2, 0.5, 0.8, 1)))
    def lose_repeat_and_delay(self, loss):
        self.ether.be_bad(loss)

    @rule(age=st.integers(0, 200))
    def repeat_an_old_frame(self, age):
        self.ether.carry(*self.ether.sent[-1 - age % len(self.ether.sent)])

    @rule(unit=UNITS, continues=st.booleans())
    def restart(self, unit, continues):
        self.devices[unit].restart()
        if continues:
            self.carry_on(unit)

    @rule(unit=UNITS)
    def put_aside(self, unit):
        self.devices[unit].station.leave()

    @rule(unit=UNITS)
    def carry_on(self, unit):
        device = self.devices[unit]
        if not device.session and device.station.flash.exists("linked"):
            device.resume()
            assert device.session

    @precondition(lambda self: len(self.streams[0]) > 6)
    @rule(unit=UNITS)
    def resign(self, unit):
        session = self.devices[unit].session
        if session and not session.over():
            session.end(log.RESIGNED)
            self.resigned.add(session.seats.side)

    def saved(self, device):
        """Return the two streams that a unit has on flash."""
        flash = device.station.flash
        _header, *pieces = Journal(flash, "linked" if flash.exists("linked") else "last").read()
        streams = [], [], []
        for record in log.split_entries(b"".join(pieces)):
            streams[record[0]].append(record[1:])
        return streams[:2]

    @invariant()
    def nothing_is_lost_changed_or_sent_unsaved(self):
        self.sound = False
        for unit, device in enumerate(self.devices):
            assert untold(device.station.flash) == []
            streams = self.saved(device)
            counts = [len(stream) for stream in streams]
            for side, (stream, model) in enumerate(zip(streams, self.streams, strict=True)):
                assert counts[side] >= self.saved_counts[unit][side]
                assert stream[: len(model)] == model[: len(stream)]
                model += stream[len(model) :]
            self.saved_counts[unit] = counts
            if device.session:
                assert device.match.counts == counts
                assert not device.match.void()
        for sender, _, data in self.ether.sent[self.frames_checked :]:
            if data[3] in (frames.SYNC, frames.FAREWELL):
                unit = sender[-1] - 1
                side = self.sides[unit]
                first = int.from_bytes(data[14:16])
                entries = log.split_entries(data[16:-8])
                assert entries == self.streams[side][first : first + len(entries)]
                assert first + len(entries) <= self.saved_counts[unit][side]
                assert int.from_bytes(data[8:10]) <= self.saved_counts[unit][1 - side]
        self.frames_checked = len(self.ether.sent)
        self.sound = True

    def play_to_the_end(self):
        self.ether.fate = lambda sender, data: [0]
        for unit, device in enumerate(self.devices):
            self.carry_on(unit)
            if not device.session:
                device.open_lobby()  # the radio is off at the title
        playing = [device for device in self.devices if device.session]
        self.ether.run_until(lambda: all(d.session.closed for d in playing), playing=True)
        self.nothing_is_lost_changed_or_sent_unsaved()
        for side, stream in enumerate(self.streams):
            reason = log.RESIGNED if side in self.resigned else log.FINISHED
            assert stream[-1][:2] == bytes((3, reason))
        for device in playing:
            match = device.match
            assert match.counts == [len(stream) for stream in self.streams]
            for side in (0, 1) if isinstance(match, SeaMatch) else ():
                list(match.audit(side))
                assert match.verdicts[side] == VERIFIED or not match.seals[side]


def test_two_units_stay_in_step_through_anything(monkeypatch):
    remember_x25519(monkeypatch)
    run_state_machine_as_test(TwoUnits, settings=settings(max_examples=30, stateful_step_count=30))
