import json
import shutil

import pytest
from click.testing import CliRunner

from host_sim import Room, soak
from host_tools.cli import main
from host_tools.paths import FIRMWARE_DIR


def run(*arguments):
    return CliRunner().invoke(main, ["soak", *arguments])


def test_a_match_survives_loss_and_power_cuts():
    result = run("--game", "travel", "--games", "1", "--loss", "0.3", "--power-cuts", "2", "--json")
    totals = json.loads(result.stdout)
    assert result.exit_code == 0
    assert 0.2 < totals.pop("frames_lost") / totals.pop("frames_sent") < 0.4
    assert totals == {
        "games": 1,
        "finished": 1,
        "disagreements": 0,
        "lost_moves": 0,
        "crashes": 0,
        "power_cuts": 2,
    }


def test_a_match_that_stalls_fails_with_its_replay(monkeypatch):
    monkeypatch.setattr(soak, "STALL_MS", 5000)
    result = run("--game", "travel", "--games", "1", "--loss", "1", "--seed", "7")
    assert result.exit_code == 1
    assert "finished 0" in result.stdout
    assert "holdfast soak --game travel" in result.stderr
    assert "--seed 7" in result.stderr


def test_a_unit_that_reports_the_wrong_winner_is_a_disagreement(tmp_path):
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    ending = firmware / "holdfast/ui/ending.py"
    ending.write_text(ending.read_text().replace('"YOU LOSE"', '"YOU WIN!"'))
    with Room(seed=1, firmware_dir=firmware) as room:
        report = soak.Trial(room, soak.Conditions("travel"), 1).run()
    assert (report.finished, report.disagreements) == (1, 1)


@pytest.mark.parametrize(
    "arguments", [("--loss", "nan"), ("--loss", "30"), ("--board", "none"), ("--game", "chess")]
)
def test_bad_input_exits_2(arguments):
    result = run("--game", "travel", "--games", "1", *arguments)
    assert result.exit_code == 2
    assert arguments[1] in result.stderr
