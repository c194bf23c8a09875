import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from host_cli.cli import main
from host_sim import Room
from host_sim.web import listen
from support.page import eventually

# The real command, on the firmware folder given first.
HOLDFAST = """
import pathlib, sys, host_tools.paths
host_tools.paths.FIRMWARE_DIR = pathlib.Path(sys.argv.pop(1))
from host_cli.cli import main
main()
"""


@contextmanager
def simulator(firmware_dir, *options, **environment):
    command = [sys.executable, "-c", HOLDFAST, firmware_dir, "sim", "--port=0", "--no-browser"]
    with subprocess.Popen(
        [*command, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def parents():
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid="], text=True)
    return dict(map(int, line.split()) for line in listing.splitlines())


def stop_and_check(process, number):
    units = {pid for pid, parent in parents().items() if parent == process.pid}
    assert units
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    _, complaints = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in complaints) == (0, False), complaints
    assert not units & parents().keys()


def test_it_prints_its_address_and_ctrl_c_leaves_nothing_but_the_state(firmware_dir, tmp_path):
    state = tmp_path / "state"
    with Room(seed=1, state_dir=state, firmware_dir=firmware_dir) as room:
        room.add_unit("devkit-oled", powered=False).write_file("data/note", b"kept")
    (firmware_dir / "added.txt").write_text("new")

    with simulator(firmware_dir, "--state", state) as process:
        url = process.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        with build_opener(ProxyHandler({})).open(url) as page:
            assert b"<title>Holdfast" in page.read()
        stop_and_check(process, signal.SIGINT)

    assert any(b"added.txt" in path.read_bytes() for path in state.rglob("*") if path.is_file())
    with Room(seed=1, state_dir=state, firmware_dir=firmware_dir) as room:
        assert room.add_unit("devkit-oled", powered=False).files()["data/note"] == b"kept"


@pytest.mark.slow
def test_sigterm_ends_firmware_that_never_sleeps(firmware_dir):
    (firmware_dir / "main.py").write_text("import time\ntime.sleep_ms(20)\nwhile True: pass\n")
    with simulator(firmware_dir) as process:
        url = process.stdout.readline().strip()

        def stuck():
            try:
                build_opener(ProxyHandler({})).open(url, timeout=0.3).close()
            except TimeoutError:
                return True

        eventually(stuck)
        stop_and_check(process, signal.SIGTERM)


@pytest.mark.slow
def test_a_syntax_error_at_the_start_is_fatal_unless_watching(firmware_dir):
    (firmware_dir / "main.py").write_text("def broken(:\n")
    with simulator(firmware_dir) as process:
        assert "main.py, line 1: SyntaxError" in process.stderr.read()
        assert process.wait() == 2
    with simulator(firmware_dir, "--watch") as process:
        assert process.stdout.readline().startswith("http://")
        process.terminate()
        assert process.wait() == 0


def test_a_missing_interpreter_says_what_to_do(firmware_dir, tmp_path):
    with simulator(firmware_dir, MICROPYTHON=str(tmp_path / "absent")) as process:
        assert "MICROPYTHON" in process.stderr.read()
        assert process.wait() == 2


def test_a_busy_port_says_what_to_do():
    with listen() as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["sim", f"--port={port}", "--no-browser"])
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr
    assert "--port 0" in result.stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [(["--board=devkit-oled"] * 3, "two handhelds"), (["--port=70000"], "70000")],
)
def test_bad_options_are_refused(options, complaint):
    result = CliRunner().invoke(main, ["sim", *options])
    assert result.exit_code == 2
    assert complaint in result.stderr
