"""`holdfast selftest`, and the commands that must work with nothing but pip."""

import json
import os
import re
import subprocess
import sys

import pytest
import serial

from host_sim import Room
from host_sim.serial_port import SerialPort
from host_tools.build import build_files
from host_tools.flash import images
from host_tools.flash.manifest import with_manifest
from host_tools.profile import load_profile
from support.fake_board import FakeBoard

# On Windows, pyserial and mpremote have backends that need none of the missing modules. Those
# cannot load here, so empty ones stand in, and the port is a socket, which needs no backend.
AS_ON_WINDOWS = """
import json, sys, types
from pathlib import Path

for name in ("fcntl", "pty", "termios", "tty", "grp", "pwd", "resource", "host_sim", "rattler"):
    sys.modules[name] = None
for name, content in {
    "serial.serialposix": dict.fromkeys(["Serial", "PosixPollSerial", "VTIMESerial"], object),
    "serial.tools.list_ports_posix": {"comports": lambda include_links=False: []},
    "mpremote.console": {"VT_ENABLED": True},
    "esp_pylib.serial_reset": {"__getattr__": lambda name: None},
}.items():
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(content)

from host_tools import build
from host_cli.cli import main
from host_tools.flash import images, procedure

firmware, images.DOWNLOADS = Path(sys.argv.pop(1)), sys.argv.pop(1)
procedure.build_files = lambda profile: build.build_files(profile, firmware)
for arguments in json.loads(sys.argv[1]):
    assert not main(arguments, standalone_mode=False)
"""


def test_the_self_test_names_each_button_that_nobody_pressed_and_restarts_the_unit(holdfast):
    with Room() as room:
        unit = room.add_unit()
        with SerialPort(unit, speed=100) as port:
            output = holdfast("selftest", "--port", port.path, status=1)
        assert f"FAIL: UP (pin {unit.profile.buttons.up})" in output
        assert "Checks that failed: 6." in output
        room.run_until(lambda: unit.screen == "Title")
        assert not unit.crashes


def test_the_self_test_needs_holdfast(holdfast, plug_in):
    _, port = plug_in(blank=True)
    assert "Run 'holdfast flash' first" in holdfast("selftest", "--port", port, status=2)


@pytest.mark.slow
def test_the_commands_need_no_make_micropython_pty_or_fcntl(plug_in, firmware, tmp_path):
    with (firmware / "holdfast/console.py").open("a") as console:
        console.write("def self_test(): print('ok: all \\x1b[2Jwell')\n")
    unit, port = plug_in(blank=True)
    with FakeBoard(port) as board:
        board.runs_micropython = True
        commands = [
            ["build", "--out", str(tmp_path / "build")],
            ["board", "list"],
            ["flash", "--port", board.port],
            ["selftest", "--port", board.port],
        ]
        run = subprocess.run(
            [sys.executable, "-c", AS_ON_WINDOWS, firmware, images.DOWNLOADS, json.dumps(commands)],
            env=os.environ | {"PATH": "", "MICROPYTHON": str(tmp_path / "none")},
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "build/board.mpy").exists()
    assert "c3-oled" in run.stdout
    assert unit.files() == with_manifest(build_files(load_profile("devkit-oled"), firmware))
    assert run.stdout.endswith("ok: all \\x1b[2Jwell\n")


@pytest.mark.slow
def test_a_unit_still_knows_its_name_after_the_self_test():
    with Room() as room, SerialPort(room.add_unit(), speed=100) as port:
        line = serial.Serial(port.path, timeout=30)
        line.write(b"\x03\x01\x04")
        line.read_until(b"soft reboot")
        line.write(b"from holdfast.console import *; self_test(); print('is', unit_name())\x04")
        assert re.search(rb"is \w+ \w+\r\n\x04\x04>$", line.read_until(b"\x04>"))
        line.close()
