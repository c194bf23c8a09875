"""Armada's powers, through buttons and pixels."""

import pytest

from host_sim.players import Player, play
from host_sim.reading import key_of, keys_of
from support import scenes
from support.scenes import (
    SETTLE_MS,
    aim_power,
    await_turn,
    choose,
    open_powers,
    pause,
    press,
    wait_for,
)

X_AT_F6 = [44, 46, 55, 64, 66]


def marked(unit):
    return [square for square, mark in enumerate(scenes.marks(unit)) if mark]


@pytest.mark.parametrize("board", ["devkit-oled", "t-display", "cyd", "cardputer"])
def test_a_power_shows_its_reach_and_serves_once_in_every_scheme(room, board):
    unit = scenes.aiming_alone(room, board, "armada")
    aim_power(room, unit, "AIR_STRIKE", 55)
    assert list(unit.reading().area) == X_AT_F6
    assert scenes.shots(unit) == []
    press(room, unit, "a")
    wait_for(room, unit, "Unleashed")
    await_turn(room, unit)
    assert marked(unit) == X_AT_F6
    open_powers(room, unit)
    assert keys_of(unit.reading().items)[0] == "BROADSIDE"


def test_backing_out_or_aiming_at_nothing_new_costs_no_power(room):
    unit = scenes.aiming_alone(room, "devkit-oled", "armada")
    for square in (0, 1):
        scenes.fire(room, unit, square)
        await_turn(room, unit)
    aim_power(room, unit, "BROADSIDE", 0)
    press(room, unit, "a")
    assert unit.screen == "Aiming"
    assert key_of(unit.reading().text) == "SHOT_ALREADY"
    press(room, unit, "b")
    await_turn(room, unit)
    assert marked(unit) == [0, 1]
    open_powers(room, unit)
    assert keys_of(unit.reading().items).count("BROADSIDE") == 2


def test_both_see_a_sonar_and_its_owner_can_look_it_up_after_a_cut(room):
    units = ann, bob = scenes.start_battle(room, "Armada")
    centre = scenes.hulls(bob)[0][2]
    aim_power(room, ann, "SONAR", centre)
    area = list(ann.reading().area)
    count = sum(square in area for hull in scenes.hulls(bob) for square in hull)
    press(room, ann, "a")
    wait_for(room, bob, "Unleashed")
    room.run(2000)
    assert list(bob.reading().area) == area
    assert all(unit.shows(f"Ship parts: {count}") for unit in units)
    await_turn(room, bob)
    scenes.fire(room, bob, scenes.water(ann)[0])
    scenes.restart(room, ann)
    play(room, [Player(ann)], lambda: ann.screen == "Shooting")
    await_turn(room, ann)
    assert marked(ann) == []
    open_powers(room, ann)
    choose(room, ann, "SONAR_AT")
    wait_for(room, ann, "Unleashed")
    assert list(ann.reading().area) == area
    assert ann.shows(f"Ship parts: {count}")


def test_a_torpedo_fired_at_a_friend_who_is_off_is_answered_when_they_are_back(room):
    ann, bob = scenes.start_battle(room, "Armada")
    row = scenes.hulls(bob)[0][0] // 10
    first = min(square for hull in scenes.hulls(bob) for square in hull if square // 10 == row)
    aim_power(room, ann, "TORPEDO", 10 * row)
    bob.power_off()
    press(room, ann, "a")
    scenes.restart(room, ann)
    bob.power_on()
    players = [Player(unit) for unit in (ann, bob)]
    play(room, players, lambda: scenes.aiming(bob))
    await_turn(room, bob)
    scenes.fire(room, bob, scenes.water(ann)[0])
    await_turn(room, ann)
    assert marked(ann) == list(range(10 * row, first + 1))


@pytest.mark.parametrize("aims", [False, True])
def test_a_friend_who_resigns_ends_the_choosing_of_a_power(room, aims):
    ann, bob = scenes.start_battle(room, "Armada")
    open_powers(room, ann)
    if aims:
        choose(room, ann, "SONAR")
    scenes.resign(room, bob)
    wait_for(room, ann, "Summary")
    assert ann.shows("YOU WIN")


def test_a_pause_comes_back_to_the_power_being_aimed_and_a_hint_follows(room):
    unit = scenes.aiming_alone(room, "devkit-oled", "armada")
    aim_power(room, unit, "AIR_STRIKE", 55)
    assert pause(room, unit)
    press(room, unit, "b")
    assert list(unit.reading().area) == X_AT_F6
    press(room, unit, "b")
    await_turn(room, unit)
    pause(room, unit)
    choose(room, unit, "Hint")
    room.run_until(lambda: key_of(unit.reading().news) == "TRY_AT")


def test_no_power_is_ready_during_a_head_start(room):
    unit = room.add_unit()
    player = Player(unit, "armada", against="Easy", handicap=b"\1\0")
    play(room, [player], lambda: unit.screen == "Shooting")
    await_turn(room, unit)
    open_powers(room, unit)
    assert unit.shows("No power is ready")
    choose(room, unit, "SEE_MY_SEA")
    room.run(SETTLE_MS)
    assert key_of(unit.reading().choose) == "AIM"


def test_passing_the_unit_hides_an_idle_aim_and_tells_the_next_player_of_the_power(room):
    unit = room.add_unit()
    play(room, [Player(unit, "armada", against="Player")], lambda: scenes.aiming(unit))
    room.run(SETTLE_MS)
    aim_power(room, unit, "AIR_STRIKE", 55)
    room.run_until(lambda: scenes.behind_curtain(unit), 120_000, 1000)
    press(room, unit, "wake")
    room.run(SETTLE_MS)
    scenes.lift_curtain(room, unit)
    press(room, unit, "a")
    room.run_until(lambda: scenes.behind_curtain(unit), 20_000, 100)
    room.run(SETTLE_MS)
    scenes.lift_curtain(room, unit)
    assert unit.shows("Look out!")
    assert list(unit.reading().area) == X_AT_F6


def test_the_replay_names_each_power(room):
    unit = scenes.aiming_alone(room, "devkit-oled", "armada")
    for power in ("AIR_STRIKE", "SONAR"):
        aim_power(room, unit, power, 55)
        press(room, unit, "a")
        wait_for(room, unit, "Unleashed")
        await_turn(room, unit)
    scenes.resign(room, unit)
    wait_for(room, unit, "Summary")
    scenes.open_replay(room, unit, "SeaReplay")
    told = []
    for _ in range(unit.reading().last):
        press(room, unit, "a")
        told += [key_of(unit.reading().shot[1])] * (unit.reading().shot[0] == "F6")
    assert [key for key in told if key.startswith("SHORT")] == ["SHORT_STRIKE", "SHORT_SONAR"]
