"""Flashing simulated units that have MicroPython, through the real mpremote."""

import itertools

import pytest

from holdfast.link.names import default_name
from host_sim import Room
from host_sim.players import Player, play
from host_sim.serial_port import SerialPort
from host_tools.build import build_files, compile_module
from host_tools.flash import choice, ports, procedure, talk
from host_tools.flash.manifest import MANIFEST, with_manifest
from host_tools.flash.remote import Remote
from host_tools.names.table import NAMES_FILE
from host_tools.profile import load_profile
from support import scenes


def built(firmware, board="devkit-oled"):
    return with_manifest(build_files(load_profile(board), firmware))


def printed_at_power_on(unit):
    with unit.lock:
        unit.power_off()
        unit.power_on()
        unit.hold("a", 300)
        return unit.console.splitlines()[-1]


@pytest.mark.slow
def test_a_blank_unit_is_flashed_played_on_and_updated_with_its_settings_kept(holdfast):
    build = with_manifest(build_files(load_profile("devkit-oled")))
    with Room() as room:
        ann = room.add_unit(blank=True)
        assert ann.files() == {}
        with SerialPort(ann, speed=100) as port:
            assert "is ready" in holdfast("flash", "--port", port.path)
        assert ann.files() == build

        scenes.wait_for(room, ann, "Menu")
        scenes.choose(room, ann, "English")
        scenes.wait_for(room, ann, "Notice")
        scenes.press(room, ann, "b")
        scenes.wait_for(room, ann, "Menu")
        scenes.choose(room, ann, "Settings")
        scenes.choose(room, ann, "Sound")
        scenes.press(room, ann, "b")
        bob = room.add_unit()
        play(room, [Player(ann, "travel", 1), Player(bob, "travel", 2, invites=False)])
        ann.power_off()
        bob.power_off()
        saves = ann.files("data")

        # As the first release leaves a unit: no manifest, and files that differ from ours.
        ann.remove_file(MANIFEST)
        newer = [
            NAMES_FILE,
            *(path for path in build if path.endswith(("captain.bin", "admiral.bin"))),
        ]
        for path in newer:
            ann.remove_file(path)
        for game in ("captain", "admiral"):
            ann.write_file(f"holdfast/ai/{game}.bin", build[f"holdfast/games/express/{game}.bin"])
        for path in ("holdfast/console", "holdfast/gone/stale"):
            ann.write_file(f"{path}.mpy", compile_module("", f"{path}.py"))
        ann.power_on()
        scenes.wait_for(room, ann, "Menu")  # a unit that could not start would log that
        with SerialPort(ann, speed=100) as port:
            output = holdfast("flash", "--port", port.path)
        assert f"{1 + len(newer)} of {len(build) - 1} files copied, 3 removed" in output
        assert ann.files() == build | saves
        scenes.wait_for(room, ann, "Menu")
        assert ann.peek("app.station.settings.sound") == 0


def test_a_unit_keeps_its_profile_unless_given_another(holdfast, plug_in, firmware):
    unit, port = plug_in("max7219-8x8")
    assert "0 of 5 files copied" in holdfast("flash", "--port", port)
    assert unit.files() == built(firmware, "max7219-8x8")
    assert "1 of 5 files copied" in holdfast("flash", "--port", port, "--board", "devkit-sh1106")
    assert unit.files() == built(firmware, "devkit-sh1106")


def test_an_update_cut_at_any_stage_starts_no_mixture_and_is_mended(
    holdfast, plug_in, firmware, monkeypatch
):
    others = {"data/save": b"kept", "notes.txt": b"mine"}
    old = build_files(load_profile("max7219-8x8"), firmware) | {"holdfast/stale.mpy": b"old"}
    unit, port = plug_in(blank=True, files=others)
    for name in ("app.py", "version.py"):
        source = firmware / "holdfast" / name
        source.write_text(source.read_text().replace("1", "2"))
    call = Remote.call

    def call_until_the_cut(remote, function, *arguments):
        if function in ("move", "remove") and next(steps) == cut_at:
            printed.add(printed_at_power_on(unit))
            remote.close()
            raise ports.lost(port)
        return call(remote, function, *arguments)

    monkeypatch.setattr(Remote, "call", call_until_the_cut)
    printed = set()
    # Four files are staged, the notice is put up, one file is removed, and four are moved.
    for cut_at in (1, 5, 7, 9, 10):  # noqa: B007
        unit.power_off()
        unit.install(old)
        unit.power_on()
        steps = itertools.count()
        assert "run this again" in holdfast("flash", "--port", port, status=2)
        holdfast("flash", "--port", port)
        assert unit.files() == built(firmware, "max7219-8x8") | others
    notice = "An update was cut short. To finish it, run: holdfast flash"
    assert printed == {"running 1 1", notice, "running 2 2"}


def test_a_first_installation_that_was_cut_remembers_its_profile(
    holdfast, plug_in, firmware, monkeypatch
):
    unit, port = plug_in(blank=True)
    write = Remote.write

    def write_one_file(remote, *arguments):
        if unit.files():
            raise KeyboardInterrupt
        write(remote, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "write", write_one_file)
        holdfast("flash", "--port", port, "--board", "max7219-8x8", status=1)
    holdfast("flash", "--port", port)
    assert unit.files() == built(firmware, "max7219-8x8")


def test_a_file_spoilt_on_the_way_is_never_put_in_place(holdfast, plug_in, firmware, monkeypatch):
    unit, port = plug_in()
    before = unit.files()
    (firmware / "holdfast/version.py").write_text("VERSION = '2'\n")
    write = Remote.write
    monkeypatch.setattr(Remote, "write", lambda r, path, data, on: write(r, path, data[1:], on))
    assert "did not arrive intact" in holdfast("flash", "--port", port, status=1)
    assert unit.files().items() > before.items()


@pytest.mark.parametrize("blank", [True, False], ids=["another project", "over Holdfast"])
def test_files_of_others_go_only_with_consent(holdfast, plug_in, firmware, monkeypatch, blank):
    kept = {"lib/sensor.py": b"pass", "boot.py": b"x = 1"}
    unit, port = plug_in(blank=blank, files={"main.py": b"pass", "board.py": b"pass"} | kept)
    before = unit.files()
    flash = "flash", "--board", "devkit-oled", "--port", port
    output = holdfast(*flash, status=2)
    assert "will be lost: board.py, main.py." in output
    assert "Nothing was changed. To go ahead, add --yes." in output
    monkeypatch.setattr(talk, "can_ask", lambda: True)
    assert "Nothing was changed" in holdfast(*flash, typed="\n", status=2)
    assert unit.files() == before
    holdfast(*flash, typed="y\n")
    assert unit.files() == built(firmware) | kept


@pytest.mark.parametrize("manifest", [True, False], ids=["this release", "the first release"])
def test_all_of_the_owners_among_the_firmware_is_named(holdfast, plug_in, firmware, manifest):
    (firmware / "holdfast/pages").mkdir()
    (page := firmware / "holdfast/pages/pond.txt").write_text("Pond|Mine")
    own = {
        "holdfast/console.mpy": compile_module("mine = 1", "console.py"),
        "holdfast/note.txt": b"Hi",
        "main.py": b"print('mine')\n" + (firmware / "main.py").read_bytes(),
    }
    unit, port = plug_in(files=own)
    if not manifest:
        unit.power_off()
        unit.remove_file(MANIFEST)
        unit.power_on()
    before = unit.files()
    page.unlink()
    named = ", ".join(sorted([*own, "holdfast/pages/pond.txt"]))
    assert f"will be lost: {named}." in holdfast("flash", "--port", port, status=2)
    assert unit.files() == before
    holdfast("flash", "--port", port, "--yes")
    assert unit.files() == built(firmware)


@pytest.mark.parametrize("path", ["data", "data/settings"])
def test_another_projects_data_goes_only_with_consent(holdfast, plug_in, firmware, path):
    unit, port = plug_in(blank=True, files={path: b"21.5 C"})
    assert f"will be lost: {path}." in holdfast("flash", "--port", port, status=2)
    assert unit.files() == {path: b"21.5 C"}
    holdfast("flash", "--port", port, "--yes")
    assert unit.files() == built(firmware)


@pytest.mark.parametrize(
    ("boot", "ends_as"),
    [
        (b"import time\ntime.sleep(3)", "boot.py"),
        (b"import time\nwhile True: time.sleep(1)", "boot.py.off.off"),
        (b"1 / 0", "boot.py.off.off"),
    ],
    ids=["slow", "endless", "failing"],
)
def test_no_boot_py_keeps_holdfast_from_starting_or_is_lost(
    holdfast, plug_in, firmware, monkeypatch, boot, ends_as
):
    monkeypatch.setattr(procedure, "BOOT_PY_S", 10 if ends_as == "boot.py" else 0.3)
    unit, port = plug_in(blank=True, files={"boot.py": boot, "boot.py.off": b"older"})
    assert ends_as in holdfast("flash", "--port", port)
    assert unit.files() == built(firmware) | {ends_as: boot, "boot.py.off": b"older"}
    unit.hold("a", 4000)
    assert unit.console.endswith("running 1 1\n")


@pytest.mark.parametrize("profile", ["{'name': 'x'}", '\'open("evaluated", "w")\'', "1/0"])
def test_an_unreadable_profile_is_not_guessed(holdfast, plug_in, profile):
    unit, port = plug_in(files={"board.mpy": compile_module(f"PROFILE = {profile}", "board.py")})
    before = unit.files()
    assert "Give it with --board" in holdfast("flash", "--port", port, status=2)
    assert unit.files() == before


def test_a_profile_for_another_chip_is_refused(holdfast, plug_in):
    unit, port = plug_in("c3-oled", blank=True)
    output = holdfast("flash", "--port", port, status=2)
    assert "is an esp32c3, but the profile devkit-oled is for an esp32." in output
    assert "c3-oled" in output
    assert unit.files() == {}


def test_two_units_are_listed_by_name_and_can_both_be_flashed(
    holdfast, plug_in, plugged_in, firmware, monkeypatch
):
    (ann, anns_port), (bob, bobs_port) = plug_in("c3-oled"), plug_in(blank=True)
    plugged_in += [anns_port, bobs_port]
    output = holdfast("flash", status=2)
    assert f"{anns_port}  {default_name(ann.mac)}" in output
    assert f"{bobs_port}  (MicroPython, without Holdfast)" in output
    assert "--all" in output

    assert f"Not flashed: {anns_port}." in holdfast(
        "flash", "--all", "--board", "devkit-oled", status=2
    )
    assert bob.files() == built(firmware)
    monkeypatch.setattr(choice, "can_ask", lambda: True)
    assert holdfast("flash", typed="all\n").count("is ready") == 2
