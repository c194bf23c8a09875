"""Damaged saves, a full flash, other versions and crashes, through whole units."""

import shutil
import struct
import zlib

import pytest

from dev.long_soak import LIVE_BYTES
from host_sim import Room
from host_sim.players import Player, play
from host_sim.soak import Conditions, soak_match
from host_tools.build import build_files
from host_tools.names.pack import PACK_FILE, row_of
from host_tools.names.restoring import restored_log
from host_tools.names.table import NAMES_FILE, read_names
from host_tools.paths import FIRMWARE_DIR
from support import scenes
from support.marks import slow
from support.scenes import choose, fire, pause, press, restart, start_battle, wait_for, water


def build_with(unit, tmp_path, name, old, new):
    path = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware") / "holdfast" / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return build_files(unit.profile, tmp_path / "firmware")


def as_version_2(file):
    end = 3 + int.from_bytes(file[1:3])
    record = b"\2" + file[1:end]
    return record + struct.pack(">I", zlib.crc32(record)) + file[end + 4 :]


@pytest.mark.parametrize(("game", "seed"), [("classic", 4), slow("admiral", 5), slow("captain", 6)])
def test_seeded_power_cuts_lose_no_move(game, seed):
    report = soak_match(Conditions(game, loss=0.2, power_cuts=4), seed)
    assert (report.finished, report.failures) == (1, {})
    assert report.power_cuts > 1


def test_a_shot_in_the_air_is_not_taken_back_by_a_power_cut(room):
    ann, bob = start_battle(room)
    room.air.loss = 1
    fire(room, ann, water(bob)[0], then_ms=100)
    restart(room, ann)
    room.air.loss = 0
    assert ann.shows("Continue")
    press(room, ann, "a")
    room.run(2500)
    assert ann.shows("THEIR TURN")
    assert bob.shows("Missed you!")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(lambda file: file[:-1] + b"?", "was damaged"), (as_version_2, "is from a newer Holdfast")],
)
def test_a_save_that_cannot_be_read_is_set_aside_and_the_peer_is_told(room, spoil, words):
    ann, bob = start_battle(room)
    ann.power_off()
    spoiled = spoil(ann.files("data")["data/linked"])
    ann.write_file("data/linked", spoiled)
    restart(room, ann)
    press(room, ann, "a")
    room.run(300)
    assert ann.shows(f"The saved match {words}.")
    assert ann.files("data")["data/linked.1"] == spoiled
    wait_for(room, bob, "Ending")
    assert bob.shows("The match is gone from the other handheld.")


def test_a_peer_that_has_lost_everything_is_seen_to_have_moved_on(room):
    ann, bob = start_battle(room)
    ann.power_off()
    for path in ("data/linked", "data/friends"):
        ann.remove_file(path)
    ann.power_on()
    scenes.enter_lobby(room, ann)
    room.run(7000)
    assert bob.shows("may have lost this one.")


def test_other_rules_put_a_save_on_hold_and_travel_in_an_invitation(room, tmp_path):
    ann, bob = start_battle(room)
    pause(room, bob)
    choose(room, bob, "Put aside")
    ann.install(build_with(ann, tmp_path, "rules/games.py", '("frigate", 2)', '("frigate", 3)'))
    wait_for(room, ann, "Title")
    press(room, ann, "a")
    room.run(200)
    assert ann.shows("The saved match has other rules.")
    press(room, ann, "a")
    for unit in (ann, bob):
        choose(room, unit, "Play a friend")
    room.run(1000)
    press(room, ann, "a")
    choose(room, ann, "Travel")
    choose(room, ann, "End it and start anew")
    room.run(1000)
    assert bob.shows("invites you to play Travel.")
    press(room, bob, "a")
    assert bob.shows("A sea of 5 by 12, with ships 4, 3, 3, 1 long.")


def test_a_unit_that_meets_a_newer_one_says_that_it_needs_updating(room, tmp_path):
    old, new = start_battle(room)
    new.install(
        build_with(new, tmp_path, "link/frames.py", "VERSION = const(1)", "VERSION = const(2)")
    )
    wait_for(room, new, "Menu")
    press(room, new, "a")
    room.run(3500)
    for _ in ("in a match", "in the lobby"):
        assert old.shows("This handheld needs a newer Holdfast.")
        for unit in (old, new):
            restart(room, unit)
            choose(room, unit, "Play a friend")
        room.run(1000)
        for unit in (old, new):
            press(room, unit, "a")


@pytest.mark.slow
def test_no_move_is_sent_while_the_flash_is_full(room):
    units = ann, bob = start_battle(room, "Classic")
    ann.fill_flash()
    scenes.play_on(room, units, "classic", until=lambda: ann.screen == "Notice")
    assert ann.shows("Flash is full")
    side = ann.peek("app.station.session.seats.side")
    written = ann.peek(f"app.station.session.match.counts[{side}]")
    assert bob.peek(f"app.station.session.match.counts[{side}]") < written
    ann.free_flash()
    scenes.play_on(room, units, "classic")
    assert ann.shows("Verified")


def test_a_full_flash_in_the_lobby_is_reported_and_can_be_left(room):
    ann, bob = scenes.meet(room)
    bob.fill_flash()
    scenes.invite(room, ann, bob, "Travel")
    press(room, bob, "a")
    room.run(600)
    assert bob.shows("Flash is full")
    press(room, bob, "a")
    assert bob.shows("Play a friend")


def test_a_friend_is_remembered_and_can_be_forgotten(room):
    ann, bob = scenes.start_placing(room)
    for unit in (ann, bob):
        restart(room, unit)
    for unit in (ann, bob):
        choose(room, unit, "Play a friend")
    room.run(1000)
    assert ann.shows("friend")
    press(room, ann, "b")
    choose(room, ann, "Settings")
    choose(room, ann, "Friends")
    press(room, ann, "a")
    room.run(500)
    press(room, ann, "a")
    room.run(200)
    assert ann.shows("None now.")
    press(room, ann, "a", "b")
    choose(room, ann, "Play a friend")
    room.run(1000)
    press(room, bob, "a")
    choose(room, bob, "Travel")
    choose(room, bob, "End it and start anew")
    wait_for(room, ann, "Notice")
    assert ann.shows("A new friend!")


def test_a_crash_is_logged_shown_and_followed_by_one_restart(tmp_path):
    with Room(seed=1) as room:
        ann = room.add_unit()
        fault = "        if at_title:\n            yield\n            raise KeyError('x' * 300)\n"
        ann.install(build_with(ann, tmp_path, "ui/home.py", "        if at_title:\n", fault))
        room.run(1500)
        assert ann.shows("Something went wrong (KeyError)")
        room.run(60_000)
        assert len(ann.crashes) == 2, "the second waits for a press"
        assert ann.shows("(A) Restart")
        for _ in range(4):
            press(room, ann, "a")
            room.run(1500)
        log = ann.files("data")["data/crash"]
        assert len(ann.crashes) == 6
        assert 1500 < len(log) < 2048
        names = read_names(ann.files("holdfast")[NAMES_FILE])
        assert '"holdfast.ui.home", line' in restored_log(log[3:-4].decode(), names)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("    page.stage()\n", "    open('lost')\n", "OSError"),
        ("{Title: draw_title}", "{}", "KeyError"),
    ],
)
def test_a_view_that_fails_or_is_missing_is_reported(room, tmp_path, old, new, error):
    ann = room.add_unit()
    ann.install(build_with(ann, tmp_path, "ui/pixel/title.py", old, new))
    room.run(1000)
    assert error in ann.crashes[0]
    ann.power_off()
    ann.crashes.clear()


def test_a_crash_before_there_is_a_screen_restarts_once_and_then_stops(tmp_path):
    with Room(seed=1) as room:
        ann = room.add_unit()
        ann.install(build_with(ann, tmp_path, "start.py", "os.urandom(32)", "1 // 0"))
        room.run(10_000)
        assert ann.console.count("rather than restart for ever") == 1
        assert ann.files("data")["data/crash"].count(b"ZeroDivisionError") == 2


def test_a_missing_module_is_a_crash_and_does_not_set_the_match_aside(room):
    ann = room.add_unit()
    play(room, [Player(ann, "captain", against="Easy", seating="ht")], lambda: ann.screen == "Dice")
    ann.power_off()
    pack = bytearray(ann.files("holdfast")[PACK_FILE])
    row = row_of(ann.names.short_modules["holdfast.games.express.bookmark"])
    pack[4 * row : 4 * row + 4] = len(pack).to_bytes(4)
    ann.write_file(PACK_FILE, bytes(pack))
    ann.power_on()
    wait_for(room, ann, "Menu")
    press(room, ann, "a")
    room.run(1500)
    assert "ImportError" in ann.crashes.pop()
    assert "data/local" in ann.files("data")


def test_the_self_test_keeps_drawing_on_a_full_flash(room):
    ann = scenes.open_settings(room)
    ann.fill_flash()
    choose(room, ann, "Self-test")
    for button in ("a", "up", "down", "left", "right", "a", "b"):
        room.run(700)
        ann.press(button)
    room.run_until(lambda: ann.shows("Open Play a friend"), 20_000, every_ms=200)
    room.run(2000)  # by when it has a key to save
    before = ann.pixels()
    room.run(300)
    assert (ann.pixels() != before).any()


def test_a_stray_reference_to_a_match_that_was_left_keeps_little_of_it(room):
    ann, _ = scenes.start_express(room)
    ann.peek("globals().update(stray=app.station.session)")
    pause(room, ann)
    choose(room, ann, "Put aside")
    room.run(1000)
    held = ann.peek(LIVE_BYTES)
    ann.peek("globals().update(stray=None)")
    assert held - ann.peek(LIVE_BYTES) < 5500, "its own class, and not the match's"
