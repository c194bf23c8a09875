import os

import pytest

from host_sim.players import Player, play
from support import scenes
from support.golden import GOLDEN_DIR, screens_drawn
from support.records import full_records
from support.scenes import choose, pause, press, wait_for


@pytest.mark.skipif(bool(os.environ.get("WRITE_GOLDENS")), reason="they are being written")
def test_every_screen_has_a_golden_picture():
    drawn = {name.lower() for name in screens_drawn("pixel")}
    assert drawn == {path.stem.split("-")[0] for path in GOLDEN_DIR.glob("oled/*.png")}


def test_home(room, album):
    ann = room.add_unit()
    wait_for(room, ann, "Title")
    room.run(200)
    album.take(ann, "title")
    press(room, ann, "a")
    album.take(ann, "menu-home")
    choose(room, ann, "How to play")
    choose(room, ann, "Travel")
    album.take(ann, "notice-rules")
    press(room, ann, "b", "b")
    choose(room, ann, "Play a friend")
    room.run(500)
    album.take(ann, "nearby-empty")
    room.run(10_000)
    album.take(ann, "nearby-advice")


def test_settings(room, album):
    ann = scenes.open_settings(room)
    album.take(ann, "menu-settings")
    press(room, ann, "a", "right")
    album.take(ann, "naming")
    press(room, ann, "b")
    choose(room, ann, "Self-test")
    album.take(ann, "pattern")
    press(room, ann, "a", "down")
    room.run(500)
    album.take(ann, "notice-wrong-button")


def test_inviting(room, album):
    ann, bob = scenes.meet(room)
    album.take(ann, "nearby")
    press(room, ann, "a")
    album.take(ann, "menu-games")
    press(room, ann, "b")
    scenes.invite(room, ann, bob, "Classic")
    album.take(ann, "notice-inviting")
    album.take(bob, "notice-invitation")
    press(room, bob, "b")
    room.run(100)
    album.take(ann, "notice-declined")


def test_records(room, album):
    ann = room.add_unit(powered=False)
    ann.write_file("data/records", full_records())
    ann.power_on()
    wait_for(room, ann, "Title")
    press(room, ann, "a")
    choose(room, ann, "Records")
    album.take(ann, "menu-records")
    for page in ("By game", "By computer level", "By friend", "Fewest shots", "Reset"):
        choose(room, ann, page)
        album.take(ann, "menu-records-" + page.split()[-1].lower())
        press(room, ann, "b")


def test_playing_alone(room, album):
    ann = room.add_unit()
    wait_for(room, ann, "Title")
    press(room, ann, "a")
    choose(room, ann, "Play the computer")
    press(room, ann, "right")
    album.take(ann, "menu-switch")
    press(room, ann, "a")
    album.take(ann, "menu-levels")
    press(room, ann, "b")
    choose(room, ann, "Admiral's Game")
    press(room, ann, "down", "right")
    album.take(ann, "menu-express-computer")
    player = Player(ann, "admiral")
    press(room, ann, "a")
    room.run_until(lambda: ann.screen != "Menu")
    play(room, [player], lambda: ann.screen == "Table" and ann.reading().extras)
    pause(room, ann)
    choose(room, ann, "Hint")
    room.run(300)
    album.take(ann, "notice-hint")
    pause(room, ann)
    choose(room, ann, "Put aside")
    choose(room, ann, "Pass and play")
    choose(room, ann, "Travel")
    choose(room, ann, "End it and start anew")
    room.run(200)
    album.take(ann, "notice-curtain")


def test_house_rules_and_armada(room, album):
    ann = scenes.start_menu(room)
    scenes.tour_house_rules(room, ann, lambda: album.take(ann, ann.screen.lower()))
