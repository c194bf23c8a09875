"""One, two and three buttons."""

from itertools import pairwise

import pytest

from dev.pace import seconds_a_shot
from host_sim.players import Player, play
from host_sim.players.fingers import next_move
from host_sim.reading import key_of
from support import scenes
from support.scenes import aiming_alone, await_turn, choose, pointed_at, shots

HOLD_MS = 700


def tap(room, unit, *names):
    for name in names:
        unit.press(name)
        room.run(100)


def test_prompts_name_the_boards_own_buttons_and_each_does_what_it_says(room):
    unit = scenes.start_menu(room, "m5-core")
    room.run(300)
    assert unit.shows("B: Choose")
    assert unit.shows("C: Move")
    tap(room, unit, "C", "C", "A")
    assert pointed_at(unit) == "Play the computer"
    tap(room, unit, "B")
    assert unit.reading().title == "Which game?"
    unit.hold("B", HOLD_MS)
    room.run(300)
    assert unit.reading().title == "Holdfast"
    unit.hold("C", 470)
    assert unit.reading().index == 3


def test_a_menus_round_ends_with_back_and_takes_in_a_rows_switch(room):
    unit = scenes.start_menu(room, "t-display")
    choose(room, unit, "Play the computer")
    room.run(300)
    tap(room, unit, "next")
    assert unit.shows("Lower: Change")
    tap(room, unit, "choose")
    assert key_of(unit.reading().notes[0]) == "SWITCH_AGAIN"
    tap(room, unit, *["next"] * len(unit.reading().items))
    assert unit.shows("Lower: Back")
    tap(room, unit, "choose")
    assert unit.reading().title == "Holdfast"


def test_a_row_then_a_square_and_next_time_the_neighbours_of_the_hit(room):
    unit = aiming_alone(room, "t-display")
    hit = next(s for s in scenes.foes_hulls(unit)[0] + scenes.foes_hulls(unit)[1] if 0 < s % 10 < 9)
    row, column = divmod(hit, 10)
    tap(room, unit, *["next"] * (2 + row))  # past the square where the cursor starts
    assert unit.shows("Lower: Row")
    tap(room, unit, "choose", *["next"] * (1 + column), "choose")
    await_turn(room, unit)
    assert shots(unit) == [hit]

    neighbours = {square for square in (hit - 1, hit + 1, hit - 10, hit + 10) if 0 <= square < 100}
    offered = set()
    for _ in neighbours:
        tap(room, unit, "next")
        assert unit.shows("Lower: Fire")
        offered.add(unit.reading().cursor)
    assert offered == neighbours
    tap(room, unit, *["next"] * (1 + row), "choose")
    squares = []
    for _ in range(9):
        tap(room, unit, "next")
        squares.append(unit.reading().cursor)
    assert squares == [10 * row + at for at in range(10) if at != column]


def test_the_hits_of_a_sunk_ship_are_not_hunted_further(room):
    unit = aiming_alone(room, "t-display")
    for square in scenes.foes_hulls(unit)[-1]:
        scenes.press(room, unit, square, "a")
        room.run(300)
        await_turn(room, unit)
    tap(room, unit, "next")
    assert unit.shows("Lower: Row")


@pytest.mark.parametrize("board", ["t-display", "heltec-v3-solo"])
def test_hammering_never_fires_and_a_hold_leaves_a_row_before_it_pauses(room, board):
    unit = aiming_alone(room, board)
    for _ in range(15):
        tap(room, unit, "choose")
    if "next" in unit.controls:
        tap(room, unit, "next", "next")
    room.run_until(lambda: unit.shows(": Row"))
    for _ in range(15):
        tap(room, unit, "choose")
    assert unit.shows(": Undo")
    assert not shots(unit)
    unit.hold("choose", HOLD_MS)
    room.run(100)
    assert unit.shows(": Row")
    unit.hold("choose", HOLD_MS)
    room.run(300)
    assert key_of(unit.reading().title).startswith("PAUSED")

    choose(room, unit, "Resign")
    for _ in range(30):
        tap(room, unit, "choose")
        if unit.screen == "Shooting":
            break
    assert unit.screen == "Shooting"


def test_one_button_comes_back_to_the_rows_by_itself(room):
    unit = aiming_alone(room, "heltec-v3-solo", "mini")
    room.run_until(lambda: unit.shows("PRG: Row"))
    tap(room, unit, "choose")
    room.run(8500)
    assert unit.shows("PRG: Fire")
    room.run(1000)
    assert unit.shows("PRG: Row")


def aiming_at_a_friend(room, board):
    units = room.add_unit(board), room.add_unit(board)
    players = [Player(unit, "mini", seed, seed == 0) for seed, unit in enumerate(units)]
    play(room, players, lambda: any(unit.screen == "Shooting" for unit in units))
    room.run_until(lambda: all(unit.screen == "Shooting" for unit in units))
    unit, _ = scenes.in_turn_order(units)
    await_turn(room, unit)
    return unit


@pytest.mark.slow
def test_one_button_reaches_the_last_square_though_the_signal_comes_and_goes(room):
    unit = aiming_at_a_friend(room, "heltec-v3-solo")
    last = len(b"".join(unit.reading().grid)) - 1
    wish = (last, "a")
    until_ms = room.now_ms + 90_000
    while wish and room.now_ms < until_ms:
        room.air.loss = int(room.now_ms % 5000 < 3500)
        room.run(60)
        if unit.screen == "Shooting" and not unit.tapping:
            move = next_move(unit, unit.reading(), wish)
            move.make(unit)
            wish = move.rest
    room.air.loss = 0
    room.run(3000)
    assert [square for square, _, _ in scenes.history(unit)] == [last]


def test_the_highlight_starts_afresh_after_a_pause_in_the_wait_for_a_signal(room):
    unit = aiming_at_a_friend(room, "t-display")
    resting = unit.reading().stop
    tap(room, unit, "next")
    assert unit.reading().stop != resting
    room.air.loss = 1
    room.run_until(lambda: unit.shows("No signal"))
    unit.hold("choose", HOLD_MS)
    room.air.loss = 0
    room.run(1000)
    unit.hold("choose", HOLD_MS)
    scenes.wait_for(room, unit, "Shooting")
    assert unit.reading().stop == resting


@pytest.mark.parametrize("board", ["t-display", "heltec-v3-solo"])
def test_only_a_hold_lifts_the_curtain(room, board):
    unit = room.add_unit(board)
    play(room, [Player(unit, "mini", against="Player")], lambda: scenes.behind_curtain(unit))
    for _ in range(20):
        unit.hold("choose", 300)
    assert scenes.behind_curtain(unit)
    unit.hold("choose", 1000)
    room.run(500)
    assert unit.screen == "Placing"


def steps_in_ten_seconds(room, unit):
    stops = []
    for _ in range(50):
        room.run(200)
        stops.append(unit.reading().stop)
    return sum(a != b for a, b in pairwise(stops))


def test_the_speed_of_the_steps_is_set_and_kept(room):
    unit = scenes.open_settings(room, "heltec-v3-solo")
    assert steps_in_ten_seconds(room, unit) in (9, 10)
    choose(room, unit, "Step speed")
    choose(room, unit, "Step speed")
    scenes.restart(room, unit)
    unit.press("choose")
    assert steps_in_ten_seconds(room, unit) in (18, 19)


@pytest.mark.parametrize("board", ["devkit-oled", "cyd", "cardputer", "t-display"])
def test_any_board_can_be_played_with_one_switch_and_set_back(room, board):
    unit = scenes.open_settings(room, board)
    own = set(vars(unit.reading()))
    choose(room, unit, "One switch")
    scenes.restart(room, unit)
    scenes.press(room, unit, "a")
    room.run(2600)
    assert unit.reading().index == 2
    choose(room, unit, "Settings")
    choose(room, unit, "One switch")
    room.run(2600)
    assert pointed_at(unit) == "One switch"
    assert set(vars(unit.reading())) == own
    assert not unit.crashes


def test_leds_spell_out_a_stop_that_is_not_on_the_grid(room):
    unit = scenes.placing_alone(room, "s3-matrix")
    room.run_until(lambda: unit.reading().stop != unit.reading().stops[0], 30_000, 100)
    room.run(100)
    lit = unit.colours()[unit.pixels()]
    assert len(lit) > 10
    assert (lit.argmax(axis=1) == 1).all()  # green, on LEDs that take red first


def test_a_shot_takes_at_most_six_seconds_with_two_buttons():
    assert 1.5 < seconds_a_shot("t-display", seed=1, most_shots=15) <= 6


@pytest.mark.parametrize("board", ["heltec-v3-solo", "s3-matrix"])
def test_a_grave_question_rests_on_its_harmless_answer(room, board):
    unit = scenes.placing_alone(room, board, "mini")
    unit.hold("choose", HOLD_MS)
    room.run(300)
    choose(room, unit, "Resign")
    room.run(2500)  # while it is read
    tap(room, unit, "choose")
    assert unit.screen == "Placing"


def test_one_switch_on_a_d_pad_promises_no_hold(room):
    unit = scenes.open_settings(room, "devkit-oled")
    choose(room, unit, "One switch")
    room.run(300)
    assert unit.shows("A: Choose")
    assert not unit.shows("Hold")


def test_unreadable_settings_of_the_controls_leave_the_usual_ones(room):
    unit = room.add_unit("t-display", powered=False)
    unit.write_file("data/controls/in-the-way", b"")
    unit.power_on()
    scenes.wait_for(room, unit, "Title")


def test_a_hint_is_named_and_lit(room):
    unit = aiming_alone(room, "t-display")
    unit.hold("choose", HOLD_MS)
    room.run(300)
    choose(room, unit, "Hint")
    room.run(1500)
    assert unit.shows(unit.reading().news)
    assert key_of(unit.reading().news) == "TRY_AT"
    assert unit.shows("Lower: Fire")


@pytest.mark.parametrize("board", ["m5-core", "t-display", "heltec-v3-solo"])
def test_a_press_too_soon_after_a_hint_is_ignored_and_the_next_one_fires(room, board):
    unit = aiming_alone(room, board)
    before = shots(unit)
    scenes.pause(room, unit)
    choose(room, unit, "Hint")
    room.run_until(lambda: unit.screen == "Shooting" and len(unit.reading().stops) > 1)
    assert not unit.reading().ready
    tap(room, unit, "choose")
    room.run(600)
    assert shots(unit) == before
    assert len(unit.reading().stops) > 1
    tap(room, unit, "choose")
    room.run_until(lambda: shots(unit) > before)
