"""`make install-check`: install Holdfast as a user would, and use it away from the checkout."""

import json
import os
import runpy
import subprocess
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import click

from host_sim import Room
from host_sim.serial_port import SerialPort
from host_tools.flash import filesystem
from host_tools.flash.partitions import FILESYSTEM_OFFSET
from host_tools.interpreter import find_micropython
from host_tools.profile import shipped_boards

_CHECKOUT = Path(__file__).resolve().parents[1]
_SAVED_MATCH = _CHECKOUT / "tests/fixtures/v1/express-finished/ann/last"
_WEB_DIR = _CHECKOUT / "web"
_IMAGE_MAKER = _CHECKOUT / "tests/support/images.py"
_SITE_PAGES = ("index.html", "install/index.html", "licences.html", "404.html")
_TIMEOUT_S = 600
_PRINT_SOURCES = """
from host_tools import firmware, paths
firmware.make_importable()
import holdfast, host_sim
print(holdfast.__file__, host_sim.__file__, paths.__file__, paths.BOARDS_DIR, sep="\\n")
"""


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise click.ClickException(fault)


def _files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class _Environment:
    """A new virtual environment, whose programs run in an empty folder with an empty cache."""

    def __init__(self, folder: Path) -> None:
        self.home = folder / "venv"
        self.work_dir = folder
        venv.create(self.home, with_pip=True, symlinks=True)
        # PYTHONPATH and its kin could lead back to the checkout.
        self._variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
            "HOLDFAST_CACHE": str(folder / "cache"),
            "MICROPYTHON": str(find_micropython()),
        }

    def start(self, program: str, *arguments: str | Path) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [self.home / "bin" / program, *arguments],
            cwd=self.work_dir,
            env=self._variables,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            text=True,
        )

    def run(self, program: str, *arguments: str | Path, typed: str = "") -> str:
        with self.start(program, *arguments) as process:
            try:
                output, complaint = process.communicate(typed, _TIMEOUT_S)
            finally:
                process.kill()
        command = " ".join(map(str, [program, *arguments]))
        _expect(process.returncode == 0, f"`{command}` failed:\n{output}{complaint}")
        return output


def _runs_its_own_files(environment: _Environment) -> None:
    for path in environment.run("python", "-c", _PRINT_SOURCES).splitlines():
        _expect(Path(path).is_relative_to(environment.home), f"{path} is not the installed copy.")


def _agrees_with_pip_on_its_version(environment: _Environment) -> None:
    version = environment.run("holdfast", "--version").split()[-1]
    details = environment.run("pip", "show", "holdfast").splitlines()
    _expect(f"Version: {version}" in details, f"The package's version is not {version}.")


def _lists_and_shows_boards(environment: _Environment) -> None:
    listing = json.loads(environment.run("holdfast", "board", "list", "--json"))
    _expect([board["name"] for board in listing] == shipped_boards(), "The profiles differ.")
    environment.run("holdfast", "board", "show", "heltec-v3")


def _builds_and_flashes(environment: _Environment) -> None:
    environment.run("holdfast", "build", "--out", "build")
    built = _files_in(environment.work_dir / "build")
    with Room() as room:
        unit = room.add_unit(blank=True)
        with SerialPort(unit, speed=20) as port:
            environment.run("holdfast", "flash", "--port", port.path)
        _expect(built.items() <= unit.files().items(), "The unit lacks some of the build.")
        room.run_until(lambda: unit.shows("English"))  # A first start asks for a language.
        # Nothing else here opens the rules.
        pages = {path.name for path in _CHECKOUT.glob("firmware/holdfast/pages/*.txt")}
        _expect(pages <= {Path(name).name for name in built}, "The build lacks a page of rules.")


def _writes_an_image(environment: _Environment) -> None:
    micropython = runpy.run_path(str(_IMAGE_MAKER))["micropython_image"]("esp32")
    (environment.work_dir / "micropython.bin").write_bytes(micropython)
    options = "--board", "devkit-oled", "--image", "micropython.bin", "--out", "unit.bin"
    environment.run("holdfast", "image", *options)
    flash = bytearray((environment.work_dir / "unit.bin").read_bytes())
    volume = filesystem.over(flash[FILESYSTEM_OFFSET:], writing=False)
    volume.mount()
    built = _files_in(environment.work_dir / "build")  # by the check before this one
    held = dict(filesystem.walk(volume))
    _expect(bool(built) and built.items() <= held.items(), "The image lacks some of the build.")


def _writes_the_site(environment: _Environment) -> None:
    environment.run("holdfast", "site", "--no-images", "--out", "site")
    site = _files_in(environment.work_dir / "site")
    for page in _SITE_PAGES:
        _expect(bool(site.get(page)), f"The site's {page} is missing or empty.")
    _expect(b"Permission is hereby granted" in site["licences.html"], "The site has no licences.")
    assets = {path.partition("/")[2] for path in site}
    scripts = {path.relative_to(_WEB_DIR) for path in _WEB_DIR.glob("*/**/*.js")}
    wanted = {path.as_posix() for path in scripts if path.parts[0] not in ("sim", "site")}
    _expect(wanted <= assets, f"The site lacks {', '.join(sorted(wanted - assets))}.")
    _expect(any(path.endswith(".wasm") for path in site), "The site lacks MicroPython.")


def _serves_the_page(environment: _Environment) -> None:
    parts = [*_WEB_DIR.glob("handheld/*"), *_WEB_DIR.glob("sim/*")]
    addresses = {"": "index.html"} | {f"static/{p.parent.name}/{p.name}": p.name for p in parts}
    direct = build_opener(ProxyHandler({}))
    with environment.start("holdfast", "sim", "--no-browser", "--port", "0") as sim:
        try:
            assert sim.stdout
            assert sim.stderr
            if not (url := sim.stdout.readline().strip()):
                raise click.ClickException(f"`holdfast sim` failed:\n{sim.stderr.read()}")
            for address, name in addresses.items():
                try:
                    with direct.open(url + address, timeout=_TIMEOUT_S) as reply:
                        _expect(bool(reply.read()), f"{name} is served empty.")
                except OSError as error:
                    raise click.ClickException(f"{name} is not served: {error}") from error
        finally:
            sim.terminate()


def _soaks(environment: _Environment) -> None:
    report = environment.run("holdfast", "soak", "--game", "mini", "--games", "1", "--json")
    _expect(json.loads(report)["finished"] == 1, f"The match did not finish: {report}")


def _answers_as_an_engine(environment: _Environment) -> None:
    question = "attack patrol submarine\n"
    reply = environment.run("holdfast", "engine", "--game", "captain", typed=question)
    _expect(reply == "patrol submarine\n", f"The engine answered {reply!r}.")


def _replays_a_match(environment: _Environment) -> None:
    environment.run("holdfast", "replay", _SAVED_MATCH, "--gif", "match.gif")
    _expect((environment.work_dir / "match.gif").is_file(), "No GIF was written.")


_CHECKS = (
    _runs_its_own_files,
    _agrees_with_pip_on_its_version,
    _lists_and_shows_boards,
    _builds_and_flashes,
    _writes_an_image,
    _writes_the_site,
    _serves_the_page,
    _soaks,
    _answers_as_an_engine,
    _replays_a_match,
)


@click.command()
def command() -> None:
    """Check a wheel of the working tree, and then the last commit through git+file://."""
    with TemporaryDirectory(prefix="holdfast-install-") as name:
        folder = Path(name).resolve()
        environment = _Environment(folder)
        environment.run("pip", "wheel", "--no-deps", _CHECKOUT)
        (wheel,) = folder.glob("*.whl")
        for way, source in {"wheel": str(wheel), "git": f"git+{_CHECKOUT.as_uri()}"}.items():
            environment.work_dir = folder / way
            environment.work_dir.mkdir()
            constraints = _CHECKOUT / "constraints.txt"
            environment.run("pip", "install", "--no-compile", "-c", constraints, source)
            for check in _CHECKS:
                check(environment)
                click.echo(f"{way}:{check.__name__.replace('_', ' ')}")
            # The libraries stay for the next way.
            environment.run("pip", "uninstall", "--yes", "holdfast")
