"""`holdfast board`"""

import json

import click

from host_tools.commands.options import json_option
from host_tools.profile import ProfileError, load_profile, shipped_boards, wiring_warnings


@click.group("board")
def command() -> None:
    """List, check and show board profiles."""


@command.command("check")
@click.argument("board", metavar="NAME|FILE")
@json_option
def check(board: str, as_json: bool) -> None:
    """Name every mistake in a profile. Exits 1 if it has any."""
    try:
        profile = load_profile(board)
    except ProfileError as error:
        if as_json:
            click.echo(json.dumps({"errors": error.problems}, indent=2))
        click.echo(error, err=True)
        raise SystemExit(1) from error
    for warning in wiring_warnings(profile):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(json.dumps(profile.normalized(), indent=2) if as_json else f"{board} is valid.")
