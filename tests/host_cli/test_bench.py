"""What `holdfast bench` prints and how it exits. `make bench` runs the tour itself."""

import json
import shutil

import pytest
from click.testing import CliRunner

from host_cli.bench import delays, plan
from host_cli.bench.findings import Finding
from host_cli.bench.speed import Timed
from host_cli.cli import main
from host_sim import Room
from host_tools.paths import FIRMWARE_DIR
from support import scenes


def run_bench(*arguments):
    return CliRunner().invoke(main, ["bench", *arguments])


@pytest.mark.parametrize(("value", "status", "verdict"), [(64, 0, "holds"), (65, 1, "missed")])
def test_the_worst_value_holds_at_or_below_its_budget(monkeypatch, value, status, verdict):
    findings = [Finding("move_frame", size, "somewhere") for size in (30, value, 40)]
    monkeypatch.setattr(plan, "measure", lambda *_: findings)
    table, document = run_bench("--sizes"), run_bench("--sizes", "--json")
    assert table.exit_code == document.exit_code == status
    assert f"move_frame {value} 64 B {verdict}" in " ".join(table.stdout.split())
    assert json.loads(document.stdout) == {
        "move_frame": {"value": value, "unit": "B", "budget": 64}
    }


@pytest.mark.parametrize(
    ("timings", "status", "verdict"),
    [
        ([(48, 30)], 0, "holds"),
        ([(60, 45)], 0, "too noisy"),
        ([(60, 59, 45)], 0, "too noisy"),
        ([(48, 52)], 0, "too noisy"),
        ([(48, 40), (47, 52)], 0, "too noisy"),
        ([(60, 45), (55, 54)], 1, "missed"),
    ],
)
def test_a_time_is_judged_only_if_its_checks_agree(monkeypatch, timings, status, verdict):
    findings = [Finding("loop_stall", value, "somewhere", checks) for value, *checks in timings]
    monkeypatch.setattr(plan, "measure", lambda *_: findings)
    table, document = run_bench(), run_bench("--json")
    assert table.exit_code == document.exit_code == status
    assert table.stdout.strip().endswith(verdict)
    noise = {"too_noisy": True} if verdict == "too noisy" else {}
    assert json.loads(document.stdout) == {
        "loop_stall": {"value": timings[0][0], "unit": "device-ms", "budget": 50, **noise}
    }


def test_a_miss_outweighs_noise_and_a_figure_without_a_budget_never_fails(monkeypatch):
    findings = [Finding("screen_change", 9000, "somewhere", (1,))]
    monkeypatch.setattr(plan, "measure", lambda *_: findings)
    document = run_bench("--json")
    assert document.exit_code == 0
    assert json.loads(document.stdout)["screen_change"]["budget"] is None
    findings += [Finding("boot", 1100, "somewhere", (900,)), Finding("idle_alloc", 1, "somewhere")]
    assert run_bench().exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "boards"),
    [
        (
            (),
            {
                "devkit-oled",
                "devkit-stick",
                "max7219-32x8",
                "ws2812-16x16",
                "heltec-v3-solo",
                "s3-matrix",
                "odroid-go",
                "m5-core",
                "cardputer",
                "cyd-2usb",
            },
        ),
        (("--heap",), {"devkit-oled", "ws2812-16x16", "m5-core", "cyd-2usb"}),
        (("--board", "nugget"), {"nugget"}),
    ],
)
def test_boards_of_a_kind_are_measured_once(monkeypatch, arguments, boards):
    measured = set()

    def note_boards(jobs, _console):
        measured.update(job.args[0].name for job in jobs if hasattr(job, "args"))
        return []

    monkeypatch.setattr(plan, "_run", note_boards)
    monkeypatch.setattr(plan, "sim_match", list)
    monkeypatch.setattr(plan, "build_files", id)
    run_bench(*arguments)
    assert measured == boards


def test_the_heap_is_a_run_of_its_own():
    result = run_bench("--heap", "--sizes")
    assert result.exit_code == 2
    assert "give one of them" in result.stderr


def aim_and_fire(firmware):
    """Return a unit's timed passes over two cursor moves and a shot."""
    with Room(seed=1, firmware_dir=firmware) as room:
        add_unit = room.add_unit
        room.add_unit = lambda board: add_unit(board, taped=True)
        ann, bob = scenes.start_battle(room, "Mini")
        for unit in (bob, ann, bob):
            if unit.reading().own_turn:
                scenes.fire(room, unit, 0)
                room.run(400)
    return Timed(ann.tapes[0], replays=1)


@pytest.mark.slow
def test_the_delays_take_in_waits_and_work_but_a_stall_leaves_out_saving(tmp_path):
    slow = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    with (slow / "holdfast/store/flash.py").open("a") as flash:
        flash.write(
            "import time\nwrite = Flash.write_records\n"
            "def write_a_shot_at_a1_slowly(*a):\n"
            "    time.sleep_us(200_000 * b''.join(a[2]).endswith(b'\\4\\0'))\n"
            "    write(*a)\n"
            "Flash.write_records = write_a_shot_at_a1_slowly\n"
        )
    timed = aim_and_fire(FIRMWARE_DIR)
    with pytest.raises(LookupError, match="needs 200 samples, and has 1 "):
        timed.percentile("shot_to_answer", 95, delays.answers, "a short match")
    usual, saving = timed.passes, aim_and_fire(slow).passes

    def waited(passes):
        """The virtual time in a shot's delay, which does not depend on this machine."""
        passes.cpu, passes.until_send = 0 * passes.cpu, 1e-9 * (passes.until_send > 0)
        passes.work = 0 * passes.work
        (answer,) = delays.answers(passes).values()
        return answer

    assert usual.work.min() > 0
    assert 15 < waited(usual) < 100
    assert waited(saving) > 200
    assert max(delays.stalls(saving).values()) < 25
    moves = delays.cursor_moves(usual)
    assert {usual.screen[at] for at in moves} >= {"Shooting"}
    assert all(1 < delay < 35 for delay in moves.values())
    changes = delays.screen_changes(usual)
    assert {usual.screen[at - 1] for at in changes} >= {"Title", "Menu", "Placing"}
    assert not changes.keys() & delays.answers(usual).keys()
    assert all(5 < delay < 400 for delay in changes.values())


@pytest.mark.parametrize("missing", ["node", "npm"])
def test_a_missing_program_says_what_to_install(monkeypatch, tmp_path, missing):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == missing else which(name))
    monkeypatch.setattr("host_tools.npm.cache_dir", lambda: tmp_path)
    result = run_bench()
    assert result.exit_code == 2
    assert f"needs {missing}" in result.stderr
    assert "Install Node" in result.stderr
