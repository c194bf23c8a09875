from host_tools.profile import Profile, load_profile
from support import scenes
from support.scenes import choose, press, wait_for

BUTTONS = ("up", "down", "left", "right", "a", "b")


def restart(room, unit):
    unit.power_off()
    unit.power_on()
    wait_for(room, unit, "Title")
    press(room, unit, "a")


def test_name_sound_and_brightness_are_kept(room):
    ann = scenes.open_settings(room)
    usual = ann.display.brightness
    press(room, ann, "a", "down", "a")
    name = ann.reading().notes[0]
    press(room, ann, "down", "a", "down", "down", "right")
    restart(room, ann)
    assert ann.display.brightness > usual
    choose(room, ann, "Settings")
    for words in (name, "< Off >", "< 4 >"):
        assert ann.shows(words)
    press(room, ann, "b")
    choose(room, ann, "Play a friend")
    bob = room.add_unit()
    scenes.enter_lobby(room, bob)
    room.run(1500)
    assert bob.shows(name)
    assert ann.peek("app.station.settings.name") == name


def test_a_tune_plays_while_the_buttons_work_and_can_be_silenced(room):
    ann, bob = scenes.start_placing(room)
    assert len({hz for _, hz in bob.tones}) > 3
    for unit in (ann, bob):
        unit.press("a")
    wait_for(room, ann, "Toss")
    press(room, ann, "a", "a")
    assert ann.screen == "Cry"
    assert ann.tone_hz or bob.tone_hz
    room.run(2000)
    assert ann.tone_hz == 0

    cat = scenes.open_settings(room)
    press(room, cat, "down", "a")
    room.run(500)
    assert not any(hz for _, hz in cat.tones)
    press(room, cat, "a")
    assert cat.tone_hz


def test_the_battery_level_is_shown(room):
    ann = scenes.open_settings(room)
    for millivolts, level in ((4200, "100%"), (3800, "50%"), (3300, "0%"), (0, "none")):
        ann.battery_mv = millivolts
        choose(room, ann, "Battery")
        assert ann.shows(f"Battery {level}")


def test_a_stick_steers_like_the_d_pad(room):
    ann, _ = scenes.start_battle(room, "Classic", "devkit-stick")
    press(room, ann, "up", "up", "right", "right", "right", "down", "left")
    assert ann.shows("D7")


def run_self_test(room, unit):
    wait_for(room, unit, "Pattern")
    press(room, unit, "a")
    for button in BUTTONS:
        room.run_until(lambda button=button: unit.shows(f"Press {button.upper()}"), 8000, 300)
        press(room, unit, button)
    room.run_until(lambda: unit.shows("Self-test over"), 40_000, 500)


def test_the_self_test_starts_with_a_held_button_and_pings_a_friend(room):
    bob = room.add_unit()
    scenes.enter_lobby(room, bob)
    ann = room.add_unit(powered=False)
    ann.set_button("left", True)
    ann.power_on()
    room.run(1500)
    ann.set_button("left", False)
    room.run(100)
    run_self_test(room, ann)
    assert ann.shows("Faults found: none.")
    assert ann.console.count("ok: ") == 8
    assert "dBm" in ann.console
    wait_for(room, ann, "Title")


def test_the_self_test_names_the_wires_that_are_swapped(room):
    profile = load_profile("devkit-oled").normalized()
    swapped = profile | {"buttons": profile["buttons"] | {"left": 26, "right": 25}}
    ann = scenes.open_settings(room, hardware=Profile.model_validate(swapped))
    choose(room, ann, "Self-test")
    run_self_test(room, ann)
    assert "FAIL: LEFT (pin 25) acts as RIGHT (pin 26)" in ann.console
    assert "no other handheld was heard" in ann.console
    assert ann.shows("Faults found: 2.")


def test_the_self_test_ends_by_itself_when_no_button_works(room):
    ann = scenes.open_settings(room, "max7219-8x8")
    choose(room, ann, "Self-test")
    room.run_until(lambda: ann.screen == "Menu", 150_000, 1000)
    assert ann.console.count("is loose, or stuck down") == 6


def test_brightness_stops_at_its_ends_and_b_closes_about(room):
    ann = scenes.open_settings(room)
    press(room, ann, *["down"] * 3, *["right"] * 3)
    assert ann.shows("< 5 >")
    press(room, ann, *["left"] * 5)
    assert ann.shows("< 1 >")
    choose(room, ann, "About")
    press(room, ann, "b")
    assert ann.shows("Self-test")
