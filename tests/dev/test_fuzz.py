import re
import shutil

import click
import pytest

from dev.fuzz.runner import fuzz
from dev.rig import HOUSE_GAMES
from holdfast.rules.games import GAMES
from host_tools.paths import FIRMWARE_DIR
from host_tools.scripts import firmware_with


@pytest.fixture(scope="module")
def build():
    with firmware_with() as folder:
        yield folder


@pytest.mark.slow
def test_spoiled_frames_reach_the_lobby_and_every_game_and_do_no_harm(build):
    counts = fuzz(build, "frames", range(40))
    assert counts["inputs"] == 40_000
    games = [*GAMES, *HOUSE_GAMES.values()]
    for form in ("raw", "mutated", "signed"):
        for stage in ["the lobby"] + [f"a match of {game.name}" for game in games]:
            assert counts[f"{form}, in {stage}"] > 10
    assert all(counts[f"reaction, in a match of {game.name}"] > 10 for game in games)


def test_spoiled_saves_get_past_the_check_and_do_no_harm(build):
    counts = fuzz(build, "saves", range(4))
    assert counts["inputs"] == 4000
    names = "settings", "identity", "friends", "farewell", "house", "linked", "tail/linked-tail"
    for name in (*names, "players", "records", "terms-3"):
        assert counts[f"{name}, raw, set aside"] > 20
        assert counts[f"{name}, right check"] > 5


@pytest.mark.parametrize(
    ("fault", "report", "hang_s"),
    [
        ("1 // 0", "ZeroDivisionError", 60),
        ("_kept.append(bytearray(500))", "the heap grew", 60),
        ("while True: pass", "still busy after", 0.3),
    ],
)
def test_a_planted_fault_is_reported_with_its_seed(tmp_path, fault, report, hang_s):
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    with (firmware / "holdfast/link/frames.py").open("a") as file:
        file.write(
            "_kept = []\n_parse = parse\n"
            "def parse(sender, data):\n"
            f"    if data[:2] != b'HF':\n        {fault}\n"
            "    return _parse(sender, data)\n"
        )
    with (
        firmware_with(firmware_dir=firmware) as build,
        pytest.raises(click.ClickException, match=report) as failure,
    ):
        fuzz(build, "frames", range(7, 9), hang_s)
    assert re.search(r'make fuzz ARGS="frames --seed [78] --seeds 1"$', failure.value.message)
