"""`holdfast soak`"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
from rich.console import Console
from rich.progress import track

from host_tools.build import build_files
from host_tools.commands.options import boards_option, game_option, json_option, two_boards
from host_tools.interpreter import find_micropython
from host_tools.profile import load_profile


def _chance(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not 0 <= value <= 1:  # unlike click's own range, this refuses "nan"
        raise click.BadParameter(f"{value} is not a chance from 0 to 1, such as 0.3.")
    return value


@click.command("soak")
@game_option()
@boards_option
@click.option("--games", required=True, type=click.IntRange(1, 100_000), metavar="N")
@click.option(
    "--loss",
    default=0.0,
    callback=_chance,
    metavar="P",
    help="The chance that a frame or an acknowledgement is lost.",
)
@click.option(
    "--power-cuts", default=0, type=click.IntRange(0, 100), metavar="K", help="In each match."
)
@click.option("--seed", default=1, metavar="S", help="Match i uses seed S + i.")
@json_option
def command(
    game: str,
    boards: tuple[str, ...],
    games: int,
    loss: float,
    power_cuts: int,
    seed: int,
    as_json: bool,
) -> None:
    """Play whole matches through buttons and pixels, on every core."""
    from host_sim.soak import Conditions, Report, soak_match  # Here, so that --help stays quick.

    conditions = Conditions(game, two_boards(boards), loss, power_cuts)
    # Anything wrong with these is said once, and not by every worker.
    find_micropython()
    for board in conditions.boards:
        build_files(load_profile(board))

    report = Report()
    with ProcessPoolExecutor() as pool:
        try:
            matches = pool.map(partial(soak_match, conditions), range(seed, seed + games))
            for match in track(matches, game, games, console=Console(stderr=True), transient=True):
                report.add(match)
        finally:
            pool.shutdown(cancel_futures=True)

    for failed_seed, cause in report.failures.items():
        click.echo(f"{cause}\nReplay with: {conditions.command(failed_seed)}", err=True)
    click.echo(json.dumps(report.totals()) if as_json else report.summary())
    raise SystemExit(1 if report.failures else 0)
