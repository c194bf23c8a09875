import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from dev.powercuts.command import command
from host_tools.paths import FIRMWARE_DIR

FIRST_SHOTS = ["--cuts", "411-450"]


def powercuts(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


@pytest.mark.parametrize("game", ["travel", "salvo", "notouch", "armada", "house-sea"])
def test_a_stretch_of_a_match_survives_every_cut(game):
    result = powercuts("--game", game, *FIRST_SHOTS)

    assert result.exit_code == 0, result.output
    assert f"{game}: 40 cuts, 0 failed" in result.output
    for kind in ("before a write", "during a write", "before a send", "after a send", "both units"):
        assert kind in result.output


@pytest.mark.slow
def test_meeting_and_the_first_save_survive_every_cut():
    result = powercuts("--game", "mini", "--cuts", "1-150")

    assert result.exit_code == 0, result.output
    assert "mini: 150 cuts, 0 failed" in result.output


def test_firmware_that_sends_before_it_saves_is_caught_and_the_cut_repeats(tmp_path):
    copy = tmp_path / "hasty firmware"
    shutil.copytree(FIRMWARE_DIR, copy, ignore=shutil.ignore_patterns("__pycache__"))
    with (copy / "holdfast/play/station.py").open("a") as station:
        station.write(
            "\nfrom holdfast.link import frames\n"
            "from holdfast.play.session import Session\n"
            "save, step = Session.settle, Station.step\n"
            "def send_then_save(session):\n"
            "    if session._unsaved and hasattr(session, 'radio'):\n"
            "        session.radio.send(session.seats.peer.mac, session.frame(frames.SYNC))\n"
            "    save(session)\n"
            "def lend_radio(station, elapsed_ms):\n"
            "    if station.session:\n"
            "        station.session.radio = station.radio\n"
            "    step(station, elapsed_ms)\n"
            "Session.settle, Station.step = send_then_save, lend_radio\n"
        )

    result = powercuts("--game", "travel", *FIRST_SHOTS, "--firmware", str(copy))

    assert result.exit_code == 1
    assert re.search(r"after a send \(\w+\): the match is void", result.stderr)
    # With both units off nothing else goes wrong: only the record of what was sent shows it.
    failure, repeat = re.search(
        r"(.*both units at a send.*lost or changed an entry.*)\nRepeat with: (.*)", result.stderr
    ).groups()
    again = powercuts(*shlex.split(shlex.split(repeat)[-1].removeprefix("ARGS=")))
    assert again.exit_code == 1
    assert "1 cuts, 1 failed" in again.stdout
    assert failure in again.stderr


@pytest.mark.parametrize("cuts", ["0", "9-3", "some"])
def test_a_bad_stretch_is_refused(cuts):
    result = powercuts("--cuts", cuts)

    assert result.exit_code == 2
    assert "such as 120 or 1-300" in result.stderr
