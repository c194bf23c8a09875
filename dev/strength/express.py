"""How well the firmware's computer plays Battleship Express."""

from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np

from host_tools.build import captain_table, dice_games
from host_tools.firmware import games, make_importable
from host_tools.generators import finish
from host_tools.solver import perfect_play
from host_tools.solver.perfect_play import FULL_LINES, INDEX, Line
from host_tools.solver.table import OPENINGS, opening_chances
from host_tools.solver.tiles import SHIPS

make_importable()
from holdfast.games.express import captain  # noqa: E402
from holdfast.rules.express import Attack, Position, Target  # noqa: E402
from host_tools.engine.script import duel  # noqa: E402

# Two yardsticks, then the firmware's levels.
RANDOM, BEST_ODDS, EASY, NORMAL, HARD = -1, 0, 1, 2, 3
NAMES = {RANDOM: "at random", BEST_ODDS: "best odds", EASY: "Easy", NORMAL: "Normal", HARD: "Hard"}
MOST_GIVEN_AWAY = 0.1  # percentage points a game
CONTESTS = ((2, 1), (2, 2), (2, 3), (2, 4), (2, 5), (3, 5), (3, 10), (4, 5), (4, 10))

Move = tuple[int, Target | None, bool]
Outcomes = list[tuple[float, Line, Line]]  # a chance, then the rival's line and the mover's
Estimate = tuple[float, float]  # a mean and its standard error, in percent


class Player:
    """One policy, which is asked just as a handheld asks its computer."""

    def __init__(self, game_id: str, level: int, below: Callable[[int], int]) -> None:
        self.game = games()[game_id]
        self.tiles = dice_games()[game_id]
        self.table = captain_table(self.tiles)
        self.level = level
        self.below = below

    def order(self, goal: int = SHIPS) -> Line:
        if self.level < EASY:
            return FULL_LINES[self.below(len(FULL_LINES))]
        return tuple(captain.order(self.game, self.level, self.below, self.table, goal))

    def choose(self, position: Position, attack: Attack | None, goal: int) -> Move:
        if self.level >= EASY:
            arguments = self.game, position, attack, goal, self.level, self.below, self.table
            return finish(captain.choose(*arguments))
        ships = [attack.ship] if attack else position.line(position.turn())
        moves = [(ship, target) for ship in ships for target in position.targets(self.game, ship)]
        if self.level == BEST_ODDS:
            roll = tuple(attack.rolls[0]) if attack else ()
            odds = [
                perfect_play.odds(self.tiles, ship, target.ship, roll) for ship, target in moves
            ]
            best = max(odds)
            moves = [move for move, chance in zip(moves, odds, strict=True) if chance == best]
        ship, target = moves[self.below(len(moves))]
        return ship, None if self.tiles[ship].aims_late and not attack else target, False

    def outcomes(self, mine: Line, theirs: Line) -> Outcomes:
        """Return every way that its turn can end, with two fleets playing to the last ship."""
        position = duel(mine, theirs)
        ship, target, stay = self.choose(position, None, SHIPS)
        if not stay:
            position.lead_with(ship)
        after = tuple(position.line(0))
        reach = perfect_play.in_reach(self.tiles[ship], theirs)
        rolls, weights, _ = perfect_play.prospects(self.tiles, ship, reach)
        sinks = dict.fromkeys(reach, 0.0)
        for roll, weight in zip(rolls, weights, strict=True):
            if roll:
                attack = Attack(self.game, ship)
                attack.rolls, attack.stays = [bytes(roll)], stay
                target = self.choose(position, attack, SHIPS)[1]
            assert target
            sinks[target.ship] += weight * perfect_play.odds(self.tiles, ship, target.ship, roll)
        return _outcomes(sinks, after, theirs)


def _outcomes(sinks: dict[int, float], after: Line, theirs: Line) -> Outcomes:
    sunk = [
        (odds, perfect_play.without(theirs, ship), after) for ship, odds in sinks.items() if odds
    ]
    return [*sunk, (1 - sum(sinks.values()), theirs, after)]


class Perfect:
    """The solver as an opponent."""

    def __init__(self, game_id: str) -> None:
        self.tiles = dice_games()[game_id]
        self.value = perfect_play.solve(self.tiles)
        self.outcomes = cache(self._best_outcomes)

    def chance(self, mover: Line, rival: Line) -> float:
        return float(self.value[INDEX[mover], INDEX[rival]])

    def worth(self, outcomes: Outcomes) -> float:
        return sum(odds * (1 - self.chance(theirs, mine)) for odds, theirs, mine in outcomes)

    def _best_outcomes(self, mine: Line, theirs: Line) -> Outcomes:
        moves = [(ship, perfect_play.led_by(mine, ship)) for ship in mine]
        moves += [(ship, mine) for ship in mine if self.tiles[ship].aims_late]
        return max((self._attack(*move, theirs) for move in moves), key=self.worth)

    def _attack(self, ship: int, after: Line, theirs: Line) -> Outcomes:
        reach = perfect_play.in_reach(self.tiles[ship], theirs)
        _, weights, chances = perfect_play.prospects(self.tiles, ship, reach)
        now = self.chance(theirs, after)
        gains = [now - self.chance(perfect_play.without(theirs, target), after) for target in reach]
        sinks = dict.fromkeys(reach, 0.0)
        for roll, aim in enumerate((chances * gains).argmax(axis=1)):
            sinks[reach[aim]] += weights[roll] * chances[roll, aim]
        return _outcomes(sinks, after, theirs)


def hard_give_away(game_id: str, perfect: Perfect) -> float:
    """Return the points that Hard gives away, exactly, against the line that suits it worst.

    Its choice of opening line counts too: it is held to what the best line can make sure of.
    """
    draws = iter(range(OPENINGS))  # Each line takes one, and its moves take none.
    hard = Player(game_id, HARD, lambda n: next(draws))
    openings = [hard.order() for _ in range(OPENINGS)]
    # A state is whether Hard is to move, the mover's line, and the other's.
    starts = [
        state
        for theirs in FULL_LINES
        for mine in openings
        for state in ((True, mine, theirs), (False, theirs, mine))
    ]
    states = list(dict.fromkeys(starts))
    numbers = {state: number for number, state in enumerate(states)}
    steps = []
    for number, (hard_moves, mover, rival) in enumerate(states):  # which grows as it is walked
        for odds, theirs, mine in (
            (hard if hard_moves else perfect).outcomes(mover, rival) if mover else ()
        ):
            state = not hard_moves, theirs, mine
            if state not in numbers:
                numbers[state] = len(states)
                states.append(state)
            steps.append((number, numbers[state], odds))
    sources, ends, chances = map(np.array, zip(*steps, strict=True))
    won = np.array([not hard_moves and not mover for hard_moves, mover, _ in states], float)
    wins, last = won, won - 1
    while np.abs(wins - last).max() > 1e-12:
        wins, last = won + np.bincount(sources, chances * wins[ends], len(states)), wins
    against = wins[[numbers[state] for state in starts]].reshape(len(FULL_LINES), -1).mean(axis=1)
    return float(100 * (opening_chances(perfect.value).min(axis=1).max() - against.min()))


def sampled_give_away(
    game_id: str, level: int, perfect: Perfect, count: int, seed: int
) -> Estimate:
    """Add up what each move loses against the best, in games that begin from random lines."""
    random = Random(seed)
    player = Player(game_id, level, random.randrange)
    losses = []
    for number in range(count):
        mover, rival = random.choices(FULL_LINES, k=2)
        players_turn, lost = number % 2 == 0, 0.0
        while mover:
            outcomes = (player if players_turn else perfect).outcomes(mover, rival)
            if players_turn:
                lost += perfect.chance(mover, rival) - perfect.worth(outcomes)
            _, mover, rival = random.choices(outcomes, [outcome[0] for outcome in outcomes])[0]
            players_turn = not players_turn
        losses.append(lost)
    return _estimate(losses)


def play(players: Sequence[Player], goal: int, random: Random, head_start: int = 0) -> int:
    """Play one game by the firmware's rules, and return the winner's seat."""
    position = Position()
    position.add_points(0, head_start)
    for seat, player in enumerate(players):
        position.set_line(seat, player.order(goal))
    position.give_turn(random.randrange(len(players)))
    while (winner := position.winner(goal)) is None:
        player = players[position.turn()]
        ship, target, stay = player.choose(position, None, goal)
        attack = Attack(player.game, ship, target)
        attack.stays = stay
        if not stay:
            position.lead_with(ship)
        attack.roll(random.randrange)
        if not target:
            attack.target = player.choose(position, attack, goal)[1]
        while not attack.over():
            attack.roll(random.randrange)
        position.settle(attack)
    return winner


def hard_wins(game_id: str, fleets: int, goal: int, count: int, seed: int) -> Estimate:
    """Return how often Hard wins when every other fleet takes the best odds each turn."""
    random = Random(seed)
    levels = [HARD] + [BEST_ODDS] * (fleets - 1)
    players = [Player(game_id, level, random.randrange) for level in levels]
    return _estimate([play(players, goal, random) == 0 for _ in range(count)])


def _estimate(samples: Sequence[float]) -> Estimate:
    return 100 * fmean(samples), 100 * stdev(samples) / sqrt(len(samples))


def report(count: int = 3000, seed: int = 1) -> bool:
    """Print the figures, and say whether Hard is as strong as it should be."""
    holds = True
    for game_id in dice_games():
        print(f"{game_id}: points of winning chance given away to perfect play, a game")
        perfect = Perfect(game_id)
        exact = hard_give_away(game_id, perfect)
        holds &= _show(
            "Hard, exactly, from its own lines", f"{exact:.2f}", exact <= MOST_GIVEN_AWAY
        )
        for level, name in NAMES.items():
            mean, error = sampled_give_away(game_id, level, perfect, count // 3, seed)
            good = level != HARD or mean <= MOST_GIVEN_AWAY
            holds &= _show(f"{name}, from random lines", f"{mean:.2f} ± {error:.2f}", good)
        print(f"{game_id}: percent of games that Hard wins against best odds")
        for fleets, goal in CONTESTS:
            # This race leaves skill the least room, so it takes more games to see it.
            played = 4 * count if (game_id, fleets, goal) == ("admiral", 4, 5) else count
            mean, error = hard_wins(game_id, fleets, goal, played, seed)
            good = mean - 2 * error > 100 / fleets
            name = f"{fleets} fleets, to {goal}, {played} games"
            holds &= _show(name, f"{mean:.1f} ± {error:.1f}", good)
    return holds


def _show(name: str, figure: str, good: bool) -> bool:
    print(f"  {name:36}{figure}{'' if good else '  TOO WEAK'}", flush=True)
    return good
