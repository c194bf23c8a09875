"""The first start, the guided games, and a unit that the first release had used."""

from pathlib import Path

import pytest

from host_sim.players import Player
from host_sim.reading import key_of, keys_of
from support import scenes
from support.household import from_pause, players_file, start_again, unit_with, walk
from support.scenes import SETTLE_MS, choose, pointed_at, press, wait_for

WELL_USED = Path(__file__).parents[2] / "fixtures/v1/well-used"
GUIDES = {"LEARN_SEA": "Shooting", "LEARN_EXPRESS": "Table"}


def welcomed(room, board="devkit-oled"):
    """Return a unit from the factory that offers the guided game."""
    unit = room.add_unit(board, language=None)
    wait_for(room, unit, "Menu")
    assert key_of(unit.reading().title) == "LANGUAGE"
    press(room, unit, "a")
    wait_for(room, unit, "Notice")
    return unit


def saved(unit):
    return {path.removeprefix("data/") for path in unit.files("data")}


def follow_guide(room, unit, until):
    """Play on, looking at each screen before acting. Return the keys of the notices on the way."""
    player, told = Player(unit, against="Easy"), []

    def step():
        seen = unit.reading()
        told.extend([key_of(seen.text)] * (seen.screen == "Notice"))
        if not (done := until()) and (seen.age_ms or 0) > SETTLE_MS:
            player.act()
        return done

    room.run_until(step, 600_000, 150)
    return list(dict.fromkeys(told))


@pytest.mark.parametrize("board", ["devkit-oled", "ws2812-8x8", "odroid-go"])
def test_a_newcomer_who_skips_the_guide_fires_within_eight_presses(room, board):
    unit = room.add_unit(board, language=None)
    presses = 0
    while not (unit.screen == "Shooting" and scenes.shots(unit)):
        room.run(1000)
        seen = unit.reading()
        if seen.screen in ("Menu", "Notice", "Placing") or scenes.aiming(unit):
            press(room, unit, "b" if key_of(seen.back) == "SKIP" else "a")
            presses += 1
        assert presses <= 8
        assert room.now_ms < 40_000
    assert unit.peek("app.station.session.match.terms.top_level()") == 4, "the Beginner"


def test_the_language_is_asked_once_and_kept(room):
    unit = room.add_unit(language=None)
    walk(room, unit, "Deutsch")
    press(room, unit, "b")
    wait_for(room, unit, "Menu")
    german = unit.text()
    scenes.restart(room, unit)
    assert unit.screen == "Title"
    press(room, unit, "a", "down")
    assert unit.text() == german
    assert not unit.shows("Play")
    walk(room, unit, "SETTINGS", "LANGUAGE", "English")
    start_again(room, unit)
    assert unit.shows("Play a friend")


def test_the_welcomes_guided_game_teaches_by_doing_and_leaves_nothing(room):
    unit = welcomed(room)
    press(room, unit, "a")
    tips = follow_guide(room, unit, lambda: unit.screen == "Menu")
    assert tips[:3] == ["TIP_HIDE", "TIP_TURN", "TIP_READY"]
    assert {"TIP_AIM", "TIP_THEIR_TURN", "TIP_LAST"} < set(tips)
    assert saved(unit) == {"settings"}
    assert not {"CONTINUE", "REPLAY_LAST"} & set(keys_of(unit.reading().items))


def test_the_guided_dice_game_is_under_how_to_play_and_leaves_nothing(room):
    unit = unit_with(room)
    walk(room, unit, "HOW_TO_PLAY", "LEARN_EXPRESS")
    tips = follow_guide(room, unit, lambda: "RECORDS" in keys_of(unit.reading().items or ()))
    assert {"TIP_LINE", "TIP_ATTACKER", "TIP_TARGET", "TIP_DICE", "TIP_LAST"} <= set(tips)
    assert saved(unit) == {"settings"}


@pytest.mark.slow
@pytest.mark.parametrize(("guide", "board"), [("LEARN_SEA", "cyd"), ("LEARN_EXPRESS", "nugget")])
def test_waiting_in_a_guided_game_allocates_nothing(room, guide, board):
    unit = scenes.start_menu(room, board, bits=32)
    walk(room, unit, "HOW_TO_PLAY", guide)
    follow_guide(room, unit, lambda: "RECORDS" in keys_of(unit.reading().items or ()))
    assert GUIDES[guide] in unit.idle_allocs
    assert {screen: size for screen, size in unit.idle_allocs.items() if size} == {}


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guided_game_can_be_left_in_any_way_and_spares_a_saved_match(room, guide):
    unit = scenes.aiming_alone(room, "devkit-oled", "mini")
    from_pause(room, unit, "PUT_ASIDE")
    before = unit.files("data")
    for way in ("PUT_ASIDE", "RESIGN", "a power cut"):
        walk(room, unit, "HOW_TO_PLAY", guide)
        follow_guide(room, unit, lambda: unit.screen == GUIDES[guide])
        wait_for(room, unit, "Notice")  # a tip
        room.run(SETTLE_MS)
        assert scenes.pause(room, unit)
        if way == "a power cut":
            start_again(room, unit)
        else:
            choose(room, unit, way)
        if way == "RESIGN":
            press(room, unit, "a")
        scenes.Hands(room, unit).wait_for_item("RECORDS")
        assert unit.files("data") == before, way


def well_used(room, **files):
    return unit_with(
        room, **{path.name: path.read_bytes() for path in WELL_USED.iterdir()}, **files
    )


def table(room, unit, page):
    walk(room, unit, page)
    seen = unit.reading()
    press(room, unit, "b")
    return dict(zip(seen.items, seen.notes, strict=True))


def test_the_first_releases_settings_are_kept_and_it_is_not_welcomed(room):
    unit = well_used(room)
    for _ in range(2):
        settings = table(room, unit, "SETTINGS")
        kept = [settings[item] for item in ("Name", "Sound", "Brightness", "Language")]
        assert kept == ["Twift Tern", "Off", 4, "English"]
        walk(room, unit, "SETTINGS", "QUICK_PACE")  # which saves them in the new way
        start_again(room, unit)
    assert not any(hz for _, hz in unit.tones)


def test_the_first_releases_records_become_the_first_players(room):
    unit = well_used(room, players=players_file("Ada", "Ben"))
    walk(room, unit, "RECORDS", "Ada")
    assert unit.shows("Streak: 3 won")
    assert table(room, unit, "BY_GAME") == {
        "Classic": "won 0/1",
        "Mini": "won 3/3",
        "Captain's Game": "won 1/1",
        "Admiral's Game": "won 1/1",
    }
    assert table(room, unit, "BY_LEVEL") == {"Easy": "won 3/3", "Hard": "won 1/2"}
    assert table(room, unit, "BY_FRIEND") == {"Noble Coral": "won 1/1"}
    assert table(room, unit, "FEWEST") == {"Mini": 29}
    press(room, unit, "b")
    walk(room, unit, "RECORDS", "Ben", "BY_GAME")
    assert unit.shows("Nothing yet.")


def test_the_first_releases_choices_mean_what_they_meant(room):
    unit = well_used(room)
    walk(room, unit, "PLAY_THE_COMPUTER")
    assert pointed_at(unit) == "Mini"
    assert key_of(unit.reading().notes[0]) == "SWITCH_AGAIN"
    for game, level in (("Mini", "Easy"), ("Classic", "Hard")):
        walk(room, unit, game)
        assert pointed_at(unit) == level
        press(room, unit, "b")
    walk(room, unit, "Admiral's Game")
    assert unit.reading().notes == [3, 3, "Player", "Normal", "Hard"]

    start_again(room, unit)
    for each in (unit, room.add_unit()):
        scenes.enter_lobby(room, each)
    room.run_until(lambda: unit.reading().items)
    friend = pointed_at(unit)
    press(room, unit, "a")
    walk(room, unit, "Captain's Game")
    assert unit.reading().notes == [2, 3, "Here", friend, "Hard"]
