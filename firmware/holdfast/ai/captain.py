"""The computer's Battleship Express: it looks one move ahead, in a table that the build makes.

host_tools/solver_table.py gives the table's layout. Chances are out of 255.
"""

from micropython import const

from holdfast.rules.express import Attack
from holdfast.rules.games import AIMS_LATE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from holdfast.rules.express import Position
    from holdfast.rules.games import DiceGame

_EASY = const(1)
_HARD = const(3)

_SHIPS = const(5)
_STANCES = const(85)
_FLEETS = const(31)
_ODDS_AT = const(_STANCES + _STANCES * _FLEETS)
_OPENINGS_AT = const(_ODDS_AT + 2 * _SHIPS * _SHIPS * _SHIPS)
_OPENINGS = const(6)
_SURE = const(255)

# The table knows only a fight to the last ship. In any other, a point is worth this much besides.
_POINT_IN_A_CROWD = const(60)
_POINT_PER_SHIP_SPARED = const(12)
_POINT_FOR_NORMAL = const(150)


def order(game: "DiceGame", level: int, below: "Callable[[int], int]", table: bytes) -> bytes:
    """Return a line of five ships, front first."""
    if level == _HARD:
        at = _OPENINGS_AT + _SHIPS * below(_OPENINGS)
        return table[at : at + _SHIPS]
    line: list[int] = []
    for ship in range(_SHIPS):
        line.insert(below(ship + 1), ship)
    return bytes(line)


def choose(
    game: "DiceGame",
    position: "Position",
    attack: Attack | None,
    goal: int,
    level: int,
    below: "Callable[[int], int]",
    table: bytes,
) -> "Generator[None, None, tuple[int, tuple[int, int] | None, bool]]":
    """Return the attacker, its target, and whether it stays in its place.

    A late aimer names no target until it is asked again, with its `attack` after the first roll.
    """
    turn = position.turn()
    ships = line = position.line(turn)
    fleets = {
        seat: sum([1 << ship for ship in position.line(seat)])
        for seat in position.afloat()
        if seat != turn
    }
    point = _POINT_IN_A_CROWD
    if len(fleets) == 1:
        for seat in fleets:
            spared = len(position.line(seat)) + position.score(turn) - goal
            point = _POINT_PER_SHIP_SPARED * max(spared, 0)
    if level != _HARD:
        point += _POINT_FOR_NORMAL
    if attack:
        ships = [attack.ship]
    elif level == _EASY:
        ships = [line[below(len(line))]]
    last_point = position.score(turn) + 1 >= goal

    best = -1 << 29
    for ship in ships:
        targets = position.targets(game, ship)
        late = game.tiles[ship][4] & AIMS_LATE and not attack
        for stay in (False, True) if late and level != _EASY else (bool(attack and attack.stays),):
            yield
            after = line if stay else [ship] + [other for other in line if other != ship]
            stance = bytes([sum([3**other for other in after + after[:2]])])
            row = _STANCES - 1 + _FLEETS * table.find(stance)
            standing = _SURE * sum([table[row + fleet] for fleet in fleets.values()])
            gains = []
            for seat, victim in targets:
                left = fleets[seat] ^ 1 << victim
                then = table[row + left] if left and not last_point else _SURE
                gain = then - table[row + fleets[seat]]
                gains.append(point if level == _EASY else point + gain)
            for at, target in enumerate(targets):
                odds = _ODDS_AT + 2 * _SHIPS * (_SHIPS * ship + target[1])
                chance = table[odds + 2 * target[1]]
                if attack:
                    yield
                    trial = Attack(game, ship, target)
                    trial.rolls = attack.rolls
                    chance = trial.chance() >> 10
                worth = chance * gains[at]
                if late:
                    # If the first roll favours another target, it will turn to that one.
                    for other, gain in enumerate(gains):
                        pair = odds + 2 * targets[other][1]
                        worth = max(worth, table[pair] * gains[at] + table[pair + 1] * gain)
                if standing + worth > best:
                    best = standing + worth
                    move = ship, None if late else target, stay
    return move
