"""The computer's Battleship Express: it looks one move ahead, or looks a duel up, in a built table.

host_tools/solver/table.py gives the table's layout. Chances are out of 255. The table is read
only in slices, so that it can stay on flash.
"""

from micropython import const

from holdfast.games.express import duels
from holdfast.rules.express import Attack
from holdfast.rules.game import AIMS_LATE, REACHES_ALL

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from holdfast.rules.express import Position, Target
    from holdfast.rules.game import DiceGame
    from holdfast.typedefs import Steps

    class Table(Protocol):
        def __getitem__(self, part: slice) -> bytes: ...


_EASY = const(1)
_HARD = const(3)

_SHIPS = const(5)
_STANCES = const(85)
_FLEETS = const(31)
ODDS_AT = const(_STANCES + _STANCES * _FLEETS)
_ATTACKER = const(2 * _SHIPS * _SHIPS)
_ALONE = const(2 * _SHIPS + 2)  # steps to the odds for a target with no second choice
OPENINGS_AT = const(ODDS_AT + _SHIPS * _ATTACKER)
_OPENINGS = const(2)  # of each kind
_DUELS_AT = const(OPENINGS_AT + 3 * _OPENINGS * _SHIPS)
_SURE = const(255)
_SIEGE_GOAL = const(7)  # from here up, a crowd is won by staying afloat more than by scoring

_POINT = const(2550)  # what a sinking is worth in itself, beside the weights in `choose`
_BLIND_CAUTION = const(8)
_NORMAL_GREED = const(60)  # how much Normal overrates a sinking, in winning chance


def order(
    game: "DiceGame",
    level: int,
    below: "Callable[[int], int]",
    table: "Table",
    goal: int = _SHIPS,
) -> bytes:
    """Return a line of five ships, front first."""
    if level == _HARD:
        # The table has lines for duels to 1, 2 and 5. A siege calls for the first: armour in front.
        kind = 0 if goal >= _SIEGE_GOAL else min(goal - 1, 2)
        at = OPENINGS_AT + _SHIPS * (_OPENINGS * kind + below(_OPENINGS))
        return table[at : at + _SHIPS]
    line: list[int] = []
    for ship in range(_SHIPS):
        line.insert(below(ship + 1), ship)
    return bytes(line)


def _standing(row: bytes, threats: list[int], fleet: int, foresight: int) -> int:
    """Return how well we stand against one rival's set of ships, once our line is settled."""
    threat = 0
    for ship in range(_SHIPS):
        if fleet >> ship & 1 and threats[ship] > threat:
            threat = threats[ship]
    return foresight * (row[fleet] if fleet else _SURE) - threat


def _weights(position: "Position", goal: int, level: int, solved: bool) -> tuple[int, int, int]:
    """Return how much the point at hand, the table and the rivals' best odds next turn count.

    The table knows only a duel to the last ship. The weights for other games were tuned by play.
    """
    rivals = [seat for seat in position.afloat() if seat != position.turn()]
    to_go = goal - position.score(position.turn()) - 1
    point, foresight, caution = _POINT, to_go, 8
    if len(rivals) == 1:
        foresight, caution = 5 + 8 * to_go, 4
        if len(position.line(rivals[0])) <= to_go + 1:
            point = caution = 0
    elif goal >= _SIEGE_GOAL:
        foresight, caution = 40, 15
    if not to_go:
        point *= 10
    if level == _EASY:
        return _POINT, 0, 0
    if not solved:
        return _POINT * (1 if to_go else 10), 0, _BLIND_CAUTION * (level == _HARD)
    return point + _NORMAL_GREED * foresight * (level < _HARD), foresight, caution


def _threats(game: "DiceGame", line: list[int], odds: bytes, caution: int) -> list[int]:
    """Return how much each kind of ship threatens a line."""
    threats = []
    for other, tile in enumerate(game.tiles):
        threat = 0
        for victim in line if tile.powers & REACHES_ALL else line[:2]:
            threat = max(threat, odds[_ATTACKER * other + _ALONE * victim])
        threats.append(caution * threat)
    return threats


class _Planner:
    """Weighs the attacks that the seat to move can make."""

    def __init__(
        self, game: "DiceGame", position: "Position", goal: int, level: int, table: "Table"
    ) -> None:
        self._game = game
        self._position = position
        self._table = table
        self._stances = table[0:_STANCES]
        self._odds = table[ODDS_AT:OPENINGS_AT]
        solved = any(self._stances)
        self._point, self._foresight, self._caution = _weights(position, goal, level, solved)
        self._to_go = goal - position.score(position.turn()) - 1
        self._fleets = {
            seat: sum([1 << ship for ship in position.line(seat)])
            for seat in position.afloat()
            if seat != position.turn()
        }

    def prospects(self, line: list[int], targets: "list[Target]") -> tuple[int, list[int]]:
        """Return how well we stand with that line, and what sinking each target would add."""
        position = self._position
        fleets = self._fleets
        stance = bytes([sum([3**other for other in line + line[:2]])])
        at = _STANCES - 1 + _FLEETS * self._stances.find(stance)
        row = self._table[at : at + _FLEETS + 1]
        threats = _threats(self._game, line, self._odds, self._caution)
        standings = {}
        for seat in fleets:
            standings[seat] = _standing(row, threats, fleets[seat], self._foresight)
        gains = []
        for seat, victim in targets:
            left = fleets[seat] ^ 1 << victim if self._to_go else 0
            gain = self._point + _standing(row, threats, left, self._foresight) - standings[seat]
            # Between equal targets it takes the leader's, and then the next player's.
            gain += (self._point >> 6) * position.score(seat) - (seat - position.turn()) % 4
            gains.append(gain)
        return _SURE * sum(standings.values()), gains

    def worth(
        self, ship: int, targets: "list[Target]", gains: list[int], at: int, late: bool
    ) -> int:
        """Return the gain to expect from an attack that has yet to roll."""
        odds = self._odds
        first = _ATTACKER * ship + 2 * _SHIPS * targets[at].ship
        worth = odds[first + 2 * targets[at].ship] * gains[at]
        # If the first roll favours another target, a late aimer will turn to that one.
        for other, gain in enumerate(gains if late else ()):
            pair = first + 2 * targets[other].ship
            worth = max(worth, odds[pair] * gains[at] + odds[pair + 1] * gain)
        return worth


def _look_up(
    game: "DiceGame", position: "Position", goal: int, table: "Table"
) -> "tuple[int, Target | None, bool] | None":
    number = duels.number_of(position, goal)
    if number < 0 or not any(table[0:1]):  # a house game's table has only the odds
        return None
    at = _DUELS_AT + number // 2
    return duels.move_in(game, position, table[at : at + 1][0] >> number % 2 * 4 & 15)


def choose(
    game: "DiceGame",
    position: "Position",
    attack: Attack | None,
    goal: int,
    level: int,
    below: "Callable[[int], int]",
    table: "Table",
) -> "Steps[tuple[int, Target | None, bool]]":
    """Return the attacker, its target, and whether it stays in its place.

    A late aimer names no target until it is asked again, with its `attack` after the first roll.
    """
    if level == _HARD and not attack and (known := _look_up(game, position, goal, table)):
        return known
    ships = line = position.line(position.turn())
    if attack:
        ships = [attack.ship]
    elif level == _EASY:
        ships = [line[below(len(line))]]
    planner = _Planner(game, position, goal, level, table)
    best = -1 << 29
    for ship in ships:
        targets = position.targets(game, ship)
        late = game.tiles[ship].powers & AIMS_LATE != 0 and not attack
        for stay in (False, True) if late else (bool(attack and attack.stays),):
            yield
            after = line if stay else [ship] + [other for other in line if other != ship]
            standing, gains = planner.prospects(after, targets)
            for at, target in enumerate(targets):
                if attack:
                    yield
                    trial = Attack(game, ship, target)
                    trial.rolls = attack.rolls
                    worth = (trial.chance() >> 10) * gains[at]
                else:
                    worth = planner.worth(ship, targets, gains, at, late)
                if standing + worth > best:
                    best = standing + worth
                    move = ship, None if late else target, stay
    return move
