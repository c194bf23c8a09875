"""The settings that fit a handheld to its owner, and the pace of play."""

import numpy as np
import pytest

from host_sim import Room
from host_sim.reading import key_of
from support import scenes
from support.household import (
    begin_mini,
    from_pause,
    players_file,
    settings_with,
    start_again,
    unit_with,
    walk,
)
from support.records import full_records
from support.scenes import SETTLE_MS, fire, hulls, press, start_battle, wait_for


def home_picture(room, unit):
    start_again(room, unit)
    room.run(300)
    return unit.colours().copy()


@pytest.mark.parametrize(
    "board", ["devkit-oled", "ws2812-8x8", "max7219-32x8", "m5stickc-plus", "m5-core", "c6-lcd"]
)
def test_the_screen_turns_round_and_stays_so(room, board):
    unit = unit_with(room, board)
    upright = home_picture(room, unit)
    walk(room, unit, "SETTINGS", "TURN_SCREEN")
    assert upright.any()
    assert (home_picture(room, unit) == np.rot90(upright, 2)).all()


def test_the_arrows_turn_with_the_screen(room):
    unit = unit_with(room, settings=settings_with(turned=1))
    unit.press("up", "a")
    room.run(SETTLE_MS)
    assert key_of(unit.reading().title) == "WHICH_GAME"
    while unit.screen != "Shooting":
        press(room, unit, "a")
    scenes.await_turn(room, unit)
    for button, step in (("up", 10), ("left", 1), ("down", -10), ("right", -1)):
        before = unit.reading().cursor
        press(room, unit, button)
        assert unit.reading().cursor == before + step


def touch_turned(room, unit, row):
    seen, glass = unit.reading(), unit.profile.display
    left, top, width, height, _ = seen.targets
    x, y = left + width // 2, top + height // 2 + height * seen.cells.index(row + 1)
    unit.touch(glass.width - 1 - x, glass.height - 1 - y)
    room.run(SETTLE_MS)


def test_a_touch_lands_where_the_turned_picture_is(room):
    unit = scenes.open_settings(room, "cyd")
    walk(room, unit, "TURN_SCREEN")
    row = unit.reading().index - 2
    touch_turned(room, unit, row)
    assert unit.reading().index == row
    scenes.restart(room, unit)
    unit.touch(160, 120)
    room.run(SETTLE_MS)
    touch_turned(room, unit, 0)
    assert unit.screen == "Nearby"


def test_it_dims_and_sleeps_when_it_is_told_to(room):
    unit = scenes.open_settings(room)
    walk(room, unit, "SLEEP_AFTER", "DIM_AFTER", "DIM_AFTER")
    assert unit.shows("Dim after < 15 s >")
    assert unit.shows("Sleep after < 5 min >")
    start_again(room, unit)
    bright = unit.display.brightness
    room.run(14_000)
    assert unit.display.brightness == bright
    room.run(2000)
    assert unit.display.brightness < bright
    unit.peek("setattr(app.ui, 'idle_ms', 298_000)")
    room.run(1000)
    assert not unit.asleep
    room.run(2000)
    assert unit.asleep


def with_fleets_hidden(board, shuffles):
    """Return what a player sees as the battle begins, and after asking for their own sea."""
    with Room(seed=1) as room:
        unit = unit_with(room, board, settings=settings_with(hide_fleet=1))
        walk(room, unit, "PLAY_THE_COMPUTER", "Mini", "Easy")
        press(room, unit, *["right"] * shuffles)
        press(room, unit, "a")
        wait_for(room, unit, "Shooting")
        room.run(300)
        first = unit.colours().copy()
        scenes.await_turn(room, unit)
        press(room, unit, "b")
        return first, unit.colours().copy()


@pytest.mark.parametrize("board", ["devkit-oled", "ws2812-16x16", "odroid-go"])
def test_a_hidden_fleet_shows_only_when_it_is_asked_for(board):
    one, other = with_fleets_hidden(board, 1), with_fleets_hidden(board, 2)
    assert (one[0] == other[0]).all()
    assert (one[1] != other[1]).any()


def test_turning_the_screen_swaps_the_names_of_an_upper_and_a_lower_button(room):
    unit = unit_with(room, "t-display")
    assert unit.shows("Lower: Choose")
    walk(room, unit, "SETTINGS", "TURN_SCREEN")
    catalogue = "app.ui.surface.catalogue"
    assert unit.peek(f"{catalogue}.say(dict({catalogue}.signs)[b'[choose]'])") == b"Upper"


def test_everything_is_erased_only_after_asking_twice(room):
    unit = unit_with(room, records=full_records(), settings=settings_with(dim_s=15))
    begin_mini(room, unit)
    from_pause(room, unit, "PUT_ASIDE")
    unit.power_off()
    unit.write_file("data/players", players_file("Ada"))
    start_again(room, unit)
    before = unit.files("data")
    walk(room, unit, "SETTINGS", "ERASE_ALL")
    for _ in range(12):
        press(room, unit, "a")
    room.run(SETTLE_MS)
    if key_of(unit.reading().title) == "SETTINGS":
        walk(room, unit, "ERASE_ALL")
    walk(room, unit, "ERASE_ALL")
    press(room, unit, "b")
    assert unit.files("data") == before

    walk(room, unit, "ERASE_ALL", "ERASE_ALL")
    assert unit.shows("will be gone")
    press(room, unit, "a")
    scenes.Hands(room, unit).wait_for_item("Deutsch")
    assert unit.files("data") == {}
    walk(room, unit, "English")
    press(room, unit, "b")
    walk(room, unit, "SETTINGS")
    assert "45 s" in unit.reading().notes


def test_the_next_start_finishes_an_erasure_that_a_power_cut_broke_off(room):
    unit = unit_with(room, records=full_records(), players=players_file("Ada"), terms=b"")
    walk(room, unit, "SETTINGS", "ERASE_ALL", "ERASE_ALL")
    unit.tap("a")
    room.run_until(lambda: len(unit.files("data")) < 4, 2000, 1)
    unit.power_off()
    assert len(unit.files("data")) == 3
    unit.power_on()
    scenes.Hands(room, unit).wait_for_item("Deutsch")
    assert unit.files("data") == {}


@pytest.mark.parametrize("item", ["RULES", "SOUND_AND_LIGHT"])
def test_the_menu_of_a_match_keeps_its_row(room, item):
    unit = unit_with(room)
    begin_mini(room, unit)
    from_pause(room, unit, item)
    room.run(SETTLE_MS)
    press(room, unit, "b")
    seen = unit.reading()
    assert key_of(seen.items[seen.index]) == item


def test_sound_and_light_are_changed_in_mid_match_and_kept(room):
    unit = unit_with(room)
    begin_mini(room, unit)
    usual = unit.display.brightness
    from_pause(room, unit, "SOUND_AND_LIGHT")
    duties = []
    for step in ("left", "left", "right"):
        press(room, unit, 1, step)
        duties.append(unit._board.parts.outputs.share_high(unit.profile.buzzer.pin))
        room.run(400)
    assert 0 < duties[1] < duties[0] == duties[2]
    walk(room, unit, "BRIGHTNESS", "SOUND")
    assert unit.display.brightness > usual
    press(room, unit, "b", "b")
    room.run(SETTLE_MS)
    unit.tones.clear()
    fire(room, unit, 0)
    assert scenes.shots(unit) == [0]
    assert not unit.tones
    start_again(room, unit)
    walk(room, unit, "SETTINGS")
    assert unit.reading().notes[1:4] == ["Off", "2", 4]


def telling_ms(room, unit, button=None):
    """Fire at water, and return for how long the shot is shown."""
    taken = {*sum(scenes.foes_hulls(unit), []), *scenes.shots(unit)}  # noqa: RUF017
    scenes.aim(room, unit, min(set(range(64)) - taken))
    fired = len(scenes.shots(unit))
    began = room.now_ms
    unit.press("a")
    room.run_until(lambda: unit.reading().telling)
    while (seen := unit.reading()).telling and seen.own_turn:
        if button and seen.age_ms > 160 and not unit.tapping:
            unit.tap(button)
        room.run(20)
    took_ms = room.now_ms - began
    scenes.await_turn(room, unit)
    assert len(scenes.shots(unit)) == fired + 1
    return took_ms


def test_any_press_hurries_a_shot_and_so_does_the_quick_pace(room):
    unit = unit_with(room)
    begin_mini(room, unit)
    usual_ms = telling_ms(room, unit)
    assert usual_ms > 1300
    for button in ("a", "b", "left"):
        assert telling_ms(room, unit, button) < usual_ms / 2, button
    from_pause(room, unit, "SOUND_AND_LIGHT", "QUICK_PACE")
    press(room, unit, "b", "b")
    room.run(SETTLE_MS)
    assert telling_ms(room, unit) < usual_ms / 2


def test_a_shell_in_flight_does_not_give_its_answer_away(room):
    ann, bob = start_battle(room)
    square = hulls(bob)[0][0]
    fire(room, ann, square, then_ms=400)
    assert ann.shows("FIRE!")
    assert bob.shows("Look out!")
    assert scenes.marks(bob)[square] == 0
    room.run(400)
    assert ann.shows("HIT!")
    assert bob.shows("HIT!")


def test_the_last_ship_afloat_sounds_an_alarm(room):
    ann, bob = start_battle(room)
    ships = hulls(bob)[:-1]
    alarms = []
    for hull in ships:
        for square in hull:
            scenes.await_turn(room, ann)
            fire(room, ann, square, then_ms=200)
        wait_for(room, bob, "Sinking")
        room.run_until(lambda: bob.screen not in ("Sinking", "Screen"))
        alarms.append(bob.screen == "Alarm")
    assert alarms == [False, False, True]
    bob.tones.clear()
    room.run(600)
    assert bob.shows("YOUR LAST SHIP!")
    assert ann.shows("ONE SHIP TO GO!")
    assert bob.tones
