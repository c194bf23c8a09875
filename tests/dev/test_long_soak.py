import shlex
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from dev import long_soak
from host_sim.soak import Report
from host_tools.firmware import games
from host_tools.profile import shipped_boards


def soak(*arguments):
    return CliRunner().invoke(long_soak.command, arguments, catch_exceptions=False)


@pytest.fixture
def played(monkeypatch):
    """Note each match in place of playing it. One whose seed ends in 77 fails."""
    matches = []

    def note(conditions, seed):
        matches.append((conditions, seed))
        return Report(games=1, failures={seed: "it sank"} if seed % 100 == 77 else {})

    monkeypatch.setattr(long_soak, "soak_match", note)
    monkeypatch.setattr(long_soak, "ProcessPoolExecutor", lambda jobs: ThreadPoolExecutor(1))
    return matches


@pytest.mark.parametrize("count", [5, 30, 333])
def test_any_start_of_the_plan_is_even(count):
    plans = [long_soak.plan(1, number) for number in range(count)]
    for options, dealt in (
        (games(), Counter(plan.game for plan in plans)),
        (shipped_boards(), Counter(plan.boards[0] for plan in plans)),
        (shipped_boards(), Counter(plan.boards[1] for plan in plans)),
    ):
        counts = [dealt[option] for option in options]
        assert max(counts) - min(counts) <= 1


@pytest.mark.slow
def test_the_plan_has_every_game_on_every_board_with_and_without_house_rules():
    plans = [long_soak.plan(1, number) for number in range(5000)]
    mixes = {(plan.game, board, plan.house_rules) for plan in plans for board in plan.boards}
    assert len(mixes) == len(games()) * len(shipped_boards()) * 2


def test_slices_add_up_to_the_whole_and_another_seed_shares_no_match(played):
    soak("--matches", "10")
    soak("--matches", "4")
    soak("--first", "4", "--matches", "6")
    soak("--matches", "10", "--seed", "2")
    assert played[:10] == played[10:20]
    assert len({seed for _, seed in played}) == 20


def test_totals_come_on_the_way_and_a_failure_can_be_replayed(played):
    result = soak("--first", "50", "--matches", "30", "--seed", "3")
    assert result.exit_code == 1
    assert "matches 50 to 69: failed 0, games 20," in result.stdout
    assert "matches 50 to 79: failed 1, games 30," in result.stdout

    cause, replay = result.stderr.splitlines()
    again = soak(*shlex.split(replay)[-1].removeprefix("ARGS=").split())
    assert (cause, again.stderr) == ("it sank", result.stderr)
    assert played[-1] == played[27]


def test_the_run_goes_on_after_a_player_is_lost(played, monkeypatch):
    monkeypatch.setattr(long_soak, "soak_match", lambda conditions, seed: {}["no such menu"])
    result = soak("--matches", "3")
    assert result.exit_code == 1
    assert "failed 3, games 3, finished 0" in result.stdout
    assert "no such menu" in result.stderr


@pytest.mark.parametrize(
    "arguments", [("--first", "-1"), ("--matches", "0"), ("--only-rough", "--first", "0")]
)
def test_a_bad_slice_is_refused(arguments):
    assert soak(*arguments).exit_code == 2
