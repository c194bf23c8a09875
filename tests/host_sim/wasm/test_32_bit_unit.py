"""The 32-bit unit behaves like the others, and bills the firmware for its own heap only."""

import pytest

from host_sim import Room, wasm
from host_tools.errors import UserError

MAIN = "from game import App\napp = App()\nwhile True:\n    app.step()\n"
GAME = """
import time
class App:
    held = None
    def step(self):
        {step}
        time.sleep_ms(10)
"""


@pytest.fixture
def boot(tmp_path_factory):
    rooms = []

    def boot(step="pass", more="", main=MAIN):
        firmware = tmp_path_factory.mktemp("firmware")
        (firmware / "main.py").write_text(main)
        (firmware / "game.py").write_text(GAME.format(step=step) + more)
        rooms.append(room := Room(firmware_dir=firmware))
        unit = room.add_unit(bits=32)
        room.run(400)
        return room, unit

    yield boot
    for room in rooms:
        room.close()


def peak(unit):
    return max(unit.heap_peaks.values())


def test_it_shows_the_same_pixels_as_a_64_bit_unit():
    def film(bits):
        with Room(seed=3) as room:
            unit = room.add_unit(bits=bits)
            room.run(1000)
            assert unit.peek("__import__('struct').calcsize('P')") * 8 == bits
            pictures = []
            for button in ("a", "down", "a", "a", "a"):
                unit.press(button)
                room.run(400)
                pictures.append(unit.pixels().tobytes())
            return pictures

    pictures = film(32)
    assert len(set(pictures)) == 5
    assert pictures == film(64)


def test_what_is_held_counts_but_garbage_and_stand_ins_do_not(boot):
    _, idle = boot()
    _, holding = boot("self.held = bytearray(20_000)")
    assert 0 < peak(idle) < 1500
    assert peak(holding) - peak(idle) == pytest.approx(20_000, abs=100)


def test_names_interned_by_peeks_are_not_billed_or_counted(boot):
    room, unit = boot()
    before, names = peak(unit), unit.peek(wasm.INTERNED_NAMES)
    for batch in range(4):
        unit.peek("lambda: " + " + ".join(f"name_{batch}_{n}" for n in range(100)) + " and 0")
        room.run(100)
    # They take 8,000 bytes or more. What remains is the padding of the chunks that hold them.
    assert peak(unit) - before < 500
    assert 0 < unit.peek(wasm.INTERNED_NAMES) == names < 20


def test_the_firmwares_names_are_billed_even_if_a_stand_in_had_them_first(boot):
    def peak_using(names):
        return peak(boot(more=f"def unused():\n    return {' + '.join(names)}\n")[1])

    shared = ["MAX_TOTAL_PEER_NUM", "MAX_ENCRYPT_PEER_NUM", "PM_PERFORMANCE", "DEEPSLEEP_RESET"]
    shared += ["interfaces_on", "driver_loaded", "tell_new_screen", "RADIO_UNTIL_US"]
    shared += ["wrap_standins", "wrap_firmware", "become_board", "TracebackStream", "used_at_send"]
    shared += ["PM_POWERSAVE", "PWRON_RESET", "MAX_DATA_LEN", "queue_bytes", "main_globals"]
    own = peak_using([name[::-1] for name in shared])
    # They come to 270 bytes. What may differ is padding: a 128-byte chunk of names, and a block.
    assert abs(peak_using(shared) - own) <= 128 + 16


def test_a_crash_is_reported(boot):
    _, unit = boot("1 // 0")
    assert "ZeroDivisionError" in unit.crashes[0]


def test_a_main_loop_that_cannot_be_stepped_is_refused(boot):
    with pytest.raises(UserError, match="must end with the loop"):
        boot(main="print('hello')\n")


def test_what_an_idle_pass_allocates_is_counted_but_not_what_the_stand_ins_do(boot):
    assert boot()[1].idle_allocs == {None: 0}
    assert boot("[0] * 20")[1].idle_allocs[None] >= 80


@pytest.mark.parametrize("calls", [0, 10])
def test_calls_to_the_stand_ins_hide_no_allocation(boot, calls):
    _, unit = boot("self.held = (self,)" + "; time.ticks_ms()" * calls)
    assert unit.idle_allocs == {None: 16}


def test_its_heap_lies_where_an_esp32s_does(boot):
    _, unit = boot()
    assert 0x3FC0_0000 <= unit.peek("id(app)") < 0x4000_0000
