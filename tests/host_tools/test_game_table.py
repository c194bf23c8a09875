import subprocess

import pytest

from host_tools.build import BuildError, build_files, dice_games
from host_tools.firmware import games
from host_tools.game_table import TABLE_FILE
from host_tools.interpreter import find_micropython
from host_tools.output_folder import write_build
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import load_profile

SOURCE = (FIRMWARE_DIR / TABLE_FILE).read_text()
ADDED_LINE = SOURCE.count("\n") + 1


@pytest.fixture
def with_row(tmp_path):
    def write(row, encoding="utf-8", newline="\n"):
        table = tmp_path / TABLE_FILE
        table.parent.mkdir(parents=True)
        table.with_name("game.py").write_bytes(
            (FIRMWARE_DIR / "holdfast/rules/game.py").read_bytes()
        )
        table.write_text(f"{SOURCE}GAMES += (Variant({row}),)", encoding, newline=newline)
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ('"mini", "X", 8, 8, _CLASSIC', "an id of its own"),
        ('"../x", "X", 8, 8, _CLASSIC', "an id of its own"),
        ('"x", "X", 6, 12, _CLASSIC', "x is 6 by 12"),
        ('"x", "X", 9.0, 9, _CLASSIC', "whole numbers"),
        ('"x", "X", 9, 9, (("punt", 1))', "names and lengths"),
        ('"x", "X", 10, 10, ()', "1 to 10 ships"),
        ('"x", "X", 10, 10, _CLASSIC * 2', "20 squares"),
        ('"x", "X", 10, 4, _CLASSIC[:1]', "ships of 1 to 4 squares"),
        ('"x", "X", 7, 7, _CLASSIC', "a third"),
        ('"x", "X", 8, 8, _CLASSIC, spaced=True', "a fifth"),
        ('"x", "X", 10, 10, _CLASSIC, salvo=True, switch=True', "both a salvo"),
        ('"x", "Große See", 9, 9, _CLASSIC', "the font has no 'ß'"),
        ('"x", "X", 9, 9, (("a_b", 1),)', "the font has no '_'"),
        ('"x", "X", 9, 9, (("", 1),)', "not a name"),
        ('"x", "The Seven Wide Seas", 9, 9, _CLASSIC', "too long"),
        ('"x", "Seven Seas", 9, 9, _CLASSIC, switch=True', "too long"),
        ('"x", "X", 9, 9, (("superdreadnought", 1),)', "too long"),
        ('"x", "X", 5, 12, (("guided missile cruiser", 1),)', "too long"),
        ('"x", “X”, 9, 9, _CLASSIC', "invalid character '“'"),
        ('"x", "X", 9, 9', "missing 1 required"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(with_row, row, complaint):
    with pytest.raises(BuildError, match=f"^{TABLE_FILE}, line {ADDED_LINE}: .*{complaint}"):
        dice_games(with_row(row))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("cp1252", "\r\n")]
)
def test_a_unit_gets_plain_names_however_they_were_saved(with_row, encoding, newline):
    folder = with_row("'x', 'Jo\u2019s', 9, 9, ((\"“punt”\", 1),)", encoding, newline)
    (folder / "main.py").write_text(
        "from holdfast.rules.games import GAMES\nprint(GAMES[-1].name, GAMES[-1].fleet[0][0])"
    )
    write_build(build_files(load_profile("c3-oled"), folder), folder / "out")
    printed = subprocess.check_output([find_micropython(), "main.py"], cwd=folder / "out")
    assert printed == b'Jo\'s "punt"\n'


def test_the_shipped_rows_keep_the_hashes_that_saves_carry():
    hashes = " ".join(game.rules_hash.hex() for game in games().values())
    shipped = "d6d87a38 11f681a8 b2d2a27e 80f77bdd d4afef64 b22fd399 16e6b02f 392fcfe9"
    assert hashes.startswith(shipped)
