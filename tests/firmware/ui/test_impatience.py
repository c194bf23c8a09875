"""Children hammer on buttons, and wander off."""

import re

import pytest

from host_sim.players import Player, play
from support import scenes
from support.scenes import choose, fire, pause, press, resign, start_battle, wait_for, water


def hammer(room, units, ms):
    for _ in range(ms // 200):
        for unit in units:
            unit.tap("a")
        room.run(200)


def leave(room, unit, item="Put aside"):
    pause(room, unit)
    choose(room, unit, item)


def test_hammering_through_the_news_fires_no_shot(room):
    ann, bob = start_battle(room)
    fire(room, ann, water(bob)[0], then_ms=200)
    hammer(room, [bob], 2000)
    assert bob.shows("YOUR TURN")
    assert bob.shows("Missed you!")
    assert len(scenes.history(bob)) == 1


def test_hammering_for_a_while_does_not_skip_the_summary(room):
    ann, bob = start_battle(room)
    resign(room, ann)
    wait_for(room, bob, "Ending")
    hammer(room, [ann, bob], 2400)
    assert ann.screen == bob.screen == "Summary"


def test_hammering_does_not_replace_a_saved_match(room):
    ann, bob = start_battle(room)
    match_id = ann.peek("app.station.switchboard.unfinished_id")
    for unit in (ann, bob):
        leave(room, unit)
    for unit in (ann, bob):
        choose(room, unit, "Play a friend")
    hammer(room, [ann, bob], 4000)
    assert {unit.peek("app.station.switchboard.unfinished_id") for unit in (ann, bob)} == {match_id}


def test_the_lobby_says_when_the_opponent_is_waiting(room):
    ann, _ = start_battle(room)
    leave(room, ann)
    choose(room, ann, "Play a friend")
    room.run(1000)
    assert ann.shows("is waiting to finish your match.")
    press(room, ann, "a")
    wait_for(room, ann, "Shooting")


def test_a_resignation_reaches_a_friend_who_comes_back_later(room):
    ann, bob = start_battle(room)
    leave(room, bob)
    leave(room, ann, "Resign")
    press(room, ann, "a")
    wait_for(room, ann, "Summary")
    room.run(500)
    press(room, ann, "b")
    room.run(30_000)
    choose(room, bob, "Continue")
    wait_for(room, bob, "Ending")
    assert bob.shows("YOU WIN!")
    room.run(11_000)
    assert not ann.radio_on


def test_a_paused_player_is_told_of_their_turn(room):
    ann, bob = start_battle(room)
    miss = water(bob)[0]
    pause(room, bob)
    assert not bob.shows("your move")
    fire(room, ann, miss)
    assert bob.shows("Paused: your move")


def aiming_alone(room, level="Easy", board="devkit-oled"):
    unit = room.add_unit(board)
    player = Player(unit, "classic", against=level)
    play(room, [player], lambda: unit.screen == "Shooting")
    room.run_until(lambda: scenes.aiming(unit))
    room.run(scenes.SETTLE_MS)
    return unit


def test_hammering_is_heard_in_the_end(room):
    ann = room.add_unit()
    play(room, [Player(ann, against="Easy")], lambda: ann.screen == "Placing")
    for presses in range(10):
        assert presses > 6 or ann.screen == "Placing"
        ann.tap("a")
        room.run(250)
    assert ann.screen != "Placing"


@pytest.mark.parametrize("button", ["a", "b"])
@pytest.mark.parametrize("dismissed", [True, False])
def test_a_second_or_late_tap_on_a_warning_does_nothing_to_the_battle(room, dismissed, button):
    ann = aiming_alone(room)
    before = ann.pixels().copy()
    ann.battery_mv = 3300
    wait_for(room, ann, "Notice")
    if dismissed:
        press(room, ann, button)
    wait_for(room, ann, "Shooting")
    room.run(200)
    ann.hold(button, 250)  # which for B ends after the guard does
    room.run(1500)
    assert (ann.pixels() == before).all()


def test_a_double_tap_does_not_resign(room):
    ann = aiming_alone(room)
    leave(room, ann, "Resign")
    ann.press("a")
    room.run(1000)
    assert ann.shows("Resign?")


def think(room, ann):
    """Fire, and return as the computer begins to choose its shot."""
    ann.press("a")
    room.run_until(lambda: ann.peek("app.ui.busy"), every_ms=1)
    # Computing takes no virtual time, so stretch each pass until a press fits in the thinking.
    slow = "lambda ms, step=app.station.step: (__import__('time').sleep_ms(150), step(ms))"
    ann.peek(f"setattr(app.station, 'step', {slow})")


def stop_thinking(room, ann):
    assert ann.peek("app.ui.working"), "the presses came while it thought"
    ann.peek("delattr(app.station, 'step')")
    room.run(2500)


def test_arrows_pressed_while_the_computer_thinks_move_the_aim(room):
    ann = aiming_alone(room, "Hard")
    assert ann.shows("E5")
    think(room, ann)
    ann.press("right", "right", "down")
    stop_thinking(room, ann)
    assert ann.shows("F7")


def test_b_held_while_the_computer_thinks_pauses(room):
    ann = aiming_alone(room, "Hard")
    think(room, ann)
    ann.hold("b", 650)
    stop_thinking(room, ann)
    assert ann.shows("Paused")


def test_on_a_large_led_grid_the_turn_light_is_red_for_the_computers_whole_turn(room):
    ann = aiming_alone(room, board="ws2812-16x16")
    ann.press("a")
    lights = ""
    for _ in range(66):
        room.run(60)
        red, green, _blue = ann.display.values()[-1, -1]
        lights += "r" if red else "g" if green else "."
    # A second and a half for each shot. While the computer has its turn, the red light winks.
    assert re.fullmatch(r"g{20,26}r{14,18}[r.]{10,18}g+", lights)
