"""`holdfast image`. MicroPython is always given, or its download is a stand-in."""

import os
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from host_cli.cli import main
from host_cli.commands import image as image_command
from host_sim import Room
from host_sim.builds import firmware_files
from host_tools.flash import filesystem, images
from host_tools.flash.manifest import with_manifest
from host_tools.interpreter import find_micropython
from host_tools.paths import FIRMWARE_DIR
from support.images import APP, DATA, OFFICIAL_TABLE, micropython_image, mounted_part, read_table

VFS = ("vfs", DATA, 0x81, 0x200000, 0x200000)
# As _boot.py does it. A unit in the simulator does not outlive a failed mount.
MOUNT = """
import vfs
class Partition:
    file = open("partition", "rb")
    def readblocks(self, block, buffer, offset=0):
        self.file.seek(block * 4096 + offset)
        self.file.readinto(buffer)
    def ioctl(self, request, _):
        return {4: self.file.seek(0, 2) // 4096, 5: 4096}.get(request, 0)
try:
    vfs.mount(Partition(), "/flash")
    print(open("/flash/holdfast/manifest").read() != "")
except OSError:
    print(False)
"""


@pytest.fixture(autouse=True)
def downloaded(tmp_path, monkeypatch):
    """The names of the images that were asked for."""

    def retrieve(_url, _sha256, name, _folder):
        names.append(name)
        return tmp_path / "mp.bin"

    names = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(images.pooch, "retrieve", retrieve)
    monkeypatch.setattr(image_command, "build_files", lambda profile: {"main.py": b"pass"})
    Path("mp.bin").write_bytes(micropython_image())
    return names


def image(*arguments, board="devkit-oled", out="out.bin", status=0):
    line = ["image", "--board", board, "--out", out, *arguments]
    result = CliRunner().invoke(main, line, catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (status, ""), result.stderr
    return result.stderr


def burnt(megabytes):
    """The flash of a board that held something else before."""
    return bytearray(Path("out.bin").read_bytes().ljust(megabytes << 20, b"\x5a"))


@pytest.mark.parametrize("megabytes", [4, 8, 16])
def test_a_unit_boots_from_it_on_any_flash(monkeypatch, megabytes):
    monkeypatch.setattr(image_command, "build_files", lambda p: firmware_files(p, FIRMWARE_DIR))
    image()
    flash = burnt(megabytes)
    with Room() as room:
        unit = room.add_unit(blank=True, powered=False)
        os.pwrite(unit._board.flash.file.fileno(), flash[mounted_part(flash)], 0)
        assert unit.files() == with_manifest(firmware_files(unit.profile, FIRMWARE_DIR))
        unit.power_on()
        room.run_until(lambda: unit.reading().title == "Language")


@pytest.mark.parametrize("megabytes", [4, 8, 16])
def test_without_the_entry_it_would_mount_only_on_4_mb(megabytes):
    def mounts(flash):
        Path("partition").write_bytes(flash[mounted_part(flash)])
        return subprocess.check_output([find_micropython(), "-c", MOUNT], timeout=60) == b"True\n"

    image()
    flash = burnt(megabytes)
    assert mounts(flash)
    flash[0x1000 : 0x1000 + len(micropython_image())] = micropython_image()
    assert mounts(flash) == (megabytes == 4)


@pytest.mark.parametrize(
    ("board", "chip", "offset"),
    [
        ("devkit-oled", "esp32", 0x1000),
        ("heltec-v3", "esp32s3", 0),
        ("c3-oled", "esp32c3", 0),
        ("c6-lcd", "esp32c6", 0),
    ],
)
def test_only_the_table_of_micropython_changes(downloaded, board, chip, offset):
    Path("mp.bin").write_bytes(micropython_image(chip))
    said = image("--image", "mp.bin", board=board)
    flash = Path("out.bin").read_bytes()
    listed = micropython_image(chip, (*OFFICIAL_TABLE, VFS))
    assert flash[:0x200000] == (b"\xff" * offset + listed).ljust(0x200000, b"\xff")
    assert (len(flash), downloaded) == (4 << 20, [])
    assert "replaces all of its files, saves included" in said
    assert f'-m esptool --chip {chip} write-flash 0 "out.bin"' in said


def test_a_table_that_lists_the_filesystem_already_is_kept():
    table = (*OFFICIAL_TABLE, ("vfs", DATA, 0x83, 0x200000, 0x200000))
    Path("mp.bin").write_bytes(micropython_image(table=table))
    image("--image", "mp.bin")
    assert read_table(burnt(4)) == table


def test_an_empty_file_or_an_earlier_image_is_replaced(downloaded, monkeypatch):
    Path("out.bin").touch()
    image()
    first = burnt(4)
    monkeypatch.setattr(image_command, "build_files", lambda profile: {"main.py": b"newer"})
    image()
    assert burnt(4) != first
    assert downloaded == ["ESP32_GENERIC-20260824-v1.29.0.bin"] * 2
    assert sorted(map(str, Path().iterdir())) == ["mp.bin", "out.bin"]


def backup_with_saves(flash):
    volume = filesystem.over(flash[0x200000:], writing=True)
    volume.mount()
    filesystem.write(volume, "data/identity", b"a key")
    return flash[:0x200000] + volume.context.buffer


@pytest.mark.parametrize(
    "theirs",
    [
        lambda flash: b"notes",
        lambda flash: bytes(len(flash)),
        lambda flash: flash[:0x200000] + bytes(0x200000),
        backup_with_saves,
    ],
    ids=["notes", "as large", "no filesystem", "a backup"],
)
def test_any_other_file_is_left_alone(downloaded, theirs):
    image("--image", "mp.bin")
    Path("out.bin").write_bytes(content := theirs(burnt(4)))
    assert "out.bin exists, and is not as `holdfast image` left it" in image(status=2)
    assert (Path("out.bin").read_bytes() == content, downloaded) == (True, [])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (micropython_image("esp32c3"), "not a MicroPython image for this chip"),
        (micropython_image().replace(b"nvs", b"nvz"), "table is damaged"),
        (micropython_image()[:0x7028], "table is damaged"),
        (micropython_image(table=[("ota_1", APP, 17, 0x190000, 0x180000)]), "more than the first"),
        (micropython_image(table=[("vfs", DATA, 0x81, 0x310000, 0xF0000)]), "of another size"),
        (micropython_image(table=[("ffat", *VFS[1:])]), "of another size or kind"),
        (micropython_image(table=OFFICIAL_TABLE[:1] * 94), "table is full"),
    ],
    ids=["chip", "checksum", "cut", "OTA", "small vfs", "FAT", "full"],
)
def test_an_unfit_micropython_is_refused(content, complaint):
    Path("mp.bin").write_bytes(content)
    assert complaint in image("--image", "mp.bin", status=2)
    assert not Path("out.bin").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"board": "nonesuch"}, "one of: devkit-oled"),
        ({"out": "."}, "is a directory"),
        ({"out": "mp.bin"}, "mp.bin exists"),
        ({"out": "mp.bin/out.bin"}, "Cannot write the image to mp.bin/out.bin"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(options, complaint):
    assert complaint in image(**options, status=2)
    assert [path.read_bytes() for path in Path().iterdir()] == [micropython_image()]
