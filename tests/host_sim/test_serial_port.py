"""A unit's serial port, as a terminal and the real mpremote find it."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
import serial

from host_sim.serial_port import SerialPort

SLEEPER = "import time\nprint('main runs')\nanswer = 42\nwhile True:\n    time.sleep(3600)\n"


@pytest.fixture
def terminal(room_with):
    """Return a unit, and a function that types and returns all that comes up to an `ending`."""
    with ExitStack() as stack:

        def open_terminal(main=SLEEPER, speed=20):
            (unit,) = room_with(main).units
            port = stack.enter_context(SerialPort(unit, speed))
            line = stack.enter_context(serial.Serial(port.path, timeout=20))

            def type_in(keys, ending=b">>> "):
                line.write(keys)
                heard = line.read_until(ending)
                assert heard.endswith(ending), heard
                return heard

            return unit, type_in

        yield open_terminal


def test_ctrl_c_cuts_a_sleep_short_and_leaves_the_globals_to_look_at(terminal):
    unit, type_in = terminal()
    assert b'"main.py", line 5, in <module>\r\nKeyboardInterrupt' in type_in(b"\x03")
    assert type_in(b"answex\x7fr\r").endswith(b"\r\n42\r\n>>> ")
    assert type_in(b"\x1b[A\r") == b"answer\r\n42\r\n>>> "
    assert type_in(b"for n in 1, 2:\r print(n)\r\r").endswith(b"... \r\n1\r\n2\r\n>>> ")
    assert b"ZeroDivisionError" in type_in(b"1/0\r")
    assert type_in(b"\x05a = 6\rprint(a * a)\x04").endswith(b"\r\n36\r\n>>> ")
    assert not unit.crashes


def test_a_soft_reset_skips_main_in_raw_mode_only(terminal):
    _, type_in = terminal()
    type_in(b"\x03\x01", b"raw REPL; CTRL-B to exit\r\n>")
    assert type_in(b"\x04", b">") == b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>"
    assert type_in(b"print('answer' in dir())\x04", b">") == b"OKFalse\r\n\x04\x04>"
    type_in(b"\x02")
    assert b"soft reboot" in type_in(b"\x04", b"main runs\r\n")


def test_a_hard_reset_leaves_raw_mode(terminal):
    _, type_in = terminal()
    type_in(b"\x03\x01import machine; machine.reset()\x04", b"main runs\r\n")
    type_in(b"\x03")


def test_ctrl_c_waits_for_a_flash_write_to_end(terminal):
    writer = "import time\nwith open('f', 'w') as f: f.write('x' * 40000)\ntime.sleep(3600)"
    unit, type_in = terminal(writer, speed=1)
    assert b"line 3" in type_in(b"\x03")
    assert len(unit.files()["f"]) == 40000


def test_mpremote_copies_lists_and_runs(room_with, tmp_path):
    room = room_with(SLEEPER, units=0)
    unit = room.add_unit("c3-oled")
    (tmp_path / "all.bin").write_bytes(content := bytes(range(256)) * 5)
    steps = ["cp", "all.bin", ":", "+", "ls", "+", "exec", "import os; print(os.uname().machine)"]
    with SerialPort(unit, speed=20) as port:
        command = [sys.executable, "-m", "mpremote", "connect", port.path, *steps]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as mpremote:
            # A script may use the room meanwhile.
            room.run_until(lambda: unit.peek("1 + 1") == 2 and "all.bin" in unit.files(), 10**9)
            output = mpremote.communicate(timeout=60)[0]
    assert "1280 all.bin" in output
    assert "ESP32C3 module with ESP32C3" in output
    assert unit.files()["all.bin"] == content
