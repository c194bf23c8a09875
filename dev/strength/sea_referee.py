"""Referees the firmware's gunner. On MicroPython it also times the computer."""

import gc
import time

from holdfast.games.sea import dockyard, gunner, habits
from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL
from holdfast.rules.battle import HIT, MISS, SUNK
from holdfast.rules.fleet import Fleet, surroundings
from holdfast.rules.game import Variant
from holdfast.rules.games import GAMES
from host_tools.generators import finish
from host_tools.yardstick import yardstick_in_steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

    Below = Callable[[int], int]

VARIANTS = [game for game in GAMES if isinstance(game, Variant)]


def seeded(seed: int) -> "Below":
    """Return a `below` that gives the same numbers on both interpreters."""
    state = 1 + seed

    def below(count: int) -> int:
        nonlocal state
        state = 32730 * (state & 0x7FFF) + (state >> 15)
        return (state & 0x7FFF) % count

    return below


def placed(variant: Variant, level: int, below: "Below") -> Fleet:
    return Fleet(variant, finish(dockyard.place(variant, level, below)))


def squares_of(fleet: Fleet) -> bytes:
    return bytes([square for index in range(len(fleet)) for square in fleet.hull(index)])


def sink(
    fleet: Fleet, level: int, below: "Below", record: bytes = b"", run: "Any" = finish
) -> bytes:
    """Return the shots and answers with which the gunner sinks `fleet`, up to the last sinking.

    Every salvo is a full one. The gunner is told of the water around a wreck, but it is no shot.
    """
    variant = fleet.variant
    unshot = dict.fromkeys(range(variant.squares), -1)
    for index in range(len(fleet)):
        for square in fleet.hull(index):
            unshot[square] = index
    unhit = [length for _, length in variant.fleet]
    shots = known = b""
    while any(unhit):
        for square in run(_call(variant, known, level, below, record)):
            if square not in unshot:
                raise ValueError(f"The gunner shot at {square} after {list(known)}.")
            index = unshot.pop(square)
            answer = MISS
            if index >= 0:
                unhit[index] -= 1
                answer = HIT if unhit[index] else SUNK + index
            shots += bytes((square, answer))
            known += shots[-2:]
            if not any(unhit):
                break
            if answer >= SUNK and variant.spaced:
                for near in surroundings(variant, fleet.hull(index)):
                    if unshot.pop(near, None):
                        known += bytes((near, MISS))
    return shots


def salvo_size(variant: Variant) -> int:
    return len(variant.fleet) if variant.salvo else 1


def _call(
    variant: Variant, known: bytes, level: int, below: "Below", record: bytes
) -> "Generator[None, None, list[int]]":
    """Return the squares that the gunner calls at once."""
    squares = []
    for _ in range(min(salvo_size(variant), variant.squares - len(known) // 2)):
        squares.append((yield from gunner.aim(variant, known, level, below, record)))
        known += bytes((squares[-1], gunner.CALLED))
    return squares


def transcript() -> "Iterator[str]":
    """Yield some seeded games, to compare between interpreters."""
    below = seeded(1)
    for variant in VARIANTS:
        for level in (BEGINNER, EASY, NORMAL, HARD):
            fleet = placed(variant, level, below)
            record = b""
            for _ in range(2):
                yield (fleet.packed + record + sink(fleet, level, below, record)).hex()
                for _game in range(4):
                    record = habits.learn(variant, record, squares_of(fleet))


def timings(games: int) -> "Iterator[tuple[str, list[int]]]":
    """Yield each piece of work: its kind, and each step's microseconds."""
    # Not the CPU clock, which some hosts advance only every few milliseconds.
    now_us = getattr(time, "ticks_us")  # noqa: B009 - only MicroPython has it
    done: list[tuple[str, list[int]]] = []

    def timed(kind: str, work: "Iterator[None]") -> "Any":
        steps = []
        gc.collect()  # or else sweeping the host's far larger heap lands in some step
        try:
            while True:
                start = now_us()
                next(work)
                steps.append(now_us() - start)
        except StopIteration as stop:
            steps.append(now_us() - start)
            done.append((kind, steps))
            return stop.value

    def learning(fleet: Fleet, record: bytes) -> "Any":
        yield
        return habits.learn(fleet.variant, record, squares_of(fleet))

    below = seeded(2)
    for variant in VARIANTS:
        record = b""
        for _ in range(games):
            timed("yardstick", yardstick_in_steps())
            timed("placing", dockyard.place(variant, HARD, below))
            fleet = placed(variant, NORMAL, below)
            kind = "salvo" if variant.salvo else "shot"
            sink(fleet, HARD, below, record, lambda work, kind=kind: timed(kind, work))
            record = timed("learning", learning(fleet, record))
            yield from done
            done.clear()
