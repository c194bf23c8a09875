"""Continuing a long match of Express without folding all of it."""

import pytest

from holdfast.games.express import bookmark
from holdfast.play import saves
from holdfast.play.session import HINTED, Session
from host_sim.players import Player, play
from host_sim.reading import key_of
from support.scenes import press, wait_for
from support.stations import Ether, assert_in_step, terms

# Offsets in the file's payload, which starts with the match's id and then the older bookmark.
LENGTH_AT = 4
POSITION_AT = 58
TURN_AT = 68


@pytest.fixture
def ether(tmp_path):
    return Ether(tmp_path)


def state(match):
    fields = "attacks counts hashes draws share_seals seals ends winner alone"
    return repr([getattr(match, name) for name in fields.split()] + [match.position.packed])


def play_to(ether, device, attacks):
    """Stop as that attack ends."""
    match = device.match
    ether.run_until(lambda: match.attacks >= attacks and not match.attack, playing=True)
    assert not match.over()


def place_bookmark(device):
    bookmark.place(device.match, device.session.journal)


def play_with_bookmarks(ether, device, attacks):
    for number in range(5, attacks + 1, 5):
        play_to(ether, device, number)
        place_bookmark(device)


def start_local(ether):
    ann = ether.devices[0]
    saves.begin_local(ann.station, terms("captain", 10, (0, 0, 0, 0)))
    return ann


def continue_match(device):
    """Cut the power, check that the match comes back, and return the share of it that is folded."""
    kind, length = device.session.journal.name, device.session.journal.length
    before = state(device.match)
    whole = []
    device.restart()
    list(saves.load(device.station, kind, lambda session: whole.append(session.match)))
    assert state(whole[-1]) == before
    folded = []
    restore = Session.restore
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "restore", lambda *call: folded.append(call) or restore(*call))
        device.resume(kind)
    assert device.session, "the match was set aside"
    assert state(device.match) == before
    assert device.session.journal.length == length
    return len(folded) / len(whole)


def finish_local(ether, device):
    ether.run_until(lambda: device.session.closed, 600_000, playing=True)
    assert device.match.winner is not None


def test_a_local_match_continues_from_its_bookmark_again_and_again(ether):
    ann = start_local(ether)
    play_with_bookmarks(ether, ann, 30)
    for attacks in range(31, 37):
        assert continue_match(ann) < 0.4
        play_to(ether, ann, attacks)
        place_bookmark(ann)
    finish_local(ether, ann)


@pytest.mark.parametrize("seats", [(0, 1, 0, 1), (0, 1, 1, 1)])
def test_a_linked_match_continues_from_its_bookmark_on_a_bad_link(ether, seats):
    ann, bob = ether.start(terms("captain", 10, seats))
    ether.be_bad(0.3)
    play_with_bookmarks(ether, ann, 25)
    ether.run_until(lambda: ann.match.attack, playing=True)
    place_bookmark(ann)  # which must do nothing during an attack
    assert continue_match(ann) < 0.5
    ether.finish()
    assert_in_step(ann, bob)
    assert ann.match.winner is not None


def test_a_peer_gets_the_entries_from_just_before_the_newer_bookmark(ether):
    ann, bob = ether.start(terms("captain", 10, (0, 1, 0, 1)))
    play_with_bookmarks(ether, ann, 10)
    ether.run(500)
    while not ann.session.seats.plays(ann.match.position.turn()):
        play_to(ether, ann, ann.match.attacks + 1)
    ether.run_until(lambda: ann.match.attack and ann.match.attack.rolls, playing=True)
    ether.fate = lambda sender, data: []
    play_to(ether, ann, ann.match.attacks)
    for _ in range(2):  # a second at the same place must not push the older one out
        place_bookmark(ann)
    side = ann.session.seats.side
    assert bob.match.counts[side] < ann.match.counts[side]
    assert continue_match(ann) < 1
    ether.fate = lambda sender, data: [0]
    ether.finish()
    assert_in_step(ann, bob)
    assert ann.match.winner is not None


def overwrite(at, data):
    def spoil(flash, file):
        payload = flash.read("tail/local-mark")
        flash.write("tail/local-mark", payload[:at] + data + payload[at + len(data) :])

    return spoil


SPOILED = {
    "missing": lambda flash, file: file.unlink(),
    "empty": lambda flash, file: file.write_bytes(b""),
    "cut short": lambda flash, file: file.write_bytes(file.read_bytes()[:-1]),
    "of another match": overwrite(0, b"else"),
    "too long": overwrite(1000, b"more"),
    "before the start": overwrite(LENGTH_AT, bytes(4)),
    "beyond the end": overwrite(LENGTH_AT, b"\1"),
    "no fleets": overwrite(POSITION_AT, bytes(8)),
    "an unknown ship": overwrite(POSITION_AT, b"\7"),
    "a gap in a line": overwrite(POSITION_AT, b"\x08"),
    "nobody's turn": overwrite(TURN_AT, b"\4"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_bookmark_that_cannot_be_used_costs_only_time(ether, how):
    ann = start_local(ether)
    play_with_bookmarks(ether, ann, 10)
    SPOILED[how](ann.station.flash, ann.folder / "tail/local-mark")
    assert continue_match(ann) >= 1


def test_a_bookmark_that_was_left_behind_still_serves(ether):
    ann = start_local(ether)
    play_with_bookmarks(ether, ann, 10)
    play_to(ether, ann, 25)
    assert continue_match(ann) < 1


def test_a_unit_places_bookmarks_and_plays_on_from_one(room):
    ann = room.add_unit()
    options = {"game": "captain", "against": "Easy", "seating": "ht", "score": 5}
    two_bookmarks = "len(app.station.flash.read('tail/local-mark')) > 100"
    hashes = "app.station.session.match.hashes"
    attacks = "app.station.session and app.station.session.match.attacks"

    def own_turn_with_bookmarks():
        waiting = ann.screen == "Table" and key_of(ann.reading().choose) == "ATTACK"
        return waiting and ann.peek(attacks) >= 10 and ann.peek(two_bookmarks)

    play(room, [Player(ann, **options)], own_turn_with_bookmarks)
    before = ann.peek(hashes)
    ann.power_off()
    ann.power_on()
    wait_for(room, ann, "Menu")
    press(room, ann, "a")
    wait_for(room, ann, "Table")
    assert ann.peek(hashes) == before
    play(room, [Player(ann, **options)])
    assert ann.peek("app.station.session.match.winner") is not None


def test_a_hint_before_the_bookmark_is_not_forgotten(ether):
    ann = start_local(ether)
    play_to(ether, ann, 2)
    ann.session.hide(HINTED, b"")
    play_with_bookmarks(ether, ann, 20)
    assert continue_match(ann) < 0.5
    assert HINTED in ann.session.secrets.hidden
