"""When memory or the radio fails, a unit says so, restarts into its match, and never loops."""

import pytest
from click.testing import CliRunner

from host_cli.cli import main
from host_sim import Room
from host_sim.players import Player, play
from host_sim.serial_port import SerialPort
from support import scenes

RADIO = "The radio has stopped working."
MEMORY = "Memory ran out."
# Takes every free block, as a leak would.
FILL_HEAP = """exec('''
import gc
hog = None
gc.collect()
for size in 2000, 200, 8:
    try:
        while True:
            hog = (hog, bytes(size))
    except MemoryError:
        pass
''')"""


@pytest.fixture
def room():
    with Room(seed=1) as room:
        yield room


def fail(unit, expression="bytearray(10**7)"):
    """Make the next pass evaluate this."""
    unit.peek(f"setattr(app.station, 'step', lambda ms: {expression})")


def wait_for_words(room, unit, words, ms=6000):
    room.run_until(lambda: unit.shows(words), ms, every_ms=250)


def play_alone(room, board="devkit-oled"):
    unit = room.add_unit(board)
    play(room, [Player(unit, "travel", against="Easy")], lambda: unit.screen == "Shooting")
    room.run(3000)
    return unit


@pytest.mark.parametrize("starts_fail", [True, False])
def test_a_radio_without_memory_restarts_into_the_match(room, starts_fail):
    ann, bob = scenes.start_battle(room)
    ann.radio_faults.exhaust_system_heap(starts_fail=starts_fail)
    scenes.fire(room, ann, scenes.water(bob)[0])
    wait_for_words(room, ann, RADIO + " Your match is safe.")
    wait_for_words(room, ann, "THEIR TURN", 10_000)
    scenes.fire(room, bob, scenes.water(ann)[0])
    assert ann.shows("Missed you!")
    assert (len(ann.crashes), bob.crashes) == (1, [])


def test_a_second_failure_stays_on_the_message_and_can_be_left(room):
    ann, bob = scenes.start_battle(room)
    bob.power_off()
    ann.radio_faults.exhaust_system_heap(outlasts_resets=True)
    room.run(30_000)
    assert (len(ann.crashes), ann.shows(RADIO), ann.radio_on) == (2, True, False)
    ann.press("a")
    room.run(10_000)
    assert (len(ann.crashes), ann.shows(RADIO)) == (3, True)
    ann.press("b")
    wait_for_words(room, ann, "Continue")
    assert len(ann.crashes) == 3


def test_a_radio_that_cannot_start_at_boot_says_so_once_it_is_needed(room):
    ann = room.add_unit(powered=False)
    ann.radio_faults.exhaust_system_heap(outlasts_resets=True)
    ann.power_on()
    for _ in range(2):
        scenes.enter_lobby(room, ann)
        wait_for_words(room, ann, RADIO)
    room.run(10_000)
    assert (len(ann.crashes), ann.shows(RADIO)) == (2, True)
    assert "data/identity" not in ann.files("data"), "its key would not be random"


@pytest.mark.parametrize("linked", [True, False])
def test_a_heap_that_is_really_full_restarts_into_the_match(room, linked):
    ann = scenes.start_battle(room)[0] if linked else play_alone(room)
    fail(ann, FILL_HEAP + " or bytes(500)")
    wait_for_words(room, ann, MEMORY)
    wait_for_words(room, ann, "YOUR TURN", 10_000)


def test_the_note_for_the_next_run_outlasts_a_reset_but_not_the_power_switch(room):
    ann = play_alone(room)
    fail(ann)
    room.run_until(lambda: ann.crashes and ann.screen is None, every_ms=50)
    ann.power_off()
    ann.power_on()
    wait_for_words(room, ann, "Continue")


def test_a_full_flash_does_not_keep_a_unit_from_its_match(room):
    ann = play_alone(room)
    ann.fill_flash()
    fail(ann)
    wait_for_words(room, ann, MEMORY)
    scenes.wait_for(room, ann, "Shooting")


@pytest.mark.parametrize("played_on", [False, True])
def test_a_slow_failure_is_in_a_row_unless_the_match_has_moved_on(room, played_on):
    ann = play_alone(room)
    fail(ann)
    room.run(7000)
    if played_on:
        room.run(5000)  # for the last shots to be told again
        ann.press("a")
    room.run(65_000)
    fail(ann)
    room.run(7000)
    assert (len(ann.crashes), ann.screen) == (2, "Shooting" if played_on else "Notice")


def test_a_reset_by_a_computer_is_no_failure(room, tmp_path):
    ann = play_alone(room)
    fail(ann)
    room.run(7000)
    with SerialPort(ann, speed=20) as port:
        pull = ["pull", "--port", port.path, "--out", str(tmp_path / "saves")]
        assert CliRunner().invoke(main, pull).exit_code == 0
        room.run_until(lambda: ann.screen == "Menu", 10**6)
    room.run(500)
    assert ann.shows("Continue")
    fail(ann)
    room.run(7000)
    assert ann.shows("Continue")


def test_the_buzzer_falls_silent_and_broken_screens_wait_for_a_press(room):
    ann = scenes.start_menu(room)
    for _ in range(2):
        ann.peek("app.ui.buzzer.play(b'CCCCCCCC', 3)")
        room.run(50)
        assert ann.tone_hz
        ann.peek("setattr(app.ui, 'surface', None)")
        room.run(300)
        assert not ann.tone_hz
        room.run(5000)
    assert (len(ann.crashes), ann.console.count("rather than restart for ever")) == (2, 1)
    ann.press("a")
    scenes.wait_for(room, ann, "Title")


def test_a_failure_just_after_a_yes_keeps_the_match(room):
    ann, bob = scenes.meet(room)
    scenes.invite(room, ann, bob, "Travel")
    room.air.drop_when = lambda frame: frame.sender == ann.mac
    bob.press("a")
    scenes.wait_for(room, ann, "Placing")
    fail(bob)
    wait_for_words(room, bob, "Continue")
    room.air.drop_when = None
    scenes.press(room, bob, "a")
    room.run(1500)
    assert ann.screen == bob.screen == "Placing"
