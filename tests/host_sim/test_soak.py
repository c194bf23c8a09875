import json
import shutil

import pytest
from click.testing import CliRunner

from host_cli.cli import main
from host_sim import Room, rough, soak
from host_sim.players.stray import tap_carelessly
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


@pytest.mark.slow
def test_a_unit_that_reports_the_wrong_winner_is_a_disagreement(tmp_path):
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    names = firmware / "holdfast/ui/names.py"
    assert "Text.YOU_LOSE" in names.read_text()
    names.write_text(names.read_text().replace("Text.YOU_LOSE", "Text.YOU_WIN"))
    with Room(seed=1, firmware_dir=firmware) as room:
        report = soak.Trial(room, soak.Conditions("travel"), 1).run()
    assert (report.finished, report.disagreements) == (1, 1)


@pytest.mark.slow
def test_a_hurried_match_with_few_buttons_survives_stray_presses(monkeypatch):
    strays = []
    monkeypatch.setattr(
        "host_sim.players.rough.tap_carelessly",
        lambda *press: strays.append(tap_carelessly(*press)),
    )
    boards = "heltec-v3-solo", "t-display"
    report = soak.soak_match(soak.Conditions("travel", boards, stray_presses=True, hurried=True), 1)
    assert (report.finished, report.failures) == (1, {})
    assert len(strays) > 10


@pytest.fixture
def short_trials(monkeypatch):
    monkeypatch.setattr(rough, "ROUNDS", 4)
    monkeypatch.setattr(rough, "TO_THE_MENU_MS", 10_000)


@pytest.mark.slow
def test_units_survive_rough_handling(short_trials):
    report = rough.rough_trial(2)
    assert (report.finished, report.failures) == (1, {})


@pytest.mark.slow
def test_rough_handling_finds_a_match_that_cannot_be_left(short_trials, tmp_path):
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    pause = firmware / "holdfast/ui/pause.py"
    assert "item == Text.PUT_ASIDE" in pause.read_text()
    pause.write_text(pause.read_text().replace("item == Text.PUT_ASIDE", "False"))
    with Room(seed=2, firmware_dir=firmware) as room:
        report = rough.RoughTrial(room, 2).run()
    assert "could not reach the main menu" in report.failures[2]


@pytest.mark.parametrize("arguments", [("--rough", "--loss", "0.3"), ()])
def test_a_soak_takes_either_conditions_or_rough(arguments):
    result = run("--games", "1", *arguments)
    assert result.exit_code == 2
    assert "--rough" in result.stderr


@pytest.mark.parametrize(
    "arguments", [("--loss", "nan"), ("--loss", "30"), ("--board", "none"), ("--game", "chess")]
)
def test_bad_input_exits_2(arguments):
    result = run("--game", "travel", "--games", "1", *arguments)
    assert result.exit_code == 2
    assert arguments[1] in result.stderr
