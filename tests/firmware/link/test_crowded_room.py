"""Other units, and frames that are not what they claim to be, disturb nothing."""

from itertools import pairwise
from random import Random

import pytest

from dev.long_soak import LIVE_BYTES
from holdfast.link import frames
from holdfast.link.names import default_name
from host_sim.players import Player, play
from host_sim.saves import read_match
from support import scenes

STRANGER = b"\x02other"
WORKING = "app.station.switchboard.lobby.work is not None"


def record(room):
    heard = []
    room.air.listen(heard.append)
    return heard


def deliver(room, unit, sent, watch=lambda: None):
    """Inject (sender, data) pairs slowly enough that the unit reads every one."""
    dropped = unit.frames_dropped
    for sender, data in dict.fromkeys(sent):
        room.air.inject(sender, unit.mac, data)
        room.run(8)
        watch()
    room.run(100)
    assert unit.frames_dropped == dropped


def saves(unit):
    return unit.files("data")


def assert_ignored(room, unit, sent):
    screen, before = unit.screen, (unit.text(), saves(unit))

    def watch():
        assert unit.screen == screen

    assert sent
    deliver(room, unit, sent, watch)
    assert (unit.text(), saves(unit)) == before


def hello(mac, public, name):
    return mac, frames.Key(b"").sign(mac, frames.HELLO, b"tick", public + name.encode())


@pytest.mark.slow
def test_eight_units_play_four_matches(room):
    units = [room.add_unit() for _ in range(8)]
    names = [default_name(unit.mac) for unit in units]
    assert len(set(names)) == 8
    players = [
        Player(unit, "travel", seed=n, invites=n % 2 == 0, opponent=names[n ^ 1])
        for n, unit in enumerate(units)
    ]
    play(room, players)
    room.run(1500)
    matches = [read_match(unit.files("data")["data/last"]) for unit in units]
    assert matches[::2] == matches[1::2]
    assert len({match.id for match in matches}) == 4
    assert all(unit.shows("Verified") for unit in units)


def test_only_the_peers_own_frame_is_believed(room):
    shooter, target = scenes.start_battle(room)
    scenes.aim(room, shooter, scenes.water(target)[0])
    room.air.loss = 1
    shooter.press("a")
    room.run(3000)
    assert target.shows("No signal")
    shot, own = (
        next(frame.data for frame in reversed(room.air.frames) if frame.sender == unit.mac)
        for unit in (shooter, target)
    )
    id, body = shot[4:8], shot[8:-8]
    altered = [shot[:n] + bytes((shot[n] ^ 1,)) + shot[n + 1 :] for n in range(len(shot))]
    altered += [shot[:n] for n in range(1, len(shot))] + [shot + b"\0", shot.ljust(1470, b"\0")]
    forged = [
        (sender, frames.Key(secret).sign(sender, kind, id, content))
        for sender in (STRANGER, shooter.mac)
        for secret in (b"", bytes(32), b"a third unit's secret")
        for kind in range(frames.FAREWELL + 1)
        for content in (body, bytes((frames.UNKNOWN,)))
    ]
    sent_back = [(shooter.mac, own), (STRANGER, own), (STRANGER, shot)]
    before = saves(target)
    assert_ignored(room, target, [(shooter.mac, data) for data in altered] + forged + sent_back)

    deliver(room, target, [(shooter.mac, shot)])
    assert target.screen == "Shooting"
    assert saves(target) != before


@pytest.mark.slow
def test_an_earlier_match_replayed_changes_nothing(room):
    heard = record(room)
    units = ann, bob = scenes.start_placing(room)
    scenes.play_on(room, units)
    earlier = list(heard)
    kinds = {frame.data[3] for frame in earlier}
    assert kinds >= {frames.HELLO, frames.INVITE, frames.ACCEPT, frames.SYNC, frames.FAREWELL}

    def replay():
        for unit, other in ((ann, bob), (bob, ann)):
            # Under the other's address come both its frames and the unit's own.
            assert_ignored(room, unit, [(other.mac, frame.data) for frame in earlier])

    for unit in units:
        unit.power_off()
    bob.remove_file("data/farewell")  # so that he no longer knows the match, as after another one
    for unit in units:
        unit.power_on()
        scenes.enter_lobby(room, unit)
    room.run(1000)
    assert ann.shows("friend")
    replay()

    scenes.invite(room, ann, bob, "Travel")
    bob.press("a")
    for unit in units:
        scenes.wait_for(room, unit, "Placing")
    room.run(scenes.SETTLE_MS)
    replay()
    for unit in units:
        unit.press("a")
    room.run_until(lambda: ann.screen == bob.screen == "Shooting")


def test_a_flood_of_hellos_leaves_the_lobby_and_the_heap_bounded(room):
    ann, bob = scenes.meet(room)
    random = Random(1)

    def flood(count):
        crowd = [
            hello(b"\x02" + random.randbytes(5), random.randbytes(32), f"Crowd {n}")
            for n in range(count)
        ]
        deliver(room, ann, crowd)
        assert 30 < len(ann.reading().items) <= 32
        return ann.peek(LIVE_BYTES)

    settled = flood(50)
    assert flood(700) - settled < 40 * 160  # the driver's table of senders, at its fullest
    scenes.invite(room, ann, bob, "Travel")
    assert bob.shows("invites you")


def test_an_invitation_never_interrupts_a_match(room):
    ann, bob = scenes.meet(room)
    cat = room.add_unit()
    scenes.enter_lobby(room, cat)
    room.run(1500)
    scenes.choose(room, cat, default_name(bob.mac))  # and dithers over the game
    scenes.invite(room, ann, bob, "Travel")
    bob.press("a")
    scenes.wait_for(room, bob, "Placing")
    room.run(scenes.SETTLE_MS)
    before = bob.text(), saves(bob)
    heard = record(room)
    scenes.choose(room, cat, "Travel")
    room.run_until(lambda: bob.screen != "Placing" or cat.shows("No match"), every_ms=100)
    assert any(f.receiver == bob.mac and f.data[3] == frames.INVITE for f in heard)
    assert (bob.screen, bob.text(), saves(bob)) == ("Placing", *before)


def test_five_presses_each_lead_from_power_on_to_placing(room):
    host, guest = room.add_unit(), room.add_unit()
    # The title, Play a friend, the friend and the game; the title, Play a friend and Play.
    for unit in (host, guest, host, guest, host, host, guest):
        room.run(2000)
        unit.press("a")
    room.run_until(lambda: host.screen == guest.screen == "Placing", 3000)


def test_the_screen_keeps_moving_while_keys_are_computed(room):
    host, guest = scenes.meet(room)
    scenes.press(room, host, "a")
    host.tap("a")
    room.run_until(lambda: host.peek(WORKING), every_ms=1)
    # Computing takes no virtual time, so make each step of the work cost some.
    slowed = "(__import__('time').sleep_ms(40) for _ in app.station.switchboard.lobby.work)"
    host.peek(f"setattr(app.station.switchboard.lobby, 'work', {slowed})")
    pictures = []
    for _ in range(4):
        room.run(400)
        assert host.peek(WORKING)
        pictures.append(host.pixels().tobytes())
    assert all(earlier != later for earlier, later in pairwise(pictures))
    scenes.wait_for(room, guest, "Notice")
