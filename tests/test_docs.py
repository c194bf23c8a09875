"""The documents' links lead somewhere, their examples and commands run, and their names exist."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from host_cli.cli import main
from host_sim import Room, rough
from host_sim.serial_port import SerialPort
from host_tools.flash import ports
from host_tools.profile import DEFAULT_BOARD, load_profile

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("seeds/*.md"))]
SAVES = ROOT / "tests/fixtures/v1/sea-finished/ann"
DISPLAY_CONTROLLER = "profiles.md", "A display controller"
# Any other command is long, or waits for a person, and is only parsed.
QUICK = {
    "--help",
    "--version",
    "board",
    "build",
    "engine",
    "flash",
    "odds",
    "pull",
    "replay",
    "soak",
}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens(page):
    for block in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield block
        yield from block.children or ()


def anchors(page):
    """Return the names that GitHub gives to a page's headings."""
    pairs = pairwise(tokens(page))
    headings = (text.content for tag, text in pairs if tag.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for token in tokens(page):
        address = token.attrGet("href") or token.attrGet("src")
        if not address or (link := urlsplit(address)).scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        names_heading = link.fragment and target.suffix == ".md"
        if not target.exists() or (names_heading and link.fragment not in anchors(target)):
            yield address


def blocks(language):
    return [
        pytest.param(
            token.content,
            id=f"{name_of(page)}:{token.map[0] + 1}",
            marks=[pytest.mark.slow] * ("holdfast soak" in token.content),
        )
        for page in PAGES
        for token in tokens(page)
        if token.type == "fence" and token.info == language
    ]


def section(page, heading):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", text, re.DOTALL | re.MULTILINE)[1]


def code_in_rows(text):
    """Return the spans of code in the first two cells of each table row."""
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", text, re.MULTILINE)
    assert rows
    return [[re.findall(r"`(.+?)`", cell) for cell in row] for row in rows]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_relative_link_and_picture_exists(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's here\n[a](#its-here) [b](page.md#gone) [c](gone.md) ![d](gone.png)")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]


@pytest.mark.parametrize("code", blocks("python"))
def test_the_python_example_runs(code, tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr


def parse(arguments):
    """Return the options of a `holdfast` command, having loaded the profiles that they name."""
    command, arguments = main, list(arguments)
    while isinstance(command, click.Group) and not arguments[0].startswith("-"):
        command = command.get_command(None, name := arguments.pop(0))
        assert command, f"There is no command {name}."
    try:
        options = command.make_context("holdfast", arguments).params
    except click.exceptions.Exit:  # --help and --version
        return {}
    for board in filter(None, [options.get("board"), *options.get("boards", ())]):
        load_profile(board)
    return options


def holdfast_arguments(line):
    words = shlex.split(line, comments=True)
    starts = [at for at, word in enumerate(words) if word in ("holdfast", ".venv/bin/holdfast")]
    return words[starts[0] + 1 :] if starts else None


def dry_make(line):
    # Under `make test`, the environment would hand that run's ARGS to this one.
    command = [*shlex.split(line, comments=True), "-n", "-C", ROOT]
    run = subprocess.run(command, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for recipe in run.stdout.splitlines():
        if "bin/holdfast " in recipe:
            parse(holdfast_arguments(recipe))


@pytest.fixture
def plug_in(monkeypatch):
    """Return a function that makes a simulated unit, with a finished match, the only board."""
    devices = []
    monkeypatch.setattr(ports, "comports", lambda: devices)
    with ExitStack() as stack:

        def add(board):
            unit = stack.enter_context(Room()).add_unit(board, powered=False)
            for save in filter(Path.is_file, SAVES.rglob("*")):
                unit.write_file(f"data/{save.relative_to(SAVES)}", save.read_bytes())
            unit.power_on()
            path = stack.enter_context(SerialPort(unit)).path
            devices[:] = [SimpleNamespace(device=path, vid=ports.ESPRESSIF_VENDOR)]
            return path

        yield add


@pytest.fixture
def follow(plug_in, tmp_path, monkeypatch):
    """Return a function that follows a line of shell, in a folder that holds mine.toml."""
    monkeypatch.chdir(tmp_path)
    profile = re.search(r"```toml\n(.*?)```", section("profiles.md", "Board profiles"), re.DOTALL)
    Path("mine.toml").write_text(profile[1])
    printed = []

    def run_quick(line, arguments):
        if arguments[0] == "replay":  # The copy is named after the unit and the day.
            Path(printed[-1].strip()).rename(Path(arguments[1]).parent)
        options = parse(arguments)
        if arguments[0] == "engine":  # MicroPython reads the real standard input.
            script = re.sub(r"\S*holdfast", shlex.quote(f"{sys.prefix}/bin/holdfast"), line)
            replies = subprocess.check_output(script, shell=True, input="", text=True, timeout=120)
            assert replies
            assert "error" not in replies
            return
        # Of an option that is given twice, the last counts.
        if arguments[0] in ("flash", "pull"):
            port = plug_in(options.get("board") or DEFAULT_BOARD)
            arguments += ["--port", port] if options["port"] else []
        if arguments[0] == "soak":
            arguments += ["--games", "1"]
            monkeypatch.setattr(rough, "ROUNDS", 4)  # `make soak` runs whole trials.
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        printed.append(result.stdout)

    def follow(line):
        if line.startswith("make "):
            dry_make(line)
        elif "pip install" in line:  # `make install-check` runs these.
            assert re.search(r"install (\.|git\+file://\S+)( |$)", line), "It is not on PyPI."
        elif arguments := holdfast_arguments(line):
            if arguments[0] in QUICK:
                run_quick(line, arguments)
            else:
                parse(arguments)

    return follow


@pytest.mark.parametrize("script", blocks("sh"))
def test_the_commands_work(script, follow):
    for line in script.replace("\\\n", "").splitlines():
        follow(line)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("make simulator", "No rule"),
        ("make flash BOARD=devkit-old", "devkit-old"),
        ('make sim ARGS="--wach"', "--wach"),
        ("holdfast simulate", "no command"),
        (".venv/bin/holdfast sim --port many", "many"),
        ("holdfast build --out .", "holds mine.toml"),
        ("echo fire | holdfast engine --game mini", "error"),
        ("pip install holdfast", "PyPI"),
    ],
)
def test_a_wrong_command_is_noticed(follow, line, complaint):
    with pytest.raises(Exception, match=complaint):
        follow(line)


def test_the_public_names_exist_on_a_computer():
    for (module,), names in code_in_rows(section("simulator.md", "On a computer")):
        assert [name for name in names if not hasattr(import_module(module), name)] == []


def test_the_public_names_survive_the_build():
    with Room() as room:
        unit = room.add_unit()
        room.run_until(lambda: unit.screen)
        for (module,), names in code_in_rows(section("simulator.md", "On a handheld")):
            present = unit.peek(f"dir(__import__({module!r}, None, None, ['*']))")
            assert set(names) <= set(present), module


def test_the_simulator_has_the_members_in_its_tables():
    with Room() as room:
        unit = room.add_unit("ws2812-8x8", powered=False)
        owners = {"Room": room, "Unit": unit, "Air": room.air, "Radio faults": unit.radio_faults}
        for heading, owner in owners.items():
            for spans, _ in code_in_rows(section("simulator.md", heading)):
                holder = unit.display if spans[0].startswith("display.") else owner
                names = {re.match(r"(?:display)?\.?(\w+)", span)[1] for span in spans}
                assert names - {"Room"} <= set(dir(holder)), heading


def test_the_files_to_extend_hold_the_names_that_are_given():
    for files, names in code_in_rows(section(*DISPLAY_CONTROLLER)):
        if "/" in files[0]:
            text = "".join((ROOT / file).read_text(encoding="utf-8") for file in files)
            assert [name for name in names if name.startswith("_") and name not in text] == []
