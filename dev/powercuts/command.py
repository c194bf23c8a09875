"""Builds the firmware, shares the cuts among the cores, and reports."""

import os
import re
import shlex
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

from host_tools.firmware import games
from host_tools.paths import FIRMWARE_DIR
from host_tools.scripts import ScriptError, firmware_with, run_script

_GAME_IDS = [*games(), "house-sea", "house-express"]  # as in dev/rig.py, and with a handicap
_EVERY_CUT = range(1, 1_000_000_000)
_PATIENCE_S = 1800
_SCRIPT = "dev.powercuts.rig.cuts.try_cuts"

Failure = tuple[int, str]  # the cut, or 0 for the match that is not cut, and what went wrong


def _stretch(_context: click.Context, _option: click.Parameter, text: str | None) -> range:
    if text is None:
        return _EVERY_CUT
    ends = re.fullmatch(r"([1-9][0-9]{0,8})(?:-([0-9]{1,9}))?", text)
    if not (ends and (cuts := range(int(ends[1]), int(ends[2] or ends[1]) + 1))):
        raise click.BadParameter("give one cut or a stretch of them, such as 120 or 1-300.")
    return cuts


def _try_cuts(build: Path, game: str, seed: int, cuts: range) -> tuple[Counter[str], list[Failure]]:
    try:
        counts, failures = run_script(build, _SCRIPT, game, seed, cuts, patience_s=_PATIENCE_S)
    except ScriptError as error:
        return Counter(), [(0, str(error))]
    return Counter(counts), [(cut, cause) for cut, cause in failures]


def _print_counts(game: str, counts: Counter[str], failed: int) -> None:
    called_off = counts.pop("called off", 0)
    click.echo(f"{game}: {counts.total():,} cuts, {failed} failed")
    for kind, count in sorted(counts.items(), key=lambda item: item[0].split()[::-1]):
        click.echo(f"{count:8,} {kind}")
    if called_off:
        click.echo(
            f"{called_off:8,} cut both units before the host had heard the yes: invited again"
        )


def _print_failure(game: str, seed: int, firmware: Path, cuts: range, failure: Failure) -> None:
    cut, cause = failure
    words = ["--game", game, "--seed", str(seed)]
    if cut or cuts != _EVERY_CUT:
        words += ["--cuts", str(cut or f"{cuts[0]}-{cuts[-1]}")]
    if firmware != FIRMWARE_DIR:
        words += ["--firmware", str(firmware)]
    arguments = shlex.quote(shlex.join(words).replace("$", "$$"))
    click.echo(f"{game}, {f'cut {cut}' if cut else 'apart from any cut'}, {cause}", err=True)
    click.echo(f"Repeat with: make powercuts ARGS={arguments}", err=True)


@click.command()
@click.option("--game", "chosen", multiple=True, type=click.Choice(_GAME_IDS), help="Default: all.")
@click.option("--seed", default=1, help="Picks the keys, the fleets, the moves and the dice.")
@click.option("--cuts", callback=_stretch, metavar="N[-M]", help="Only these cuts of each match.")
@click.option(
    "--firmware",
    default=FIRMWARE_DIR,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A copy of firmware/ to try in its place.",
)
def command(chosen: tuple[str, ...], seed: int, cuts: range, firmware: Path) -> None:
    """Cut the power at every flash operation and every send of a match of each game."""
    workers = min(os.cpu_count() or 1, 1 + len(cuts) // 200)
    shares = [cuts[worker::workers] for worker in range(workers)]
    failed = False
    with firmware_with(firmware_dir=firmware) as build, ThreadPoolExecutor(workers) as pool:
        for game in chosen or _GAME_IDS:
            results = list(pool.map(partial(_try_cuts, build, game, seed), shares))
            counts = sum((counts for counts, _ in results), Counter[str]())
            failures = sorted({failure for _, failures in results for failure in failures})
            if not (counts or failures):
                raise click.UsageError(f"The match of {game} ends before cut {cuts[0]}.")
            _print_counts(game, counts, len(failures))
            for failure in failures:
                _print_failure(game, seed, firmware, cuts, failure)
                failed = True
    raise SystemExit(1 if failed else 0)
