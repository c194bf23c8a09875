import shutil

import pytest

from dev.strength.express import Perfect
from host_cli.commands.odds import odds_of
from host_tools import build
from host_tools.build import BuildError, build_files, dice_games
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import load_profile
from host_tools.solver import perfect_play
from host_tools.solver.perfect_play import INDEX, LINES

GAMES = "holdfast/rules/games.py"
PROFILE = load_profile("devkit-oled")


@pytest.mark.parametrize("game", ["captain", "admiral"])
def test_its_odds_agree_with_the_firmwares(game):
    tiles = dice_games()[game]
    for ship, row in enumerate(odds_of(game).values()):
        for target, chance in enumerate(row.values()):
            # Averaged over the first rolls, for a ship that aims late.
            _, weights, chances = perfect_play.prospects(tiles, ship, (target,))
            assert weights @ chances[:, 0] == pytest.approx(chance)


def test_its_values_are_those_of_the_best_move():
    perfect = Perfect("admiral")
    hit, reply = (perfect_play.odds(perfect.tiles, *pair) for pair in ((3, 0), (0, 3)))
    assert perfect.chance((3,), (0,)) == pytest.approx(hit / (1 - (1 - hit) * (1 - reply)))
    for mine in LINES[1::17]:
        for theirs in LINES[1::23]:
            best = perfect.worth(perfect.outcomes(mine, theirs))
            assert perfect.value[INDEX[mine], INDEX[theirs]] == pytest.approx(best)


@pytest.fixture
def firmware(tmp_path):
    """A firmware folder with little but the table of games."""
    folder = tmp_path / "firmware"
    (folder / GAMES).parent.mkdir(parents=True)
    shutil.copy(FIRMWARE_DIR / GAMES, folder / GAMES)
    (folder / "main.py").touch()
    return folder


def edit(firmware, old, new):
    text = (firmware / GAMES).read_text()
    assert old in text
    (firmware / GAMES).write_text(text.replace(old, new))


def tables(firmware):
    return {name: data for name, data in build_files(PROFILE, firmware).items() if ".bin" in name}


def test_an_edited_tile_changes_its_games_table_and_no_other(firmware):
    before = tables(firmware)
    assert {len(table) for table in before.values()} == {56_138}
    edit(firmware, "(8, 2, 1, 4, 0)", "(8, 3, 1, 4, 0)")
    after = tables(firmware)
    assert (
        after["holdfast/games/express/captain.bin"] != before["holdfast/games/express/captain.bin"]
    )
    assert (
        after["holdfast/games/express/admiral.bin"] == before["holdfast/games/express/admiral.bin"]
    )


def test_a_table_is_solved_again_only_for_new_tiles_or_a_new_solver(firmware, cache, monkeypatch):
    solved = []
    monkeypatch.setattr(
        "host_tools.solver.table.make_table", lambda tiles: solved.append(tiles) or b"x"
    )
    tables(firmware)
    tables(firmware)
    assert len(solved) == 2
    edit(firmware, "(8, 4, 0, 5, 0)", "(8, 4, 0, 6, 0)")
    tables(firmware)
    assert len(solved) == 3
    monkeypatch.setattr(build, "_digest", lambda pattern: b"edited")
    tables(firmware)
    assert len(solved) == 5


def test_firmware_without_the_table_of_games_gets_no_tables(firmware):
    (firmware / GAMES).unlink()
    assert tables(firmware) == {}


@pytest.mark.parametrize(
    ("tile", "complaint"),
    [
        ("(0, 4, 0, 5, 0)", "admiral has a tile beyond .* 1 to 12 dice"),
        ("(8, 4, 0, 5)", "five whole numbers"),
        ("(8, 4, 0, five, 0)", r"games.py, line \d+: name 'five'"),
    ],
)
def test_a_bad_tile_stops_the_build(firmware, tile, complaint):
    edit(firmware, "(8, 4, 0, 5, 0)", tile)
    with pytest.raises(BuildError, match=complaint):
        tables(firmware)
