"""Measures what handicaps and Armada's powers are worth, and the computer in house games."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import fmean

from dev.random_moves import express_entry
from dev.strength import express
from dev.strength.bare_match import BareMatch, computer
from dev.strength.sea_referee import VARIANTS, placed, sink
from holdfast.games.sea.armada.match import power_entry
from holdfast.games.sea.computer import hint
from holdfast.games.sea.match import shot_entry
from holdfast.match.handicap import with_handicap
from holdfast.match.offer import offer
from holdfast.match.terms import HARD, NORMAL, Terms, seat_byte
from holdfast.rules.battle import Battle
from holdfast.rules.game import EXTRA_SHOT, Game, Variant
from host_sim.house_rules import draw_game
from host_tools.build import dice_games
from host_tools.firmware import games
from host_tools.generators import finish

_ALL_BUT_SURE = 0.97
_LEAST_WITH_POWERS = 0.7
_LEAST_AGAINST_RANDOM = 0.65  # where nearly every attack sinks, the draw decides
_RACES_A_HUNT = 4


def tenths(share: float) -> int:
    """Round as a handheld shows it, which promises no win that is not all but sure."""
    return min(round(10 * share), 10 if share >= _ALL_BUT_SURE else 9)


def _terms(game: Game, level: int, option: int = 0) -> Terms:
    return offer(game, option, bytes(seat_byte(side, level) for side in (0, 1)))


@cache
def _hunt(variant: Variant, seed: int, number: int) -> bytes:
    below = Random(f"{seed} {number}").randrange
    return sink(placed(variant, NORMAL, below), NORMAL, below)


def _race(variant: Variant, hunts: Sequence[bytes], first: int, handicap: bytes) -> int:
    battle = Battle(variant, first, 0, handicap)
    while battle.winner is None:
        side = battle.turn
        square, answer = hunts[side][2 * battle.fired[side] :][:2]
        assert battle.shoot(side, square)
        assert battle.answer(1 - side, answer)
    return battle.winner


def sea_worth(variant: Variant, help: int, count: int, seed: int) -> float:
    """Return the share that the helped side wins, of matches between two Normal players."""
    handicap = bytes((help, 0))
    if variant.salvo or variant.powers:
        terms = with_handicap(_terms(variant, NORMAL), handicap)
        return 1 - fmean(BareMatch(terms, (seed, n)).play([computer] * 2) for n in range(count))
    # Here no shot depends on what the other side does, so one hunt serves in many matches.
    hunts = [_hunt(variant, seed, number) for number in range(count)]
    return 1 - fmean(
        _race(variant, (hunts[number], hunts[number - gap]), gap & 1, handicap)
        for number in range(count)
        for gap in range(1, 1 + _RACES_A_HUNT)
    )


def express_worth(game_id: str, goal: int, points: int, count: int, seed: int) -> float:
    random = Random(seed)
    players = [express.Player(game_id, NORMAL, random.randrange)] * 2
    return 1 - fmean(express.play(players, goal, random, points) for _ in range(count))


def _without_powers(bare: BareMatch, seat: int) -> bytes:
    if not bare.match.battle:
        return computer(bare, seat)
    return shot_entry(finish(hint(bare.match, seat, bare.whim, [])))


def powers_worth(count: int, seed: int) -> tuple[float, list[float]]:
    """Return the share that Hard wins against Hard without powers, and in which it uses each."""
    wins = 0
    uses = Counter[int]()
    for number in range(count):
        bare = BareMatch(_terms(games()["armada"], HARD), (seed, number))
        wins += bare.play([computer, _without_powers]) == 0
        uses.update(entry[1] >> 1 for _, entry in bare.entries if entry[0] == power_entry(0, 0)[0])
    return wins / count, [uses[power] / count for power in range(4)]


def _at_random(bare: BareMatch, seat: int) -> bytes:
    if bare.match.started:
        return express_entry(bare.match, bare.whim.below)
    return bytes(Random(bare.whim.below(120)).sample(range(5), 5))


def reckoning_worth(count: int, seed: int) -> float:
    """Return the share that Hard wins against random play, in duels to 5 with random tiles."""
    random = Random(seed)
    duels = [_terms(draw_game(random, "express"), HARD, 5) for _ in range(count)]
    return 1 - fmean(
        BareMatch(terms, (seed, n)).play([computer, _at_random]) for n, terms in enumerate(duels)
    )


def _show(name: str, shares: Sequence[float], note: str) -> None:
    print(f"  {name:32}{''.join(f'{100 * share:6.1f}' for share in shares):20}{note}", flush=True)


def _judge(name: str, share: float, least: float) -> bool:
    _show(name, [share], f"{'ok' if share >= least else 'MISSED'}: at least {100 * least:.0f}")
    return share >= least


def report(count: int = 500, seed: int = 1) -> bool:
    """Print the figures, and say whether the computer is as strong as it should be."""
    print("Percent of matches that Hard wins")
    wins, uses = powers_worth(count, seed)
    verdicts = [
        _judge("Armada, against no powers", wins, _LEAST_WITH_POWERS),
        _judge(
            "House Express, against random", reckoning_worth(count, seed), _LEAST_AGAINST_RANDOM
        ),
        all(uses),
    ]
    _show("Matches with each power used", uses, "")
    print("Percent that each handicap wins, and the tenths for `_WORTHS` in each `setup.py`")
    for variant in VARIANTS:
        shares = [sea_worth(variant, help, count, seed) for help in range(1, EXTRA_SHOT + 1)]
        _show(variant.name, shares, str(tuple(map(tenths, shares))))
    for goal in range(2, 6):
        shares = [
            fmean(express_worth(id, goal, points, 5 * count, seed) for id in dice_games())
            for points in range(1, min(goal, 3))
        ]
        _show(f"Express, a duel to {goal}", shares, str(tuple(map(tenths, shares))))
    return all(verdicts)
