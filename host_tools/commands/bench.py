"""`holdfast bench`"""

import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import click
from rich.console import Console
from rich.table import Table

from host_tools.commands.options import json_option
from host_tools.profile import Profile, load_profile, shipped_boards


def _worst(measure: Callable[[Profile, Console], float], profiles: list[Profile]) -> float:
    console = Console(stderr=True, highlight=False, markup=False)
    # Threads will do, since the work is in the units' own processes.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return max(pool.map(lambda profile: measure(profile, console), profiles))


@click.command("bench")
@click.option(
    "--board",
    metavar="NAME|FILE",
    help="Measure only this profile, instead of taking the worst of the shipped ones.",
)
@json_option
def command(board: str | None, as_json: bool) -> None:
    """Measure the built firmware in real play, and exit 1 if it misses a budget."""
    from host_tools.bench import ROWS  # Here, so that --help stays quick.

    boards = shipped_boards() if board is None else [board]
    profiles = [load_profile(name) for name in boards]
    try:
        values = {row: _worst(row.measure, profiles) for row in ROWS}
    except (RuntimeError, TimeoutError, LookupError) as error:
        raise click.ClickException(f"The firmware could not be measured: {error}") from error
    missed = [row for row, value in values.items() if value > row.budget]

    if as_json:
        figures = {
            row.name: {"value": value, "unit": row.unit, "budget": row.budget}
            for row, value in values.items()
        }
        click.echo(json.dumps(figures))
    else:
        table = Table("figure", "value", "budget", "", box=None)
        for row, value in values.items():
            verdict = "[red]missed" if row in missed else "[green]holds"
            table.add_row(row.name, f"{value:,} {row.unit}", f"{row.budget:,} {row.unit}", verdict)
        Console().print(table)
    raise SystemExit(1 if missed else 0)
