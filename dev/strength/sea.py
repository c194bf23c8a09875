"""Measures the Sea Battle computer: shots to sink a fleet, learning, hiding and thinking time."""

import random
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import ceil, comb, inf
from typing import NamedTuple

from dev.strength import sea_referee
from dev.strength.sea_referee import (
    VARIANTS,
    placed,
    salvo_size,
    sink,
    squares_of,
)
from holdfast.games.sea import habits
from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL
from holdfast.rules.fleet import Fleet, hull
from holdfast.rules.game import Variant
from holdfast.rules.placement import Placement
from host_tools.scripts import firmware_with, run_script
from host_tools.yardstick import DEVICE_MS

REFEREE_MODULES = (sea_referee.__name__, "host_tools.generators", "host_tools.yardstick")
GAMES_PER_OWNER = 10
_GAMES_TO_LEARN = 10
_TIMED_GAMES = 20
_MOST_DEVICE_MS = 420  # of thinking alone; the bench adds loading
_STEP_DEVICE_MS = 30


class Trial(NamedTuple):
    """A level against one kind of fleet, after ten games against each kind in `learnt`."""

    game: str
    level: int = HARD
    fleets: str = "uniform"
    learnt: tuple[str, ...] = ()


class Figure(NamedTuple):
    """The mean shots of a trial, less those of another, and the range that they must be in.

    `measure` turns a game's shots into whatever else is to be averaged.
    """

    name: str
    trial: Trial
    less: Trial | None = None
    least: float = -inf
    most: float = inf
    measure: Callable[[int], float] = float


def _turns(per_turn: int, shots: int) -> float:
    return ceil(shots / per_turn)


def lost_to_chance(shots: int) -> float:
    """Return how often, in percent, random shots sink a Classic fleet first, after a fair toss."""
    return 50 * (comb(shots, 17) + comb(shots - 1, 17)) / comb(100, 17)


def _saving(name: str, *learnt: str) -> Figure:
    first = Trial("classic", HARD, learnt[-1])
    return Figure(f"Shots saved, {name}", first, first._replace(learnt=learnt), least=10)


def _levels(variant: Variant, most: float) -> Iterator[Figure]:
    """Yield Hard's mean, and how much worse each level is than the one above."""
    name = variant.name
    hard, normal, easy = (Trial(variant.id, level) for level in (HARD, NORMAL, EASY))
    yield Figure(f"Hard, {name}", hard, most=most)
    yield Figure(f"Normal, {name}", normal)
    yield Figure(f"Easy, {name}", easy)
    yield Figure(f"Normal less Hard, {name}", normal, hard, least=2)
    yield Figure(f"Easy less Normal, {name}", easy, normal, least=2)
    yield Figure(f"Cost of Hard's fleets, {name}", hard._replace(fleets="hard"), hard, least=0.5)
    if variant.salvo:
        turns = partial(_turns, salvo_size(variant))
        for level, trial in (("Hard", hard), ("Normal", normal), ("Easy", easy)):
            yield Figure(f"Turns, {level}, {name}", trial, measure=turns)


_VARIANTS = {variant.id: variant for variant in VARIANTS}
_CLASSIC, _TRAVEL = Trial("classic"), Trial("travel")
_BEGINNER = Trial("classic", BEGINNER)
FIGURES = (
    Figure("Hard, Classic", _CLASSIC, most=44.1),
    Figure("Hard, Travel", _TRAVEL, most=38.6),
    Figure("Normal, Classic", Trial("classic", NORMAL), least=52, most=62),
    Figure("Easy, Classic", Trial("classic", EASY), least=72, most=85),
    Figure("Beginner, Classic", _BEGINNER),
    Figure("Beginner's losses to random shots, %", _BEGINNER, None, 25, 45, lost_to_chance),
    Figure("Easy's losses to random shots, %", Trial("classic", EASY), measure=lost_to_chance),
    Figure("Cost of Hard's fleets, Classic", Trial("classic", HARD, "hard"), _CLASSIC, least=2),
    Figure("Cost of Hard's fleets, Travel", Trial("travel", HARD, "hard"), _TRAVEL, least=2),
    _saving("edges", "edges"),
    _saving("left half", "left"),
    _saving("one favourite fleet", "favourite"),
    _saving("edges and then left half", "edges", "left"),
    Figure("Cost of learning, uniform", _CLASSIC._replace(learnt=("uniform",)), _CLASSIC, most=0.3),
    *_levels(_VARIANTS["salvo"], most=52),
    *_levels(_VARIANTS["notouch"], most=56.5),
    *_levels(_VARIANTS["mini"], most=29.5),
)


@cache
def _berths(variant: Variant, kind: str, length: int) -> list[int]:
    def liked(square: int) -> bool:
        row, column = divmod(square, variant.columns)
        if kind == "left":
            return column < variant.columns // 2
        return row in (0, variant.rows - 1) or column in (0, variant.columns - 1)

    hulls = {ship: hull(variant, length, ship) for ship in range(4 * variant.squares)}
    return [ship for ship, squares in hulls.items() if squares and all(map(liked, squares))]


def _fleets(variant: Variant, kind: str, owner: str, chance: random.Random) -> Iterator[Fleet]:
    while True:
        if kind == "favourite":
            yield placed(variant, NORMAL, random.Random(f"{owner} favourite").randrange)
        elif kind in ("uniform", "hard"):
            yield placed(variant, HARD if kind == "hard" else NORMAL, chance.randrange)
        else:
            fleet = Placement(variant)
            for _, length in variant.fleet:
                while not fleet.add(chance.choice(_berths(variant, kind, length))):
                    pass
            yield fleet


def count_shots(trial: Trial, seed: int, number: int) -> list[int]:
    """Play one owner's fleets. An owner lays the same ones whatever the computer has learnt."""
    variant = _VARIANTS[trial.game]
    owner = f"{seed} {number}"
    record = b""
    for kind in trial.learnt:
        earlier = _fleets(variant, kind, owner, random.Random(f"{owner} earlier {kind}"))
        for _ in range(_GAMES_TO_LEARN):
            record = habits.learn(variant, record, squares_of(next(earlier)))
    fleets = _fleets(variant, trial.fleets, owner, random.Random(f"{owner} fleets"))
    below = random.Random(f"{owner} shots").randrange
    return [
        len(sink(next(fleets), trial.level, below, record)) // 2 for _ in range(GAMES_PER_OWNER)
    ]


def _device_ms() -> dict[str, list[list[float]]]:
    """Return the steps of each piece of work, by kind."""
    # The same games five times, and the least for each step, which leaves out any wait for a core.
    with firmware_with(*REFEREE_MODULES) as folder:
        runs = [run_script(folder, sea_referee.timings, _TIMED_GAMES) for _ in range(5)]
    work: dict[str, list[list[int]]] = {}
    for lines in zip(*runs, strict=True):
        steps = zip(*(line[1] for line in lines), strict=True)
        work.setdefault(lines[0][0], []).append([min(step) for step in steps])
    scale = DEVICE_MS / statistics.median(map(sum, work.pop("yardstick")))
    return {kind: [[us * scale for us in steps] for steps in work[kind]] for kind in work}


def _judge(name: str, value: float, note: str, least: float = -inf, most: float = inf) -> bool:
    holds = least <= value <= most
    limits = [f"at least {least}"] * (least > -inf) + [f"at most {most}"] * (most < inf)
    verdict = f"{'ok' if holds else 'MISSED'}: {', '.join(limits)}" if limits else ""
    print(f"  {name:40}{value:7.2f} {note:28}{verdict}", flush=True)
    return holds


def judge_shots(figure: Figure, play: Callable[[Trial], list[list[int]]]) -> bool:
    def by_owner(trial: Trial) -> list[float]:
        return [statistics.fmean(map(figure.measure, games)) for games in play(trial)]

    samples = by_owner(figure.trial)
    means = ""
    if figure.less:
        others = by_owner(figure.less)
        means = f" ({statistics.fmean(samples):.2f} - {statistics.fmean(others):.2f})"
        samples = [one - other for one, other in zip(samples, others, strict=True)]
    note = f"± {statistics.stdev(samples) / len(samples) ** 0.5:.2f}{means}"
    return _judge(figure.name, statistics.fmean(samples), note, figure.least, figure.most)


def report(games: int, seed: int) -> bool:
    """Print every figure, and say whether all are within their limits."""
    owners = range(games // GAMES_PER_OWNER)
    print(f"Sea Battle: {len(owners) * GAMES_PER_OWNER:,} games a trial, seed {seed}", flush=True)
    with ProcessPoolExecutor() as pool:

        @cache
        def play(trial: Trial) -> list[list[int]]:
            return list(pool.map(partial(count_shots, trial, seed), owners, chunksize=20))

        verdicts = [judge_shots(figure, play) for figure in FIGURES]
    for kind, work in _device_ms().items():
        slowest = max(map(sum, work))
        verdicts.append(_judge(f"Slowest {kind}", slowest, "device-ms", most=_MOST_DEVICE_MS))
        if kind != "learning":
            step = max(map(max, work))
            verdicts.append(_judge("  its longest step", step, "device-ms", most=_STEP_DEVICE_MS))
    return all(verdicts)
