"""Flashing another table of games over a unit with a match under way."""

import shutil
from pathlib import Path

import pytest

from host_sim import Room
from host_sim.serial_port import SerialPort
from host_tools.build import build_files
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import load_profile
from host_tools.saves.layout import MatchFile, write_records
from support import scenes

UNFINISHED = Path(__file__).parents[2] / "fixtures/v1/sea-unfinished/bob"


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A build with another Travel, and one more game."""
    copy = shutil.copytree(FIRMWARE_DIR, tmp_path_factory.mktemp("edited") / "firmware")
    table = copy / "holdfast/rules/games.py"
    text = table.read_text().replace('("frigate", 2)', '("frigate", 3)')
    table.write_text(text.replace("GAMES = (", 'GAMES = (Variant("pond", "Pond", 9, 9, _CLASSIC),'))
    return build_files(load_profile("devkit-oled"), copy)


def test_a_match_under_other_rules_waits_on_both_units_and_comes_back(edited):
    with Room(seed=1) as room:
        ann, bob = scenes.start_battle(room)
        stock = build_files(ann.profile)
        ann.install(edited)
        saves = ann.files("data")
        scenes.wait_for(room, ann, "Title")
        scenes.press(room, ann, "a")
        assert ann.shows("The saved match has other rules.")
        scenes.press(room, ann, "a")
        scenes.choose(room, ann, "Play a friend")
        room.run(4000)  # Bob's unit is calling for the match, and must not hear that it is lost.
        assert ann.files("data") == saves
        ann.install(stock)
        scenes.wait_for(room, ann, "Menu")
        scenes.choose(room, ann, "Continue")
        room.run_until(lambda: ann.shows("TURN") and bob.shows("TURN"))
        assert not ann.crashes


def test_a_new_match_asks_before_it_replaces_one_under_other_rules():
    match = MatchFile(b"id01", b"gone\0\2\0\1pond", 0, bytes(32), bytes(71), ())
    with Room() as room:
        unit = room.add_unit(powered=False)
        unit.write_file("data/local", write_records(match.payloads()))
        unit.power_on()
        scenes.wait_for(room, unit, "Title")
        assert unit.console.startswith("start: board\nstart: radio\n")
        scenes.press(room, unit, "a")
        scenes.press(room, unit, "a")
        scenes.choose(room, unit, "Pass and play")
        scenes.choose(room, unit, "Travel")
        assert unit.shows("Unfinished: other rules")
        assert unit.shows("Keep that match")


@pytest.mark.parametrize(
    ("game", "handicap", "cause"),
    [("travel", b"\0\0\1", "has other rules"), ("pond", b"", "needs a game that this build lacks")],
)
def test_flash_names_an_added_game_and_a_match_that_it_would_strand(
    holdfast, edited, game, handicap, cause
):
    with Room() as room:
        unit = room.add_unit(powered=False)
        unit.install(edited)
        unit.power_on()
        scenes.wait_for(room, unit, "Title")
        rules = unit.peek(
            f"__import__('holdfast.rules.games').rules.games.find_game({game!r}).rules_hash"
        )
        unit.power_off()
        terms = rules + b"\0\2\0\1" + game.encode() + handicap
        match = MatchFile(b"id01", terms, 0, bytes(32), bytes(71), ())
        unit.write_file("data/local", write_records(match.payloads()))
        unit.power_on()
        before = unit.files()
        with SerialPort(unit, speed=100) as port:
            output = holdfast("flash", "--port", port.path, status=2)
        assert f"unfinished match of {game} {cause}" in output
        assert "will be lost: the game pond." in output
        assert unit.files() == before


def test_a_match_that_the_first_release_set_aside_comes_back_with_its_own_tail(holdfast, plug_in):
    match, tail = (next(UNFINISHED.rglob(name)).read_bytes() for name in ("linked", "linked-tail"))
    older = {"data/linked.2": b"damaged", "data/tail/linked-tail.1": write_records([b"stale"])}
    older["data/tail/linked-tail.3"] = b"damaged"
    unit, port = plug_in(files=older | {"data/linked.1": match, "data/tail/linked-tail.2": tail})
    assert "can be continued" in holdfast("flash", "--port", port)
    assert unit.files("data") == older | {"data/linked": match, "data/tail/linked-tail": tail}
