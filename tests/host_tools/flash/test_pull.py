"""`holdfast pull`"""

import errno
import re
from dataclasses import replace
from pathlib import Path

import pytest

from holdfast.store.flash import Flash
from holdfast.store.players import write_players
from holdfast.store.records import BY_GAME, BY_LEVEL, BY_SEAT, Records
from holdfast.store.settings_file import load_settings
from holdfast.ui.medals import MEDAL_WORDS
from host_sim import Room
from host_sim.serial_port import SerialPort
from host_tools.catalogue import english
from host_tools.flash.remote import Remote
from host_tools.saves import pull
from host_tools.saves.keys import without_secrets
from host_tools.saves.layout import (
    MatchFile,
    UnreadableError,
    chosen_language,
    chosen_name,
    player_names,
    write_list,
    write_records,
)
from host_tools.saves.readable import crash_text, house_text, records_text
from support.settings import SETTINGS

V1 = Path(__file__).parents[2] / "fixtures/v1"
RECORDS = [
    b"\xff\xfd" + b"id01",
    b"\0\1\0\0\x2a\2" + bytes(range(6)) + b"Bob\x1b",
    b"\1\0\0\2\x29\0classic",
    b"\0\0\0\4\0\1\3",
    b"\0\0\0\3\0\4\1\3",
    b"\0\1\0\0\0\4\2" + bytes(range(6)),
    b"\0\2\0\0\0\0house-game",
]
HOUSE = [b"\1\6\7\x09\2\3\1Reef", b"\1\2\2\0\1\1Tiny", b"\2" + b"\3\1\x63\4\2" * 5 + b"Subs"]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def on_unit(files):
    return {
        f"data/{'tail/' * name.endswith('-tail')}{name}": content for name, content in files.items()
    }


@pytest.fixture
def saves():
    return files_in(V1 / "sea-unfinished/bob") | {
        "last": (V1 / "express-finished/bob/last").read_bytes(),
        "house": write_records([write_list(HOUSE)]),
        "crash": write_records([b"Holdfast 1\nValueError: \x1b[2J\n"]),
        "records": write_records([write_list(RECORDS)]),
        "players": write_records([write_list([b"0Zoe", b"3Max"])]),
        "terms-3": write_records([write_list([b"\2\0\2\0\4mini"])]),
        "settings": write_records([b"\1\3Bob\0de\1\3"]),
    }


@pytest.fixture
def pulled(holdfast, tmp_path):
    def run(port, *options):
        output = holdfast("pull", "--port", port, "--out", tmp_path / "out", *options)
        return Path(output.splitlines()[-1]), output

    return run


def test_a_copy_replays_holds_no_secret_and_leaves_the_unit_running(holdfast, pulled, saves):
    with Room() as room:
        unit = room.add_unit(powered=False)
        for path, content in on_unit(saves).items():
            unit.write_file(path, content)
        unit.power_on()
        room.run_until(lambda: unit.screen == "Menu")
        before = unit.files()
        with SerialPort(unit, speed=100) as port:
            folder, output = pulled(port.path)
        room.run_until(lambda: unit.screen == "Menu")
        assert unit.files() == before
        assert not unit.crashes
    copies = files_in(folder)
    assert re.fullmatch(r"bob-[\d-]+", folder.name)
    texts = {"crash.txt", "house.txt", "records.txt", "report.txt"}
    harmless = {"crash", "house", "last", "players", "records", "settings", "terms-3"}
    assert copies.keys() == harmless | texts
    assert re.search(rb"(?s)^Zoe\n.*Classic.*\nMax\n", copies["records.txt"])
    assert "keys or fleets: friends, identity, linked, linked-tail." in output
    assert re.search(
        r"unit: \d.*MicroPython: 1.29.*memory, in bytes: \d+\nLanguage: de\n.*devkit-oled.*Value",
        copies["report.txt"].decode(),
        re.DOTALL,
    )
    assert not re.search(b"Bob|Zoe", copies["report.txt"])
    assert copies["crash.txt"] == b"Holdfast 1\nValueError: \\x1b[2J\n"
    live = MatchFile.read(saves["linked"])
    for secret in (live.seed, live.peer[38:70], MatchFile.read(saves["last"]).peer[38:70]):
        assert secret not in b"".join(copies.values())
    assert holdfast("replay", folder / "last") == holdfast(
        "replay", V1 / "express-finished/bob/last"
    )


def test_a_crash_gets_its_real_names_back_unless_another_build_logged_it(pulled):
    old = 'Holdfast 1.0.0 0123abcd\n  File "holdfast.app", line 9, in _1\nNameError: _2\n\n'
    with Room() as room:
        unit = room.add_unit(powered=False)
        unit.write_file("data/crash", write_records([old.encode()]))
        unit.power_on()
        room.run_until(lambda: unit.screen)
        unit.peek("setattr(app, 'station', 0)")
        room.run_until(lambda: unit.crashes and unit.screen is None)
        room.run_until(lambda: unit.screen)
        assert re.search(rb", in _\d+_\nAttributeError", unit.files()["data/crash"])
        with SerialPort(unit, speed=100) as port:
            folder, _ = pulled(port.path)
    log = (folder / "crash.txt").read_text()
    assert log.startswith(old)
    assert log.endswith(unit.crashes[0] + "\n")
    assert not re.search(r"\b_\d", log.removeprefix(old))
    assert (folder / "report.txt").read_text().endswith(log)


def test_the_unit_is_only_read_and_its_latest_match_is_counted(pulled):
    files = {"last": (V1 / "sea-finished/bob/last").read_bytes(), "settings": b"\1damaged"}
    with Room() as room:
        unit = room.add_unit(powered=False)
        for path, content in (on_unit(files) | {"main.py": b""}).items():
            unit.write_file(path, content)
        unit.power_on()
        before = unit.files()
        with SerialPort(unit, speed=100) as port:
            folder, _ = pulled(port.path)
        assert unit.files() == before
    assert re.search(r"Streak: 1 .*\nAnn ", (folder / "records.txt").read_text(), re.DOTALL)


def test_a_unit_that_has_saved_nothing_still_gets_a_report(plug_in, pulled):
    assert files_in(pulled(plug_in()[1])[0]).keys() == {"report.txt"}


def test_each_copy_gets_a_folder_of_its_own_and_one_with_keys_is_exact(plug_in, pulled, saves):
    _, port = plug_in(files=on_unit(saves))
    first, _ = pulled(port)
    (first / "last").write_text("mine")
    before = files_in(first)
    second, _ = pulled(port, "--with-keys")
    assert files_in(first) == before
    assert second.name == first.name + "-2"
    for path, content in on_unit(saves).items():
        assert (second / path.removeprefix("data/")).read_bytes() == content
    assert not any(path.stat().st_mode & 0o077 for path in [second, *second.rglob("*")])


def test_what_may_hide_a_key_is_left_out(saves):
    files = {"last.1": saves["last"], "last.2": saves["last"][:20], "identity.1": b"?", "new": b"?"}
    files |= dict.fromkeys(["promised", "linked-note", "local-mark", "habits-classic"], b"?")
    # The same match as the unfinished one, so it has the same seed.
    twin = MatchFile.read((V1 / "sea-finished/bob/last").read_bytes())
    twin = replace(twin, seed=MatchFile.read(saves["linked"]).seed)
    files |= {"linked": saves["linked"], "last": write_records(twin.payloads())}
    shared = without_secrets(files)
    assert list(shared) == ["last.1"]
    assert MatchFile.read(shared["last.1"]).peer[38:70] == bytes(32)


def test_odd_names_and_huge_files_are_left_out(plug_in, pulled, tmp_path, monkeypatch):
    monkeypatch.setattr(pull, "MOST_FILE_BYTES", 512)
    odd = ["..\\up", "c:evil", "nul", "Last", "crash.txt", "a\x1b[2J\n", "deep/last", ".profile"]
    files = dict.fromkeys(odd, b"?") | {"last": bytes(513), "terms": bytes(512), "crash": b"\1bad"}
    files["players"] = b"\1bad"
    _, port = plug_in(files=on_unit(files))
    folder, output = pulled(port)
    assert files_in(folder).keys() == {"terms", "crash", "players", "report.txt"}
    assert list((tmp_path / "out").iterdir()) == [folder]
    assert output.count("no file such a name") == len(odd)
    assert r"'a\x1b[2J" in output
    assert "last: it has over 512 bytes" in output
    assert "no crash.txt, as crash is damaged" in output
    assert "by their numbers, as players is damaged" in output


def test_a_backup_holds_every_file_with_a_safe_name(plug_in, pulled, monkeypatch):
    monkeypatch.setattr(pull, "MOST_FILE_BYTES", 512)
    names = ["diary.txt", "mine/scores", "a/b/My Café.TXT", ".notes", "report.txt.mine"]
    own = {name: name.encode() for name in names} | {"big": bytes(513)}
    unsafe = ["..\\up", "c:evil", "mine/NUL.txt", "a\x1b[2J\n", "dot./x", "why?"]
    _, port = plug_in(files=on_unit(own | dict.fromkeys([*unsafe, "report.txt"], b"?")))
    folder, output = pulled(port, "--with-keys")
    own["report.txt.mine.mine"] = b"?"
    assert {name: (folder / name).read_bytes() for name in own} == own
    assert len(files_in(folder)) == len(own) + 1
    assert (folder / "report.txt").read_text().startswith("Holdfast on the unit")
    assert "report.txt is copied as report.txt.mine.mine" in output
    assert output.count("Left out") == len(unsafe)
    assert not any(path.stat().st_mode & 0o077 for path in folder.rglob("*"))


def _full_disk(*_arguments):
    raise OSError(errno.ENOSPC, "No space left")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((pull, "MOST_FILES", 1), "over 1 files"),
        ((pull, "MOST_BYTES_IN_ALL", 5), "over 5 bytes"),
        ((Remote, "read", lambda *_: b"noise"), "garbled"),
        ((Path, "write_bytes", _full_disk), "No space left"),
    ],
)
def test_a_failure_leaves_no_half_copy(holdfast, plug_in, tmp_path, monkeypatch, fault, message):
    _, port = plug_in(files=on_unit({"terms": b"one", "settings": b"two"}))
    with monkeypatch.context() as patch:
        patch.setattr(*fault)
        assert message in holdfast("pull", "--port", port, "--out", tmp_path / "out", status=2)
    assert not list(tmp_path.glob("out/*"))


def test_the_records_are_tables(saves):
    assert [line.split() for line in records_text(saves["records"], {}).splitlines() if line] == [
        ["Streak:", "3", "losses"],
        ["Medals:", "none"],
        ["Game", "Wins", "Losses", "Fewest", "shots"],
        ["Classic", "256", "2", "41"],
        ["House", "games", "2", "0", "-"],
        ["Computer", "Wins", "Losses", "Fewest", "shots"],
        ["Hard", "0", "4", "-"],
        ["Friend", "Wins", "Losses", "Fewest", "shots"],
        [r"Bob\x1b", "(00:01:02:03:04:05)", "1", "0", "42"],
        ["Latest", "run", "against", "Wins", "Losses", "Fewest", "shots"],
        ["Hard", "0", "3", "-"],
        ["00:01:02:03:04:05", "1", "0", "-"],
    ]
    assert records_text(write_records([b""]), {}) == "No match has been counted.\n"
    assert crash_text(b"") == ""


def test_each_player_has_their_own_streak_medals_and_tables(tmp_path):
    flash = Flash(str(tmp_path))
    write_players(flash, ["2Max", "0Zoe"])
    records = Records(flash)
    records.tally(BY_SEAT + b"\1", True, 0)
    for records.player, won, medals in ((0, True, 0b101), (2, False, 0), (5, True, 255)):
        records.add(BY_GAME + b"mini", BY_LEVEL + b"\4", won, 20 * won)
        records.award(medals)
    records.save()
    names = player_names((tmp_path / "players").read_bytes())
    text = re.sub(" +", " ", records_text((tmp_path / "records").read_bytes(), names))
    zoe, max_, nameless = re.split(r"\n\n(?=.*\n=)", text)
    assert zoe.startswith("Zoe\n===\n\nStreak: 1 win\nMedals: First win, Giant killer\n")
    assert "\nBeginner 1 0 20\n" in zoe
    assert max_.startswith("Max\n===\n\nStreak: 1 loss\nMedals: none\n")
    assert "\nMini 0 1 -\n" in max_
    assert nameless.startswith("Player 6, who has no name\n")
    words = list(english().values())
    assert ", ".join(words[-1 - name] for name, _ in MEDAL_WORDS) in nameless
    assert text.endswith("Pass and play Wins Losses Fewest shots\nPlayer 2 1 0 -\n")


@pytest.mark.parametrize("payload", SETTINGS)
def test_the_name_and_the_language_are_read_as_the_unit_reads_them(tmp_path, payload):
    (tmp_path / "settings").write_bytes(write_records([payload]))
    settings = load_settings(Flash(str(tmp_path)))
    assert (chosen_name(payload), chosen_language(payload)) == (settings.name, settings.language)


def test_house_games_are_put_in_words(saves):
    assert house_text(saves["house"]).splitlines()[:7] == [
        "Reef",
        "  The grid is 6 x 7, with ships of 3, 1.",
        "  Ships may lie diagonally.",
        "  Ships may not touch.",
        f"A row that cannot be played: {HOUSE[1].hex()}",
        "Subs",
        "  battleship: dice 3, rolls 1, defense 4, burst sinks, reaches every ship",
    ]


@pytest.mark.parametrize(
    "items",
    [
        [b"\0"],
        *([b"\0\0", bytes(5) + key] for key in (b"\0", b"\4?", b"\4\1", b"\5?", b"\6?", b"\x60?")),
    ],
)
def test_records_that_make_no_sense_are_refused(items):
    with pytest.raises(UnreadableError):
        records_text(write_records([write_list(items)]), {})
