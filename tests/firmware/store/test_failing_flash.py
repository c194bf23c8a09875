"""A flash that is full or fails is named for what it is, and costs nothing that was saved."""

import builtins
import errno

import pytest

from holdfast.store import flash
from holdfast.store.flash import Flash, FlashError
from holdfast.store.friends import Friends
from holdfast.store.journal import Journal
from holdfast.text.keys import Text
from holdfast.ui.dialogs import flash_title
from host_sim import Room
from host_sim.players import Player, play
from support import scenes
from support.scenes import choose, pause, press, wait_for
from support.stations import Ether


def break_files(monkeypatch, *names):
    def failing(path, mode):
        if path.endswith(names):
            raise OSError(errno.EIO, "I/O error")
        return builtins.open(path, mode)  # noqa: PTH123

    monkeypatch.setattr(flash, "open", failing, raising=False)


@pytest.mark.parametrize("name", ["friends", "identity"])
def test_a_file_that_cannot_be_opened_is_not_taken_for_a_missing_one(tmp_path, monkeypatch, name):
    ether = Ether(tmp_path)
    ann, bob = ether.start()
    for device in (ann, bob):
        device.station.leave()
    before = {path: path.read_bytes() for path in ann.folder.glob("*") if path.is_file()}
    bob.open_lobby()
    break_files(monkeypatch, f"{ann.folder}/{name}")
    try:
        ann.open_lobby()
        ether.run(3000)
        error = ann.lobby.flash_error
    except FlashError as raised:
        error = raised
    assert flash_title(error) == Text.FLASH_FAULT
    assert {path: path.read_bytes() for path in ann.folder.glob("*") if path.is_file()} == before
    monkeypatch.undo()
    assert len(Friends(ann.station.flash).all()) == 1


def test_a_save_that_cannot_be_opened_is_not_reported_as_gone(tmp_path, monkeypatch):
    ether = Ether(tmp_path)
    ann, bob = ether.start()
    ether.run(200)
    ann.station.leave()
    break_files(monkeypatch, f"{ann.folder}/linked")
    ether.run(5000)
    monkeypatch.undo()
    ann.resume()
    ether.finish()
    assert bob.match.winner is not None


@pytest.mark.parametrize("landed", [False, True])
def test_an_append_that_fails_late_is_not_saved_twice(tmp_path, monkeypatch, landed):
    files = Flash(str(tmp_path))
    journal = Journal(files, "local")
    journal.begin(b"header")
    journal.append(b"a" * 100)
    write = files.write

    def fail(*arguments):
        if landed:
            write(*arguments)
        raise FlashError(OSError(errno.EIO, "I/O error"))

    with monkeypatch.context() as patch:
        patch.setattr(files, "write", fail)
        with pytest.raises(FlashError):
            journal.append(b"b" * 30)
    journal.append(b"b" * 30 + b"c")
    assert b"".join(Journal(files, "local").read()) == b"header" + b"a" * 100 + b"b" * 30 + b"c"
    assert journal.length == 131


def test_a_chip_that_fails_is_not_called_full_and_play_goes_on(room):
    ann, bob = scenes.start_battle(room)
    scenes.aim(room, ann, scenes.water(bob)[0])
    ann.fail_flash(writes=1000)
    press(room, ann, "a")
    room.run(300)
    assert ann.shows("Flash fault")
    ann.fail_flash(writes=0)
    room.run_until(lambda: bob.shows("Missed you!"), 5000, every_ms=250)


@pytest.mark.parametrize("put_aside", [False, True])
def test_a_resignation_counts_only_once_it_is_saved(room, put_aside):
    ann, bob = scenes.start_battle(room)
    pause(room, ann)
    choose(room, ann, "Resign")
    ann.fail_flash(writes=1000)
    press(room, ann, "a")
    room.run(4000)
    assert ann.shows("The match waits until it can be saved.")
    if put_aside:
        press(room, ann, "b")
        choose(room, ann, "Put aside")
    ann.fail_flash(writes=0)
    if put_aside:
        choose(room, ann, "Continue")
    for unit in (ann, bob):
        wait_for(room, unit, "Shooting" if put_aside else "Ending")
    assert ann.shows("YOU LOSE") == bob.shows("YOU WIN!") == (not put_aside)


def test_a_match_that_cannot_begin_says_why(room):
    ann = scenes.start_menu(room)
    ann.fill_flash()
    play(room, [Player(ann, against="Easy")], lambda: ann.screen == "Notice")
    room.run(100)
    assert ann.shows("Flash is full")
    press(room, ann, "a")
    room.run(100)
    assert ann.shows("Play the computer")


def test_a_damaged_file_that_could_not_be_moved_is_not_overwritten(tmp_path, monkeypatch):
    def fail(*paths):
        raise OSError(errno.EIO, "I/O error")

    (tmp_path / "friends").write_bytes(b"damaged")
    files = Flash(str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(flash.os, "rename", fail)
        assert files.read("friends") == b""
        with pytest.raises(FlashError):
            files.write("friends", b"new")
    files.write("friends", b"new")
    assert (tmp_path / "friends.1").read_bytes() == b"damaged"


def test_a_read_that_fails_while_code_is_loaded_ends_in_a_restart():
    with Room(seed=1) as room:
        unit = room.add_unit()
        room.run(2500)
        press(room, unit, "a")
        unit.fail_flash(reads=1)
        press(room, unit, "a")
        assert unit.shows("Sorry")
        wait_for(room, unit, "Title")
        assert len(unit.crashes) == 1


def test_words_that_could_not_be_read_at_first_come_out_right(room):
    units = sound, failing = room.add_unit(), room.add_unit()
    room.run(2500)
    for unit in units:
        press(room, unit, "a")
    for _ in range(7):
        failing.fail_flash(reads=1)
        for unit in units:
            press(room, unit, "down")
        assert failing.text() == sound.text()
