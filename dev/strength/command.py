"""Prints the computer players' figures, and exits with 1 if any misses its limit."""

import sys

import click

from dev.strength import express, house, sea


@click.command()
@click.option(
    "--games",
    type=click.IntRange(min=2 * sea.GAMES_PER_OWNER),
    default=20_000,
    show_default=True,
    help="Games of Sea Battle in each trial.",
)
@click.option("--seed", default=1, show_default=True, help="Decides Sea Battle's fleets and shots.")
def command(games: int, seed: int) -> None:
    """Measure the computer players against their limits."""
    verdicts = [sea.report(games, seed), express.report(), house.report(seed=seed)]
    sys.exit(0 if all(verdicts) else 1)
