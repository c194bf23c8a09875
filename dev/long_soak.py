"""`make soak`: every game on every board over bad links, many rematches, and rough handling."""

import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random
from typing import TypeVar

import click

from host_sim import Room
from host_sim.players import Player, play
from host_sim.rough import rough_command, rough_trial
from host_sim.soak import Conditions, Report, soak_match
from host_tools.errors import UserError
from host_tools.firmware import games
from host_tools.profile import shipped_boards

_MATCHES = 5000
_SEEDS_APART = 1_000_000  # so that two plans have no match in common
_LOSSES = (0.1, 0.3, 0.5) * 8 + (0.8,)
_POWER_CUTS = 2
_ROUGH_TRIALS = 40
_REMATCHES = 100
_WARM_UP = 20  # by then every name has been loaded
_SLACK_BYTES = 1024  # what the collector keeps by mistake varies a little
_TOTALS_EVERY = 20
LIVE_BYTES = "(lambda gc: (gc.collect(), gc.mem_alloc())[1])(__import__('gc'))"

T = TypeVar("T")


def plan(seed: int, number: int) -> Conditions:
    """Deal each condition from a shuffled deck of its own, so that all get their turn evenly."""

    def deal(name: str, deck: Sequence[T]) -> T:
        shuffles, place = divmod(number, len(deck))
        return Random(f"{seed} {name} {shuffles}").sample(deck, len(deck))[place]

    return Conditions(
        deal("game", list(games())),
        (deal("first board", shipped_boards()), deal("second board", shipped_boards())),
        deal("loss", _LOSSES),
        _POWER_CUTS,
        house_rules=deal("house rules", (False, False, True)),
        stray_presses=deal("stray presses", (False, True)),
        hurried=deal("hurry", (False, *[True] * 9)),
    )


def planned_match(seed: int, number: int) -> Report:
    conditions, match_seed = plan(seed, number), seed * _SEEDS_APART + number
    try:
        return soak_match(conditions, match_seed)
    except UserError:
        raise
    except Exception:  # A player who is lost fails one match, and does not end hours of them.
        return Report(games=1, failures={match_seed: traceback.format_exc().rstrip()})


def heap_over_rematches(count: int) -> list[int]:
    """Return a unit's live heap at the end of each of that many short matches in a row."""
    with Room(seed=1) as room:
        units = [room.add_unit(), room.add_unit()]
        sizes = []
        for number in range(count):
            play(room, [Player(unit, "admiral", number, seating="ht", score=1) for unit in units])
            room.run(1000)
            sizes.append(units[0].peek(LIVE_BYTES))
            for unit in units:
                unit.press("a")
            room.run_until(lambda: all(unit.screen == "Ordering" for unit in units))
        return sizes


def soak_matches(pool: Executor, seed: int, numbers: range) -> bool:
    """Say whether all went well."""

    def replay(number: int) -> str:
        return f'make soak ARGS="--seed {seed} --first {number} --matches 1"'

    return _run(pool, "matches", partial(planned_match, seed), numbers, replay)


def soak_rematches() -> bool:
    """Say whether all went well."""
    sizes = heap_over_rematches(_WARM_UP + _REMATCHES)
    # The least of ten, since the logs of single matches differ in length.
    before, after = min(sizes[_WARM_UP - 10 : _WARM_UP]), min(sizes[-10:])
    click.echo(f"live heap before {_REMATCHES} rematches {before:,} B, after {after:,} B")
    return after <= before + _SLACK_BYTES


def soak_roughly(pool: Executor) -> bool:
    """Say whether all went well."""
    return _run(pool, "rough trials", rough_trial, range(_ROUGH_TRIALS), rough_command)


def _run(
    pool: Executor,
    name: str,
    trial: Callable[[int], Report],
    numbers: range,
    replay: Callable[[int], str],
) -> bool:
    """Print totals on the way, so that a run which is stopped has said what it covered."""
    total = Report()
    for number, report in zip(numbers, pool.map(trial, numbers), strict=True):
        total.add(report)
        for cause in report.failures.values():
            click.echo(f"{cause}\nReplay with: {replay(number)}", err=True)
        if total.games % _TOTALS_EVERY == 0 or number == numbers[-1]:
            covered = f"{name} {numbers[0]} to {number}"
            click.echo(f"{covered}: failed {len(total.failures)}, {total.summary()}")
    return not total.failures


@click.command()
@click.option("--first", type=click.IntRange(0), metavar="N", help="Begin at this match, not at 0.")
@click.option("--matches", type=click.IntRange(1), metavar="M", help=f"Play M, not {_MATCHES}.")
@click.option("--seed", default=1, metavar="S", help="Another seed gives other matches.")
@click.option("--jobs", type=click.IntRange(1), metavar="J", help="Use J cores, not all.")
@click.option("--only-rough", is_flag=True, help="Run only the trials of rough handling.")
def command(
    first: int | None, matches: int | None, seed: int, jobs: int | None, only_rough: bool
) -> None:
    """Play every game on every board over bad links, then rematches, then handle units roughly.

    With --first or --matches, play only that slice of the matches.
    """
    is_slice = first is not None or matches is not None
    if is_slice and only_rough:
        raise click.UsageError("--only-rough plays no matches: leave out --first and --matches.")
    first = first or 0
    numbers = range(first, first + (matches or _MATCHES))
    with ProcessPoolExecutor(jobs) as pool:
        try:
            if only_rough:
                passed = [soak_roughly(pool)]
            elif is_slice:
                passed = [soak_matches(pool, seed, numbers)]
            else:
                passed = [soak_matches(pool, seed, numbers), soak_rematches(), soak_roughly(pool)]
        finally:
            pool.shutdown(cancel_futures=True)
    raise SystemExit(0 if all(passed) else 1)
