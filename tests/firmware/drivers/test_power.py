import pytest

from host_tools.profile import Profile, load_profile
from support import scenes
from support.scenes import press, wait_for

MINUTE_MS = 60_000


def at_menu(room, board="devkit-oled"):
    unit = room.add_unit(board)
    wait_for(room, unit, "Title")
    press(room, unit, "a")
    return unit


def test_a_unit_left_alone_dims_then_sleeps_and_any_button_wakes_it(room):
    ann = at_menu(room)
    bright, picture = ann.display.brightness, ann.pixels().copy()
    room.run(MINUTE_MS)
    assert ann.display.brightness < bright
    for button in ("down", "a"):
        room.run(2 * MINUTE_MS + 1000)
        assert ann.asleep
        assert not ann.pixels().any()
        ann.hold(button, 100)
        room.run(200)
        assert (ann.display.brightness, ann.asleep) == (bright, False)
        assert (ann.pixels() == picture).all(), "the press that wakes does nothing else"


def test_a_profile_can_turn_sleep_off(room):
    ann = at_menu(
        room, Profile.model_validate(load_profile("c3-oled").normalized() | {"sleep": False})
    )
    room.run(3 * MINUTE_MS)
    assert not ann.asleep


@pytest.mark.slow
def test_a_unit_stays_awake_for_its_opponent_and_plays_on_after_waking(room):
    ann, bob = scenes.start_battle(room)
    room.run(9.9 * MINUTE_MS)
    assert not ann.asleep
    room.run(0.2 * MINUTE_MS)
    assert ann.asleep
    assert bob.asleep
    assert not ann.radio_on
    for unit in (ann, bob):
        unit.tap("left", hold_ms=100)
    room.run(2000)
    assert ann.shows("YOUR TURN")
    assert bob.shows("THEIR TURN")


def test_a_low_battery_is_announced_once_in_a_while_and_play_goes_on(room):
    ann, _ = scenes.start_battle(room)
    picture = ann.pixels().copy()
    ann.battery_mv = 3300
    wait_for(room, ann, "Notice")
    assert ann.shows("Battery low")
    room.run(30_000)
    assert (ann.pixels() == picture).all()


def test_a_unit_without_a_cell_gives_no_warning(room):
    ann = at_menu(room)
    ann.battery_mv = 0
    room.run(11_000)
    assert ann.screen == "Menu"


def test_a_resignation_that_was_not_heard_keeps_the_unit_listening(room):
    ann, bob = scenes.start_battle(room)
    bob.power_off()
    scenes.resign(room, ann)
    scenes.wait_for(room, ann, "Summary")
    scenes.go_home(room, ann)
    room.run(130_000)
    assert ann.radio_on
