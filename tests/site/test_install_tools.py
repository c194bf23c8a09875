"""What the install page does for a unit that has Holdfast already."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from holdfast.link.names import default_name
from host_tools.names.restoring import restored_log
from host_tools.saves.layout import chosen_language, chosen_name, write_records
from support import settings
from support.install_page import Desk, browser_and_site, built

pytestmark = pytest.mark.slow

SETTINGS = write_records([b"\1\3Ann\0de\1\3"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with browser_and_site(tmp_path_factory.mktemp("site")) as both:
        yield both


@pytest.fixture
def desk(site):
    with Desk(*site) as desk:
        desk.open()
        yield desk


def zipped(files):
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_saves_are_backed_up_and_put_in_place_of_another_units(desk):
    saves = {"data/settings": SETTINGS, "data/tail/odd": bytes(range(256)) * 20, "data/none": b""}
    desk.board_with_micropython(files=saves | {"data/a:b": b"?"})
    backup = desk.press_for_download("Back up saves")
    assert "Ann is backed up" in desk.message("is backed up")
    assert "a:b" in desk.message("holds the handheld\u2019s keys")
    assert saves.items() <= unzipped(backup).items()
    desk.press("Done")

    other = desk.board_with_micropython(files={"data/terms.1": b"older"})
    desk.press("Restore saves")
    desk.give_file("backup.zip", backup.read_bytes())
    desk.press("Choose the handheld")
    desk.message("Replace the saves of")
    assert unzipped(desk.press_for_download("Back them up first"))["data/terms.1"] == b"older"
    desk.press("I have it, go on")
    desk.message("The saves are back")
    assert other.unit.files() == built() | unzipped(backup)


def test_the_page_reads_a_name_and_a_language_as_the_command_does(desk):
    read = """async (payloads) => {
        const main = document.querySelector("script[type=module]").src;
        const { chosenName, chosenLanguage } = await import(new URL("records.js", main));
        const files = payloads.map((payload) => new Uint8Array(payload));
        return files.map((file) => [chosenName(file), chosenLanguage(file)]);
    }"""
    expected = [[chosen_name(each), chosen_language(each)] for each in settings.SETTINGS]
    assert desk.page.evaluate(read, list(map(list, settings.SETTINGS))) == expected


def test_a_bad_backup_is_refused_and_a_zipped_pull_is_taken(desk):
    board = desk.board_with_micropython()
    good = zipped({"ann-2026/settings": SETTINGS, "ann-2026/report.txt": b"Holdfast"})
    desk.press("Restore saves")
    for content, why in [
        (b"", "not a zip file"),
        (good[:50] + b"?" + good[51:], "is damaged"),
        (bytes(5 << 20), "more than a handheld saves"),
        (zipped({"settings": SETTINGS, "large": bytes(3 << 20)}), "more than a handheld saves"),
        (zipped({str(number): SETTINGS for number in range(300)}), "more than a handheld saves"),
        (zipped({"settings": SETTINGS, "a/../../main.py": b""}), "backup cannot be used"),
        (zipped({"settings": SETTINGS, "settings/more": b""}), "a file and a folder"),
        (zipped({"holiday.jpg": b"\xff\xd8"}), "no Holdfast saves"),
    ]:
        desk.give_file("backup.zip", content)
        desk.message(why)
    assert desk.computer.times_chosen == 0
    desk.give_file("backup.zip", good)
    desk.press("Choose the handheld")
    if "Replace" in desk.message(""):  # It may have saved something by now.
        desk.press("Replace them")
    desk.message("The saves are back")
    assert board.unit.files()["data/settings"] == SETTINGS
    assert "data/report.txt" not in board.unit.files()


def test_the_report_has_real_names_in_its_crash_log_and_nothing_private(desk):
    old = 'Holdfast 1.0.0 0123abcd\n  File "holdfast.app", line 9, in _1_\nNameError: <b>\n\n'
    board = desk.board_with_micropython(files={"data/crash": write_records([old.encode()])})
    unit = board.unit
    with unit.lock:
        room = desk.hands_on(board).room
        unit.peek("setattr(app, 'station', 0)")
        room.run_until(lambda: unit.crashes and unit.screen is None)
        room.run_until(lambda: unit.screen)
    logged = unit.files()["data/crash"][3:-4].decode()
    assert re.search(r", in _\d+_\nAttributeError", logged)
    desk.press("Get a bug report")
    desk.message("no name, address or key")
    report = desk.press_for_download("Download").read_text()
    assert report == desk.page.get_by_label("The report", exact=True).input_value()
    assert report.endswith(f"Crash log:\n{restored_log(logged, unit.names)}")
    assert '"name":"devkit-oled"' in report
    assert "Language: en\n" in report
    assert default_name(unit.mac) not in report
    assert unit.mac.hex() not in report


def test_the_self_test_is_relayed_and_can_be_stopped(desk):
    board = desk.board_with_micropython()
    desk.press("Run the self-test")
    desk.page.locator("#log .do").first.wait_for()
    board.unit.tap("a")
    desk.page.locator("#log .fail").first.wait_for()
    desk.picture("self-test")
    desk.press("Stop the test")
    assert f"UP (pin {board.unit.profile.buttons.up})" in desk.message("Some checks failed")
    desk.hands_on(board)


def test_a_board_without_holdfast_is_sent_to_install_it(desk):
    desk.board_with_micropython(blank=True)
    desk.press("Run the self-test")
    desk.message("install Holdfast first")
