"""The install page in Chromium, with Web Serial led to models of boards."""

import re
import shutil
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from holdfast.link.names import default_name
from host_cli.cli import main
from host_sim import repl
from host_tools.build import build_files, compile_module
from host_tools.flash.manifest import NOTICE, STAGING, staged
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import load_profile, shipped_boards
from host_tools.saves.layout import MatchFile, write_records
from support.fake_board import FILES_AT
from support.images import DATA, OFFICIAL_TABLE, TABLE_AT, micropython_image, read_table
from support.install_page import IMAGES, Desk, browser_and_site, built

pytestmark = pytest.mark.slow

# What commit 6282bcd builds for devkit-oled.
FIRST_RELEASE = Path(__file__).with_name("first-release.zip")
UNFINISHED = Path(__file__).parents[1] / "fixtures/v1/sea-unfinished/ann"
SAVES = {"data/settings": write_records([b"\1\3Ann"])}
LISTED = (*OFFICIAL_TABLE, ("vfs", DATA, 0x81, 0x200000, 0x200000))
# For a board that starts silent.
BRIEFLY = {"answerMs": 1000, "returnMs": 500, "connectAttempts": 2}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with browser_and_site(tmp_path_factory.mktemp("site")) as both:
        yield both


@pytest.fixture
def desk(site):
    with Desk(*site) as desk:
        yield desk


@pytest.fixture
def outdated(monkeypatch):
    """Make a board's MicroPython too old, until another is written."""

    def make(board):
        monkeypatch.setattr(repl, "RELEASE", "1.22.2")
        board.on_installed = lambda: monkeypatch.setattr(repl, "RELEASE", "1.29.0")
        return board

    return make


@pytest.fixture
def wide_window(monkeypatch):
    """For copying a whole firmware: each round trip through Playwright takes milliseconds."""
    monkeypatch.setattr(repl, "_PASTE_WINDOW", 2048)


def firmware_of(board):
    files = board.unit.files().items()
    return {path: file for path, file in files if path != "boot.py" and path[:5] != "data/"}


def with_demo(board):
    board.flash[0x1000:0x5000] = Random(1).randbytes(0x4000)
    board.flash[-8:] = b"password"
    return bytes(board.flash)


@pytest.mark.usefixtures("wide_window")
def test_a_blank_board_is_picked_by_its_picture_and_taken_to_the_title_screen(desk):
    board, page = desk.blank_board("t-display"), desk.page
    desk.open()
    desk.picture("picker")
    assert page.locator(".boards a").count() == len(shipped_boards())
    page.get_by_role("link", name="LilyGO T-Display").click()
    assert page.url.endswith("install/?board=t-display")
    desk.picture("chosen")
    desk.press("Install")
    page.locator("#remaining", has_text="%").wait_for()
    page.get_by_text("Copying the files").wait_for()
    desk.picture("copying")
    desk.message(f"{default_name(board.unit.mac)} is ready")
    assert board.flash.startswith(IMAGES["esp32"], 0x1000)
    assert firmware_of(board) == built("t-display")
    assert not desk.computer.open_ports
    desk.hands_on(board)
    assert (board.unit.reading().title, board.unit.crashes) == ("Language", [])

    desk.press("Now the second one")
    expect(page.locator("#chosen-title")).to_be_focused()
    desk.picture("second")
    second = desk.board_with_micropython("t-display")
    desk.press("Install")
    desk.message("already")
    assert second.bauds_asked == []


@pytest.mark.usefixtures("wide_window")
def test_a_unit_of_the_first_release_is_updated_and_goes_on_with_its_match(desk):
    with ZipFile(FIRST_RELEASE) as release:
        old = {name: release.read(name) for name in release.namelist()}
    paths = [path for path in UNFINISHED.rglob("*") if path.is_file()]
    saves = {f"data/{path.relative_to(UNFINISHED).as_posix()}": path.read_bytes() for path in paths}
    board = desk.board_with_micropython(files=old | saves, blank=True)
    desk.hands_on(board)
    saves = board.unit.files("data")
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("Ann is ready")
    assert firmware_of(board) == built()
    assert saves.items() <= board.unit.files().items()
    assert board.bauds_asked == []
    with board.unit.lock:
        hands = desk.hands_on(board)
        hands.choose("Continue")
        assert board.unit.peek("app.station.find().peer.name") == "Bob"
        assert not board.unit.crashes


@pytest.mark.parametrize(("megabytes", "cut_short"), [(4, False), (16, False), (8, True)])
def test_a_new_micropython_keeps_a_listed_filesystem(desk, outdated, megabytes, cut_short):
    image = micropython_image(table=LISTED)
    board = outdated(desk.board_with_micropython(files=SAVES, image=image, megabytes=megabytes))
    if cut_short:
        board.unplug()
        board.flash[TABLE_AT:FILES_AT] = b"\xff" * (FILES_AT - TABLE_AT)
        board.plug_in()
    desk.open("devkit-oled", **(BRIEFLY if cut_short else {}))
    desk.press("Install")
    desk.message("Ann is ready")
    assert (read_table(board.flash), board.erasures) == (LISTED, 0)
    assert board.flash.startswith(IMAGES["esp32"][0xF000:], 0x10000)
    assert SAVES.items() <= board.unit.files().items()


@pytest.mark.usefixtures("wide_window")
def test_saves_outlast_an_erasure_and_the_owners_files_are_named_first(desk, outdated):
    files = SAVES | {"notes.txt": b"mine"}
    board = outdated(desk.board_with_micropython("devkit-sh1106", files))
    read_flash = board._read_flash
    # As if this MicroPython kept its files where a new one would not look.
    board._read_flash = lambda start, *rest: read_flash(start - FILES_AT // 2, *rest)
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("must be erased")
    named = desk.page.locator("#message li").all_text_contents()
    assert named == ["notes.txt", "the profile devkit-sh1106"]
    with ZipFile(desk.press_for_download("Go on without a copy")) as copy:
        assert copy.read("data/settings") == SAVES["data/settings"]
    assert board.erasures == 0
    desk.press("I have it, go on")
    desk.message("Ann is ready")
    assert (board.erasures, firmware_of(board)) == (1, built())


def test_the_owners_files_go_only_with_consent_and_their_names_stay_text(desk):
    odd = 'holdfast/<img src=x>"); import os; os.remove("kept.txt") #\\ é\x04'
    own = {
        "main.py": b"print('mine')",
        "board.py": b"pass",
        "holdfast/console.mpy": compile_module("mine = 1", "console.py"),
        odd: b"Hi",
    }
    kept = {"kept.txt": b"mine", "lib/sensor.py": b"pass"}
    board = desk.board_with_micropython(files=own | kept)
    before = board.unit.files()
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("will be lost")
    assert desk.page.locator("#message li").all_text_contents() == sorted(own)
    desk.press("Stop")
    desk.message("Nothing was changed")
    assert board.unit.files() == before
    desk.press("Start again")
    desk.press("Go ahead")
    desk.message("is ready")
    assert firmware_of(board) == built() | kept
    assert board.longest_burst <= 256  # which is all that a board can buffer


def test_another_projects_data_is_named_even_by_a_repl_without_raw_paste(desk):
    board = desk.board_with_micropython(files={"data/settings": b"21.5 C"}, blank=True)
    exchange = board.exchange
    board.exchange = lambda data, *wait: exchange(data.replace(b"\5A\1", b"\1"), *wait)
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("data/settings")


def test_micropython_that_finds_no_filesystem_is_erased_only_with_consent(desk):
    board = desk.board_with_micropython(files={"boot.py": b"import vfs; vfs.umount('/')"})
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("All of it will be erased")
    desk.press("Stop")
    desk.message("Nothing was changed")
    assert (board.erasures, desk.computer.open_ports) == (0, set())


def test_an_added_game_its_match_and_another_profile_are_warned_of(desk, tmp_path):
    copy = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    table = copy / "holdfast/rules/games.py"
    pond = 'GAMES = (Variant("pond", "Pond", 9, 9, _CLASSIC),'
    table.write_text(table.read_text().replace("GAMES = (", pond))
    board = desk.board_with_micropython(blank=True)
    unit = board.unit
    with unit.lock:
        unit.install(build_files(load_profile("devkit-oled"), copy))
        desk.hands_on(board)
        rules = unit.peek("__import__('holdfast.rules.games').rules.games.GAMES[0].rules_hash")
        match = MatchFile(b"id01", rules + b"\0\2\0\1pond", 0, bytes(32), bytes(71), ())
        unit.power_off()
        unit.write_file("data/local", write_records(match.payloads()))
        unit.power_on()
    desk.open("devkit-sh1106")
    desk.press("Install")
    warning = desk.message("unfinished match of pond needs a game that this version lacks")
    assert "the game pond" in warning
    assert "as devkit-oled, and you picked devkit-sh1106" in warning


def test_a_match_that_was_set_aside_comes_back_and_an_endless_boot_py_is_switched_off(desk):
    match, tail = (next(UNFINISHED.rglob(name)).read_bytes() for name in ("linked", "linked-tail"))
    boot = b"import time\nwhile True: time.sleep(1)"
    files = {"data/linked.1": match, "data/tail/linked-tail.1": tail, "boot.py": boot}
    files |= {"data/tail/linked-tail.2": write_records([b"stale"]), "boot.py.off": b"older"}
    board = desk.board_with_micropython(files=files)
    desk.open("devkit-oled", bootPyMs=300)
    desk.press("Install")
    desk.message("is ready")
    desk.picture("notes")
    expect(desk.page.get_by_role("log")).to_contain_text("It is now boot.py.off.off")
    moved = {"data/linked": match, "data/tail/linked-tail": tail, "boot.py.off.off": boot}
    assert moved.items() <= board.unit.files().items()
    desk.hands_on(board)


def test_a_boot_py_that_never_lets_go_is_erased_only_with_consent(desk):
    boot = b"import time\nwhile True:\n try: time.sleep(99)\n except KeyboardInterrupt: pass"
    board = desk.board_with_micropython(files={"boot.py": boot})
    desk.open("devkit-oled", **BRIEFLY, firstStartMs=1)
    desk.press("Install")
    desk.message("Tap RESET")
    desk.press("Continue")
    desk.message("saves included")
    desk.press("Erase it…")
    desk.message("All of it will be erased")
    assert board.erasures == 0
    desk.press("Go on without a copy")
    desk.page.get_by_text(re.compile("Waiting for MicroPython|Copying the files")).wait_for()
    assert board.erasures == 1


@pytest.mark.parametrize("installer", ["the page", "holdfast flash"])
def test_a_pulled_cable_is_cured_by_either_installer(desk, installer):
    board = desk.board_with_micropython("devkit-sh1106", files=SAVES)
    unit = board.unit
    board.unplugs_when = lambda: unit._board.flash.read_file("main.py") == NOTICE
    desk.open("devkit-oled")
    desk.press("Install")
    desk.press("Go ahead")
    desk.message("Lost contact")
    assert unit.files(STAGING)
    board.plug_in()
    if installer == "the page":
        desk.press("Try again")
        desk.message("Ann is ready")
    else:
        result = CliRunner().invoke(main, ["flash", "--port", board.unit_port])
        assert "Ann is ready" in result.output
    assert firmware_of(board) == built()


def test_what_holdfast_flash_left_unfinished_is_finished_and_a_spoilt_copy_is_sent_again(desk):
    new = built()
    left = {"main.py": NOTICE, staged("main.py"): new["main.py"][1:], f"{STAGING}/part": b"ha"}
    board = desk.board_with_micropython(files=left)
    desk.open("devkit-oled")
    desk.press("Install")
    desk.message("1 of")
    assert firmware_of(board) == new


def test_a_file_spoilt_on_the_way_is_never_put_in_place(desk):
    board = desk.board_with_micropython("devkit-sh1106")
    before, exchange = firmware_of(board), board.exchange
    board.exchange = lambda data, *wait: exchange(data.replace(b'"wb", "T', b'"wb", "U'), *wait)
    desk.open("devkit-oled")
    desk.press("Install")
    desk.press("Go ahead")
    desk.message("did not arrive intact")
    assert firmware_of(board).items() > before.items()


def test_a_bought_boards_flash_is_saved_first_and_written_slowly_if_need_be(desk):
    board = desk.blank_board("m5stickc-plus")
    as_bought = with_demo(board)
    board.fails_when_fast = True
    board.stuck_byte = 0x10001
    desk.open("m5stickc-plus", **BRIEFLY)
    desk.press("Install")
    desk.message("All of it will be erased")
    assert desk.press_for_download("Save a copy first").read_bytes() == as_bought
    desk.message("Wi-Fi passwords")
    assert board.flash == as_bought
    assert board.bytes_read < 200_000  # Blank flash is not sent.
    desk.press("I have it, go on")
    assert "MD5" in desk.message("Installing MicroPython failed")
    expect(desk.page.get_by_role("log")).to_contain_text("more slowly")
    assert board.bauds_asked == [500_000]
    assert not desk.computer.open_ports


def test_an_s3_is_followed_as_its_port_changes_twice(desk, outdated):
    board = outdated(desk.board_with_micropython("cardputer", files=SAVES, native=True))
    desk.open("cardputer", returnMs=1000)
    desk.press("Install")
    desk.message("once more")
    desk.press("Choose the board")
    desk.message("Ann is ready")
    assert desk.computer.times_chosen == 2  # The third port is the first one again.
    assert board.flash.startswith(IMAGES["esp32s3"])


def test_a_board_that_needs_boot_held_is_given_its_image_by_hand(desk):
    board = desk.blank_board("c3-oled", native=True)
    board.resets_itself = False
    desk.open("c3-oled", **BRIEFLY | {"connectAttempts": 1})
    desk.press("Install")
    desk.message("Hold down the button marked BOOT")
    board.plug_in(boot_held=True)
    desk.press("Continue")
    desk.message("needs MicroPython first")
    address = desk.page.locator("#message a").get_attribute("href")
    assert address.startswith("https://micropython.org/resources/firmware/ESP32_GENERIC_C3-")
    image = micropython_image("esp32c3")
    for wrong in (b"", IMAGES["esp32s3"], image[:999], image + bytes(FILES_AT)):
        desk.give_file("<b>.bin", wrong)
        desk.message("<b>.bin will not do")
    assert not board.flash.strip(b"\xff")
    desk.give_file("right.bin", image)
    desk.page.get_by_text("Copying the files").wait_for()
    assert board.flash.startswith(image)


@pytest.mark.parametrize("has_micropython", [True, False])
def test_a_board_with_another_chip_is_left_alone(desk, has_micropython):
    board = (desk.board_with_micropython if has_micropython else desk.blank_board)("c3-oled")
    before = board.flash[:FILES_AT], firmware_of(board)
    desk.open("t-display", **({} if has_micropython else BRIEFLY))
    desk.press("Install")
    desk.message("It has an ESP32-C3, but the LilyGO T-Display has an ESP32.")
    assert (board.flash[:FILES_AT], firmware_of(board)) == before
    assert not desk.computer.open_ports
    desk.press("Pick another board")
    expect(desk.page.locator("#picker-title")).to_be_focused()


def test_no_port_and_a_busy_port_each_get_a_checklist(desk):
    desk.open("devkit-oled")
    desk.picture("self-built")
    desk.press("Install")
    desk.message("Try another USB cable")
    expect(desk.page.locator("#message")).to_be_focused()
    desk.blank_board().is_busy = True
    desk.press("Look again")
    desk.message("Close whatever else")


def test_a_browser_without_web_serial_is_told_which_to_use(desk):
    desk.open("no-such-board")
    desk.page.add_init_script("delete Navigator.prototype.serial")
    expect(desk.page.locator("#picker")).to_be_visible()
    desk.open("cyd")
    desk.picture("no serial")
    expect(desk.page.locator("#no-serial")).to_be_visible()
    expect(desk.page.locator("#install")).to_be_disabled()
    desk.page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    desk.open("cyd")
    expect(desk.page.locator("#insecure")).to_be_visible()
