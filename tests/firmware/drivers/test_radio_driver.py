"""The radio's driver in a crowd."""

import shutil

import pytest

from dev.long_soak import LIVE_BYTES
from host_sim import Room
from host_tools.paths import FIRMWARE_DIR
from support import scenes

LISTENER = """
import machine, time
from holdfast.drivers.radio import Radio
machine.lightsleep(%d)
radio = Radio(1, 15)
heard, last, pause_ms = 0, None, 1
while True:
    while radio.receive():
        heard += 1
        last = radio.sender, radio.strength_dbm
    time.sleep_ms(pause_ms)
"""
SPLINTERER = """
from holdfast.drivers.radio import Radio
radio = Radio(1, 15)
radio.power(False)
pieces = [None] * 400
try:
    for n in range(400):
        pieces[n] = bytes(700)
except MemoryError:
    for n in range(0, 400, 2):
        pieces[n] = None
radio.power(True)
radio.expect(0)
"""
HELLO = bytes(60)  # as long as any


def stranger(number):
    return b"\2" + number.to_bytes(5)


@pytest.fixture
def listener(tmp_path, request):
    asleep_ms = getattr(request, "param", 1)
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    (firmware / "main.py").write_text(LISTENER % asleep_ms)
    with Room(firmware_dir=firmware) as room:
        unit = room.add_unit()
        room.run(asleep_ms + 400)
        yield room, unit
        assert not unit.crashes


def send(room, unit, numbers, gap_ms=3):
    before = unit.peek("heard")
    for number in numbers:
        room.air.inject(stranger(number), unit.mac, HELLO)
        room.run(gap_ms)
    return unit.peek("heard") - before


@pytest.mark.parametrize("listener", [1, 13 * 24 * 3_600_000], indirect=True)
def test_a_flood_of_senders_does_not_grow_the_heap(listener):
    room, unit = listener
    assert send(room, unit, range(40)) == 40
    held = unit.peek(LIVE_BYTES)
    assert send(room, unit, [0] * 10) >= 9
    assert send(room, unit, range(40, 640)) > 570
    assert unit.peek(LIVE_BYTES) < held + 2000


def test_a_classroom_is_heard_whole_even_through_a_long_pass(listener):
    room, unit = listener
    room.air.place(stranger(29), 10)
    assert send(room, unit, list(range(30)) * 3) == 90
    assert unit.peek("last") == (stranger(29), pytest.approx(-70, abs=2))
    unit.peek("globals().update(pause_ms=300)")
    room.run(2)
    send(room, unit, [*range(30), *range(10)])
    room.run(300)
    assert (unit.peek("heard"), unit.frames_dropped) == (130, 0)
    assert unit.peek("last") == (stranger(9), -45)


def test_the_radio_starts_again_in_a_heap_that_is_in_splinters(tmp_path):
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    (firmware / "main.py").write_text(SPLINTERER)
    with Room(firmware_dir=firmware) as room:
        unit = room.add_unit()
        room.run(600)
        assert (unit.crashes, unit.radio_on) == ([], True)


def test_a_match_goes_on_among_hundreds_of_strangers(room):
    shooter, target = scenes.start_battle(room)
    for number in range(200):
        room.air.inject(stranger(number), b"\xff" * 6, b"noise")
        room.run(5)
    scenes.fire(room, shooter, scenes.water(target)[0])
    assert target.shows("Missed you!")
