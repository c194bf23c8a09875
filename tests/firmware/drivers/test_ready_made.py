"""Each board that plays as bought: its display, gauge, sound, self-test and sleep."""

import pytest

from host_sim.players.hands import Hands
from host_tools.profile import load_profile, shipped_boards
from support import scenes
from support.scenes import choose

READY_MADE = [name for name in shipped_boards() if load_profile(name).ready_made]
LIE_IDLE = "setattr(app.ui, 'idle_ms', 119_900)"


def lit(unit):
    return unit.colours().any()


def do_as_asked(unit, title):
    name = title.removeprefix("Press ").lower()
    if name == "the screen":
        unit.touch(160, 100)
    else:
        unit.press(name)


@pytest.mark.parametrize("board", READY_MADE)
def test_it_passes_its_self_test_then_sleeps_and_wakes(room, board):
    unit = room.add_unit(board)
    unit.battery_mv = 3900
    Hands(room, unit).reach_title()
    scenes.press(room, unit, "a")
    hands = Hands(room, unit)
    hands.choose("SETTINGS")
    room.run(2000)  # for the theme to end
    unit.tones.clear()
    hands.choose("SELF_TEST")
    room.run(300)
    scenes.press(room, unit, "a")
    while "do: Open Play a friend" not in unit.console:
        title = unit.reading().title or ""
        if title.startswith("Press "):
            do_as_asked(unit, title)
        room.run(250)
    profile = unit.profile
    assert "FAIL" not in unit.console
    assert unit.console.count("do: press") == {"one": 1, "two": 2, "three": 3, "touch": 2}.get(
        profile.controls, 6
    )
    assert ("ok: the battery reads" in unit.console) == bool(profile.battery or profile.power)
    if profile.buzzer or profile.speaker:
        pitches = list(dict.fromkeys(hz for _, hz in unit.tones if hz))
        assert pitches == pytest.approx([523, 587, 659, 698, 784, 880, 988, 1046], rel=0.03)

    scenes.restart(room, unit)
    wakers = {"six": ["a", "b"], "keyboard": ["enter", "choose"], "touch": [None, "choose"]}
    for waker in wakers.get(profile.controls, unit.controls):
        unit.peek(LIE_IDLE)
        room.run(1000)
        assert unit.asleep
        assert not lit(unit)
        room.run(60_000)
        unit.press(waker) if waker else unit.touch(160, 100)
        room.run(500)
        assert not unit.asleep
        assert lit(unit)
        assert unit.screen == "Title"
    assert not getattr(unit.display, "complaints", None)
    assert not unit.crashes


@pytest.mark.parametrize("board", ["t-display", "m5stickc-plus", "m5-core", "feather-s3-tft"])
def test_each_kind_of_gauge_tells_a_full_cell_from_an_empty_one(room, board):
    unit = room.add_unit(board)
    room.run(1000)
    for millivolts in (4150, 3350):
        unit.battery_mv = millivolts
        unit.peek("setattr(app.battery_watch, '_due_ms', 0)")
        room.run(500)
        assert unit.shows("Battery low") == (millivolts < 3400)


def test_a_board_that_holds_its_own_power_on_outlasts_a_crash(room):
    unit = room.add_unit("m5stickc-plus2")
    assert unit.on_battery
    room.run(5000)
    unit.peek("setattr(app, 'battery_watch', None)")
    room.run(10_000)
    assert "AttributeError" in unit.crashes.pop()
    assert unit.powered
    assert unit.screen == "Title"


@pytest.mark.parametrize("board", ["c6-lcd", "m5stickc-plus"])
def test_the_backlight_follows_the_setting_within_the_boards_limit(room, board):
    unit = scenes.open_settings(room, board)
    levels = []
    for _ in range(5):
        choose(room, unit, "Brightness")
        levels.append(unit.display.brightness)
    assert levels[2] < levels[3] < levels[4] < levels[0] < levels[1]
    assert levels[1] == pytest.approx(unit.profile.display.backlight_percent / 100, abs=0.01)


@pytest.mark.parametrize(
    ("key", "wrong", "said"),
    [
        ("invert", False, "invert = true"),
        ("colour_order", "bgr", 'colour_order = "rgb"'),
        ("rotation", 0, "rotation = 90"),
        ("mirror", True, "mirror = false"),
        ("y_offset", 52, "y_offset = 53"),
    ],
)
def test_the_self_test_mends_a_wrong_key_on_the_unit_and_names_it(room, key, wrong, said):
    mistaken = load_profile("t-display")
    mistaken = mistaken.model_copy(
        update={"display": mistaken.display.model_copy(update={key: wrong})}
    )
    unit = scenes.open_settings(room, mistaken, hardware="t-display")
    choose(room, unit, "Self-test")
    room.run(400)
    before = unit.colours()
    row = next(at for at, item in enumerate(unit.reading().items) if item.startswith(key))
    scenes.press(room, unit, row, "a")
    room.run(400)
    assert f"note: in the profile, try {said}" in unit.console
    assert unit.shows(said)
    assert is_framed_with_red_first(unit.colours())
    assert not is_framed_with_red_first(before)


def is_framed_with_red_first(picture):
    edges = picture[0], picture[133], picture[:134, 0], picture[:134, -1]
    red, green, blue = picture[10, 42].astype(int)
    return all((edge > 150).all() for edge in edges) and red > 2 * max(green, blue)


def test_an_amplifier_is_on_only_for_a_tune(room):
    unit = room.add_unit("odroid-go")
    room.run(1000)
    enabled = "__import__('machine').Pin(25).value()"
    assert unit.peek(enabled), "for the theme"
    room.run(3000)
    assert not unit.peek(enabled)
    unit.peek("app.ui.sound(b'C.C')")
    room.run(100)
    assert unit.peek(enabled)
    room.run(300)
    assert not unit.peek(enabled)
