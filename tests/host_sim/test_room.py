"""Time, determinism, power and the life of the processes."""

import os
import select
import subprocess
import sys

import pytest
from PIL import Image

from host_sim import PeekError, Room, UnitError
from host_tools.build import compile_module
from host_tools.errors import UserError
from host_tools.flash.manifest import MANIFEST, with_manifest

# Folds every input, with the time at which it was seen, into the picture.
CHATTER = """
    import espnow, hashlib, machine, network, os, random, time
    network.WLAN(0).active(True)
    radio = espnow.ESPNow()
    radio.active(True)
    radio.add_peer(b"\\xff" * 6)
    bus = machine.I2C(0, scl=22, sda=21)
    bus.writeto(0x3C, b"\\x00\\x8d\\x14\\x20\\x00\\xaf")
    button = machine.Pin(27, 1, 2)
    seen, heard = b"", 0
    while True:
        seen += bytes([button.value()])
        while radio.any():
            mac, message = radio.recv(0)
            heard += 1
            seen += message + b"%d" % time.ticks_us()
            if len(message) == 4:
                if mac not in [peer[0] for peer in radio.get_peers()]:
                    radio.add_peer(mac)
                seen += bytes([radio.send(mac, b"re")])
        seen = hashlib.sha256(seen).digest()
        bus.writeto(0x3C, b"\\x40" + seen)
        if not random.getrandbits(3):
            radio.send(b"\\xff" * 6, os.urandom(4), False)
        if not random.getrandbits(6):
            with open("seen", "wb") as file:
                file.write(seen * 5)
        time.sleep_us(random.getrandbits(12))
"""
SAVER = """
    import os
    try:
        with open("/data/save", "rb") as file:
            count = file.read()[0]
    except OSError:
        os.mkdir("/data")
        count = 0
    while True:
        count += 1
        with open("/data/save", "wb") as file:
            file.write(bytes([count]) * 600)
"""
APP = """
    import time
    class Title: pass
    class Lobby: pass
    class App: pass
    time.sleep_ms(500)
    app = App()
    app.ui = App()
    for screen in Title, Lobby:
        app.ui.screen = screen()
        time.sleep_ms(500)
    raise ValueError("boom")
"""


def chatter(room_with, seed, slice_ms, peek=False):
    room = room_with(CHATTER, units=3, run_ms=0, seed=seed, loss=0.3)
    room.air.repeat, room.air.delay_ms = 0.2, 8
    room.units[0].tap(*"aaaaaaaa")
    for _ in range(round(1200 / slice_ms)):
        room.run(slice_ms)
        if peek and room.now_ms > 300:
            room.units[1].peek("[seen, button.value(), radio.any()]")
    assert all(unit.peek("heard") > 10 for unit in room.units)
    return [(unit.pixels().tobytes(), unit.files()) for unit in room.units], list(room.air.frames)


def test_the_seed_and_the_presses_decide_everything(room_with):
    in_one_go = chatter(room_with, seed=1, slice_ms=1200)
    assert chatter(room_with, seed=1, slice_ms=0.4, peek=True) == in_one_go
    assert chatter(room_with, seed=1, slice_ms=25) == in_one_go
    assert chatter(room_with, seed=2, slice_ms=1200) != in_one_go


def test_a_script_follows_the_screens_to_a_crash(room_with):
    room = room_with(APP)
    (unit,) = room.units
    assert unit.screen is None
    room.run_until(lambda: unit.screen == "Title")
    assert 600 <= room.now_ms <= 630
    room.run_until(lambda: unit.screen == "Lobby")
    with pytest.raises(TimeoutError, match="boom"):
        room.run_until(lambda: False, timeout_ms=1000)
    (crash,) = unit.crashes
    assert 'File "main.py", line 12' in crash
    assert "standins" not in crash
    assert crash in unit.console
    assert unit.screen is None


def test_peek_copies_values_and_explains_failures(room_with):
    (unit,) = room_with("import time\nx = 5\ntime.sleep(9)").units
    value = unit.peek("x, [None, True], bytearray(b'a'), {'é': 2**70}, b'z' * 3000")
    assert value == (5, [None, True], b"a", {"é": 2**70}, b"z" * 3000)
    for expression, reason in [
        ("y", "NameError"),
        ("x +", "SyntaxError"),
        ("time.sleep(1)", "must not spend time"),
        ("x" * 5000, "at most"),
    ]:
        with pytest.raises(PeekError, match=reason):
            unit.peek(expression)
    assert unit.peek("x") == 5
    unit.power_off()
    with pytest.raises(PeekError, match="not running"):
        unit.peek("x")


def test_a_full_heap_is_a_crash_with_a_traceback(room_with):
    (unit,) = room_with("chain = None\nwhile True: chain = (chain, 1)").units
    assert "MemoryError" in unit.crashes[0]


def test_the_console_keeps_its_last_lines(room_with):
    (unit,) = room_with("for n in range(20000): print('é', n)").units
    assert unit.console.endswith("é 19999\n")
    assert len(unit.console) == 20_000


def test_a_unit_that_never_sleeps_is_reported_with_its_line(room_with):
    room = room_with("import time\ntime.sleep(1)\nwhile True: pass", patience_s=0.7)
    with pytest.raises(UnitError, match=r'(?s)without sleeping.*"main.py", line 3'):
        room.run(1000)
    room.run(1000)
    assert len(room.units[0].crashes) == 1


def test_a_power_cut_leaves_the_old_file_or_the_new(room_with):
    room = room_with(SAVER)
    (unit,) = room.units
    counts = []
    for after_ms in range(140, 260, 7):
        unit.power_off()
        save = unit.files()["data/save"]
        assert save == save[:1] * 600
        counts.append(save[0])
        unit.power_on()
        room.run(after_ms)
    assert not unit.crashes
    assert counts == sorted(counts)
    assert counts[-1] > counts[0]


def test_a_new_file_is_empty_if_the_power_fails_before_it_is_closed(room_with):
    room = room_with("with open('new', 'w') as file: file.write('x' * 600)", run_ms=125)
    (unit,) = room.units
    unit.power_off()
    assert unit.files()["new"] == b""


def test_install_keeps_the_saves_even_when_it_fails(room_with):
    room = room_with(SAVER)
    (unit,) = room.units
    before = unit.files()
    with pytest.raises(UserError, match="2 MiB"):
        unit.install({"huge": bytes(3_000_000)})
    assert unit.files() == before
    unit.install({"main.py": b"print('new')"})
    room.run(200)
    assert unit.files() == with_manifest({"main.py": b"print('new')"}) | {
        "data/save": before["data/save"]
    }
    assert unit.console == "new\n"


def test_files_are_edited_only_while_off(room_with):
    room = room_with("print(open('/data/a/b').read())", units=0)
    unit = room.add_unit(powered=False)
    unit.write_file("/data/a/b", b"hello")
    unit.remove_file("board.mpy")
    with pytest.raises(FileNotFoundError):
        unit.remove_file("board.mpy")
    unit.power_on()
    room.run(200)
    assert unit.console == "hello\n"
    with pytest.raises(RuntimeError, match="power_off"):
        unit.write_file("x", b"")


def test_a_state_folder_keeps_saves_and_addresses_for_one_room_at_a_time(room_with, tmp_path):
    first = room_with(SAVER, state_dir=tmp_path, seed=1)
    mac, save = first.units[0].mac, first.units[0].files()["data/save"]
    with pytest.raises(UserError, match="another simulator"):
        room_with(SAVER, state_dir=tmp_path)
    first.close()
    (unit,) = room_with("pass", state_dir=tmp_path, seed=2).units
    assert (unit.mac, unit.files()["data/save"]) == (mac, save)


@pytest.mark.parametrize("manifest", [True, False], ids=["this release", "the first release"])
def test_a_state_folder_is_private_and_keeps_all_but_the_old_build(tmp_path, capsys, manifest):
    own = {"lib/mine.py": b"pass", "holdfast/note.txt": b"Hi", "main.py": b"print('mine')"}
    with Room(state_dir=tmp_path) as room:
        unit = room.add_unit(powered=False)
        build = unit.files()
        unit.install(build | {"holdfast/old.mpy": compile_module("", "holdfast/old.py")})
        for path, content in (own | {"board.py": b"1 / 0"}).items():
            unit.write_file(path, content)
        if not manifest:
            unit.remove_file(MANIFEST)
    paths = [tmp_path, *tmp_path.iterdir()]
    for path in paths:
        path.chmod(0o755)
    with Room(state_dir=tmp_path) as room:
        kept = own | build | {"main.py.mine": own["main.py"], "board.py.mine": b"1 / 0"}
        assert room.add_unit(powered=False).files() == kept
    assert sorted(capsys.readouterr().err.splitlines()) == [
        f"unit-1: your {name} was in the firmware's way, and is now {name}.mine."
        for name in ("board.py", "main.py")
    ]
    assert not any(path.stat().st_mode & 0o077 for path in paths)


def test_a_state_file_that_is_no_flash_is_left_alone(room_with, tmp_path):
    (tmp_path / "unit-1.flash").write_bytes(b"my notes")
    with pytest.raises(UserError, match="not a unit's flash"):
        room_with("pass", state_dir=tmp_path)
    assert (tmp_path / "unit-1.flash").read_bytes() == b"my notes"


def test_an_edited_firmware_is_built_again(tmp_path):
    with Room(firmware_dir=tmp_path) as room:
        for word in ("one", "three"):
            (tmp_path / "main.py").write_text(f"print('{word}')")
            room.add_unit()
        room.run(200)
        assert [unit.console for unit in room.units] == ["one\n", "three\n"]


def test_a_png_holds_the_pixels(room_with, tmp_path):
    (unit,) = room_with(CHATTER).units
    unit.save_png(tmp_path / "screen.png", scale=2)
    with Image.open(tmp_path / "screen.png") as image:
        assert image.size == (256, 128)
        assert image.convert("L").histogram()[255] == 4 * unit.pixels().sum() > 0
    unit.power_off()
    assert not unit.pixels().any()


def test_bad_arguments_are_refused(room_with):
    room = room_with(CHATTER)
    (unit,) = room.units
    for call, reason in [
        (lambda: unit.tap("a", "start"), "no button 'start'"),
        (lambda: room.run(-1), "0 ms or more"),
        (lambda: room.run_until(bool, every_ms=0), "more than 0"),
        (lambda: unit.image(0), "scale"),
        (lambda: Room(loss=30), "from 0 to 1"),
        (lambda: room.air.inject(b"short", unit.mac, b"x"), "6 bytes"),
    ]:
        with pytest.raises(ValueError, match=reason):
            call()
    assert not unit.tapping
    room.air.listen(lambda _frame: unit.power_off())
    with pytest.raises(RuntimeError, match="room is running"):
        room.run(1000)


def test_closing_ends_the_processes(room_with):
    room = room_with(APP)
    pid = room.units[0]._board.process.pid
    room.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a busy orphan")
def test_a_busy_unit_dies_with_a_killed_host(tmp_path):
    (tmp_path / "main.py").write_text("print('busy')\nfor _ in range(10**9): pass")
    script = f"""if True:
        import os, host_sim.board
        host_sim.board.Board._take_output = lambda *_: os._exit(0)
        room = host_sim.Room(firmware_dir={str(tmp_path)!r})
        print(room.add_unit()._board.process.pid, flush=True)
        room.run(200)
    """
    pid = int(subprocess.check_output([sys.executable, "-c", script]))
    try:
        watch = os.pidfd_open(pid)
    except ProcessLookupError:
        return
    ended, _, _ = select.select([watch], [], [], 5)
    os.close(watch)
    assert ended


def test_the_files_of_one_folder_can_be_read_alone():
    with Room() as room:
        unit = room.add_unit(powered=False, blank=True)
        assert unit.files("data") == {}
        for path in ("data/tail/save", "database"):
            unit.write_file(path, b"x")
        assert unit.files("data") == unit.files("/data/") == {"data/tail/save": b"x"}
        assert unit.files("database") == {}


SPLINTERS = """
import time
kept = [None] * 2000
try:
    for at in range(2000):
        kept[at] = bytearray(300)
except MemoryError:
    pass
for at in range(0, 2000, 2):
    kept[at] = None
while True:
    time.sleep(1)
"""


DECLARES = """
import time

class Part:
    def read(self):
        return {"text": "a', 'b': \\n\\u2028é", "rows": [bytearray(b"\\n"), range(2)], "count": 3}

app = Part()
app.ui = app.screen = app
while True:
    time.sleep_ms(10)
"""


def test_a_reading_keeps_awkward_values_and_is_a_copy(room_with):
    room = room_with(DECLARES)
    (unit,) = room.units
    room.run(200)
    unit.reading().rows[1].clear()
    assert vars(unit.reading()) == {
        "text": "a', 'b': \n\u2028é",
        "rows": [b"\n", [0, 1]],
        "count": 3,
    }


def test_peeks_work_on_a_heap_in_splinters(room_with):
    room = room_with(SPLINTERS)
    (unit,) = room.units
    room.run(100)
    with pytest.raises(PeekError, match="MemoryError"):
        unit.peek("len(bytearray(1024))")
    assert [unit.peek(f"{n} + 1") for n in range(9)] == list(range(1, 10))
