"""`holdfast soak`"""

import json
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
from click.core import ParameterSource
from rich.console import Console
from rich.progress import track

from host_cli.commands.options import boards_option, json_option, two_boards
from host_tools.build import build_files
from host_tools.firmware import games as shipped_games
from host_tools.interpreter import find_micropython
from host_tools.profile import load_profile, shipped_boards


def _chance(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not 0 <= value <= 1:  # unlike click's own range, this refuses "nan"
        raise click.BadParameter(f"{value} is not a chance from 0 to 1, such as 0.3.")
    return value


def _refuse_conditions() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        drawn = option.name in ("game", "boards", "loss", "power_cuts", "house_rules")
        if drawn and context.get_parameter_source(str(option.name)) != ParameterSource.DEFAULT:
            raise click.UsageError(f"With --rough the seed decides: leave out {option.opts[0]}.")


@click.command("soak")
@click.option(
    "--game",
    type=click.Choice(list(shipped_games()), case_sensitive=False),
    help="Required, unless --rough or --house-rules is given.",
)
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
@click.option(
    "--house-rules",
    is_flag=True,
    help="The seed also draws each match's house game, of the family of --game, and its handicap.",
)
@click.option(
    "--rough",
    is_flag=True,
    help="Run N trials of random presses, sleeps and faults, on boards that the seed draws.",
)
@json_option
def command(
    game: str | None,
    boards: tuple[str, ...],
    games: int,
    loss: float,
    power_cuts: int,
    seed: int,
    house_rules: bool,
    rough: bool,
    as_json: bool,
) -> None:
    """Play whole matches through buttons and pixels, on every core."""
    # Here, so that --help stays quick.
    from host_sim.rough import rough_command, rough_trial
    from host_sim.soak import Conditions, Report, soak_match

    trial: Callable[[int], Report]
    replay: Callable[[int], str]
    if rough:
        _refuse_conditions()
        trial, replay, boards = rough_trial, rough_command, tuple(shipped_boards())
    elif game or house_rules:
        conditions = Conditions(game, two_boards(boards), loss, power_cuts, house_rules)
        trial, replay = partial(soak_match, conditions), conditions.command
    else:
        raise click.UsageError(
            f"Give --rough, --house-rules, or --game with one of {', '.join(shipped_games())}."
        )
    # Anything wrong with these is said once, and not by every worker.
    find_micropython()
    for board in boards:
        build_files(load_profile(board))

    report = Report()
    with ProcessPoolExecutor() as pool:
        try:
            matches = pool.map(trial, range(seed, seed + games))
            console = Console(stderr=True)
            for match in track(matches, game or "soak", games, console=console, transient=True):
                report.add(match)
        finally:
            pool.shutdown(cancel_futures=True)

    for failed_seed, cause in report.failures.items():
        click.echo(f"{cause}\nReplay with: {replay(failed_seed)}", err=True)
    click.echo(json.dumps(report.totals()) if as_json else report.summary())
    raise SystemExit(1 if report.failures else 0)
