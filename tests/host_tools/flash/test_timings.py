"""`holdfast timings`, on simulated units: only bus, flash and sleep time shows there."""

import json
import os
import re
from contextlib import ExitStack

import pytest

from host_sim import Room
from host_sim.serial_port import SerialPort
from host_tools.build import build_files, compile_module
from host_tools.flash.remote import Remote
from host_tools.names.table import NAMES_FILE, read_names
from host_tools.names.translating import translated
from host_tools.profile import load_profile
from host_tools.timings import procedure
from host_tools.timings.figures import Figure, figures

# The firmware would set these aside, if it ever saw them.
SAVES = {"data/settings": b"damaged", "data/local": b"damaged", "data/identity": b"damaged"}
LEFT_BEHIND = f"{procedure.SCRATCH}/local"


@pytest.fixture(autouse=True)
def short_matches(monkeypatch):
    monkeypatch.setattr(procedure, "MOVES_ALONE", {"classic": 2})
    monkeypatch.setattr(procedure, "MOVES_LINKED", 2)


@pytest.fixture
def handhelds():
    """Return a room of units that wait at the REPL, and their ports as arguments."""
    with ExitStack() as stack:

        def make(*boards, files, saves=SAVES):
            room = stack.enter_context(Room())
            arguments = []
            for board in boards:
                unit = room.add_unit(board, powered=False, language=None)
                for path, content in {**saves, **files, "main.py": b"print('restarted')"}.items():
                    unit.write_file(path, content)
                unit.power_on()
                arguments += ["--port", stack.enter_context(SerialPort(unit, speed=100)).path]
            return room, arguments

        yield make


def own_files(unit):
    """Return the saves, and whatever is in the scratch folder."""
    folders = ("data/", procedure.SCRATCH)
    return {path: data for path, data in unit.files().items() if path.startswith(folders)}


@pytest.mark.slow
def test_two_units_give_every_figure_and_keep_their_saves(holdfast, handhelds, monkeypatch):
    monkeypatch.setattr(procedure, "MOVES_ALONE", {"admiral": 2})
    room, ports = handhelds("devkit-oled", "ws2812-8x8", files={LEFT_BEHIND: b"old"})
    found = json.loads(holdfast("timings", *ports, "--json").splitlines()[-1])
    assert {name: figure["budget"] for name, figure in found.items()} == {
        "boot": 1000,
        "press_to_pixels": 50,
        "loop_stall": 50,
        "shot_to_answer": 250,
        "computer_move": 500,
        "idle_alloc": 0,
        "heap_live": None,
        "yardstick": None,
    }
    assert found["boot"]["value"] > 23  # a whole frame on I2C
    assert 1 < found["loop_stall"]["value"] < 45  # an erase is left out
    for unit in room.units:
        assert own_files(unit) == SAVES
        assert "shot_to_answer" in unit.console
        room.run_until(lambda unit=unit: unit.console.endswith("restarted\n"))


def test_a_unit_fresh_from_the_factory_is_timed_and_stays_fresh(holdfast, handhelds):
    room, ports = handhelds("devkit-oled", files={}, saves={})
    assert "computer_move" in holdfast("timings", *ports)
    assert own_files(room.units[0]) == {}


@pytest.mark.slow
def test_a_slow_and_wasteful_pass_misses_its_budgets(holdfast, handhelds):
    slow_step = """
import holdfast
from holdfast.ui.shell import Shell
_step = Shell.step
def _slow_step(ui, key, elapsed_ms):
    __import__("time").sleep_ms(60)
    ui.waste = bytearray(100)
    return _step(ui, key, elapsed_ms)
Shell.step = _slow_step
"""
    names = read_names(build_files(load_profile("devkit-oled"))[NAMES_FILE])
    _, ports = handhelds("devkit-oled", files={"boot.py": translated(slow_step, names).encode()})
    rows = {row.split()[0]: row for row in holdfast("timings", *ports, status=1).splitlines()}
    assert all("missed" in rows[name] for name in ("press_to_pixels", "loop_stall", "idle_alloc"))
    assert "holds" in rows["boot"]
    assert "shot_to_answer" not in rows


def test_a_crash_is_shown_and_not_logged_among_the_saves(holdfast, handhelds):
    games = compile_module("raise MemoryError", "holdfast/rules/games.py")
    room, ports = handhelds("devkit-oled", files={"holdfast/rules/games.mpy": games})
    output = holdfast("timings", *ports, status=1)
    assert "holdfast.rules.games" in output
    assert "MemoryError" in output
    assert not re.search(r", in _\d", output)
    assert own_files(room.units[0]) == SAVES


@pytest.mark.parametrize("cable_pulled", [False, True])
def test_stopping_in_a_match_loses_nothing(holdfast, handhelds, monkeypatch, cable_pulled):
    room, ports = handhelds("devkit-oled", files={})
    (unit,) = room.units
    heard = Remote.heard
    so_far = bytearray()

    def stop_in_the_match(remote):
        if b"idle_alloc" not in so_far:
            so_far.extend(news := heard(remote))
            return news
        if not cable_pulled:
            raise KeyboardInterrupt
        with open(os.devnull) as dead:  # noqa: PTH123
            os.dup2(dead.fileno(), remote._transport.serial.fd)
        return heard(remote)

    monkeypatch.setattr(Remote, "heard", stop_in_the_match)
    output = holdfast("timings", *ports, status=2 if cable_pulled else 1)
    assert ("Lost contact" if cable_pulled else "Aborted") in output
    room.run_until(lambda: own_files(unit) == SAVES, timeout_ms=60_000, every_ms=2000)


def test_other_firmware_is_refused(holdfast, plug_in):
    _, port = plug_in()
    assert "has Holdfast 1, and this is" in holdfast("timings", "--port", port, status=2)
    _, port = plug_in(blank=True)
    assert "No Holdfast answers" in holdfast("timings", "--port", port, status=2)


@pytest.mark.parametrize("ports", ["aa", "abc"])
def test_there_are_one_or_two_ports(holdfast, ports):
    arguments = [f"--port={port}" for port in ports]
    assert "each of two" in holdfast("timings", *arguments, status=2)


def test_a_figure_is_the_worse_unit_s_percentile_rounded_up():
    units = [{"press_to_pixels": [50_001] * 99 + [900_000]}, {"press_to_pixels": [3000]}]
    assert figures(units) == {"press_to_pixels": Figure(50.1, "device-ms", 50)}
