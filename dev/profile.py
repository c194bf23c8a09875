"""Where the time goes, by function."""

import ast
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

import click
import numpy as np
from numpy.typing import NDArray

from host_cli.bench import delays
from host_cli.bench.tour import Guide, Watchful
from host_sim import Room
from host_sim.process import HEAP_KIB
from host_sim.timing import FAILED, Passes, Tape, time_passes
from host_tools import firmware
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import DEFAULT_BOARD

_EVENTS = {"cursor": delays.cursor_moves, "shot": delays.answers, "screen": delays.screen_changes}
_ROWS = 20


@click.command()
@click.argument("event", type=click.Choice(list(_EVENTS)))
@click.option("--board", default=DEFAULT_BOARD, show_default=True)
@click.option("--game", default="classic", type=click.Choice(list(firmware.games())))
def command(event: str, board: str, game: str) -> None:
    """Play a match with a friend, and split the mean time of an EVENT on each screen."""
    with Room(seed=1) as room:
        unit, friend = room.add_unit(board, taped=True), room.add_unit()
        guide = Guide(room, unit, friend, player=Watchful)
        guide.press(*["down"] * 20)
        guide.play_whole(game, 0)
    tape = unit.tapes[0]
    passes = time_passes(tape, 2)[0]
    found = _EVENTS[event](passes)
    for screen in sorted({passes.screen[at] for at in found}):
        starts = [at for at in found if passes.screen[at] == screen]
        mean = np.mean([found[at] for at in starts])
        click.echo(f"\n{screen}: {mean:.0f} device-ms, the mean of {len(starts)}")
        split = _split(tape, passes, _until_drawn(passes, starts))
        click.echo(f"{sum(row[1] for row in split) / len(starts):7.1f} ms in all functions")
        for name, ms, calls in sorted(split, key=lambda row: -row[1])[:_ROWS]:
            click.echo(f"{ms / len(starts):7.1f} ms {calls / len(starts):6.1f} calls  {name}")


def _until_drawn(passes: Passes, starts: list[int]) -> NDArray[np.bool_]:
    chosen = np.zeros(len(passes), bool)
    pictures = np.flatnonzero(passes.drawn_anew)
    for at in starts:
        chosen[at : passes.shown_by(int(pictures[np.searchsorted(pictures, at)])) + 1] = True
    return chosen


def _functions() -> Iterator[tuple[str, str, str]]:
    """Yield the module, class and name of each plain function."""
    for path in sorted((FIRMWARE_DIR / "holdfast").rglob("*.py")):
        module = ".".join(path.relative_to(FIRMWARE_DIR).with_suffix("").parts)
        for node in ast.parse(path.read_text("utf-8")).body:
            kind, body = (node.name, node.body) if isinstance(node, ast.ClassDef) else ("", [node])
            for each in body:
                if isinstance(each, ast.FunctionDef) and not each.decorator_list:
                    yield module, kind, each.name


def _split(tape: Tape, passes: Passes, chosen: NDArray[np.bool_]) -> list[tuple[str, float, int]]:
    functions = list(_functions())
    aliases = tape.names.aliases
    wanted: dict[str, list[tuple[str, str, int]]] = {}
    for number, (module, kind, name) in enumerate(functions):
        row = aliases.get(kind, kind), aliases.get(name, name), number
        wanted.setdefault(tape.names.short_modules.get(module, module), []).append(row)
    with TemporaryFile() as file, Path("/dev/null").open("wb") as nowhere:
        file.write(json.dumps([wanted, "".join(map(str, chosen[1:-1].astype(int)))]).encode())
        file.seek(0)
        output = tape.replay("profiler", 8 * HEAP_KIB, {"wanted": file, "records": nowhere})
    if FAILED.search(output):
        raise click.ClickException(f"the replay failed:\n{output[-2000:]}")
    (inside_ns, outside_ns), own_us, calls, made = json.loads(output.rpartition("profile ")[2])
    return [
        (
            ".".join(filter(None, (module.removeprefix("holdfast."), kind, name))),
            (own_us[at] - (calls[at] * inside_ns + made[at] * outside_ns) / 1000) * passes.scale,
            calls[at],
        )
        for at, (module, kind, name) in enumerate(functions)
    ]
