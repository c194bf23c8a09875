"""A random legal move in any game, on CPython or MicroPython. `below(n)` picks from 0 to n - 1."""

from holdfast.games.express.match import ROLL_ENTRY, ExpressMatch, attack_entry, target_entry
from holdfast.games.sea.armada.match import ArmadaMatch, power_entry
from holdfast.games.sea.armada.powers import ready
from holdfast.games.sea.match import SeaMatch, shot_entry
from holdfast.rules.game import AIMS_LATE
from holdfast.rules.placement import Placement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from holdfast.play.session import Session
    from holdfast.rules.battle import Battle
    from holdfast.rules.game import Variant

    Below = Callable[[int], int]
    Item = TypeVar("Item")


def play(session: "Session", below: "Below") -> None:
    """Make a move for whoever holds the unit, if the match awaits one."""
    match, side = session.match, session.seats.side
    if session.over() or not match.awaits(side):
        return
    if isinstance(match, SeaMatch):
        if isinstance(match, ArmadaMatch) and _uses_a_power(session, match, below):
            return
        if match.battle:
            assert session.move(shot_entry(*shots(match.battle, below))), "a legal shot was refused"
        else:
            session.hide(side, fleet(match.variant, below).packed)
    elif isinstance(match, ExpressMatch):
        if match.started:
            assert session.move(express_entry(match, below)), "a legal move was refused"
        else:
            for seat in match.terms.people_of(side):
                if not match.seals[seat]:
                    ships = list(range(len(match.game.tiles)))
                    line = [ships.pop(below(len(ships))) for _ in match.game.tiles]
                    session.hide(seat, bytes(line))
    else:
        raise NotImplementedError(f"teach {__file__} to play {match.terms.game.name}")


def _uses_a_power(session: "Session", match: ArmadaMatch, below: "Below") -> bool:
    """One that is aimed where all has been shot is refused."""
    if not ready(match) or below(4):
        return False
    return session.move(power_entry(_pick(ready(match), below), below(match.variant.squares)))


def fleet(variant: "Variant", below: "Below") -> Placement:
    placement = Placement(variant)
    for _ in placement.shuffle(below):
        pass
    return placement


def shots(battle: "Battle", below: "Below") -> list[int]:
    """Return as many squares as the side to shoot must call."""
    waters = battle.waters[1 - battle.turn]
    squares: list[int] = []
    while len(squares) < battle.shots_due():
        square = below(battle.variant.squares)
        if not waters.is_shot(square) and square not in squares:
            squares.append(square)
    return squares


def express_entry(match: ExpressMatch, below: "Below") -> bytes:
    attack, position = match.attack, match.position
    if attack and attack.target:
        return ROLL_ENTRY
    ship = attack.ship if attack else _pick(position.line(position.turn()), below)
    target = _pick(position.targets(match.game, ship), below)
    if attack:
        return target_entry(target)
    if match.game.tiles[ship].powers & AIMS_LATE:
        return attack_entry(ship, None, below(2) == 1)
    return attack_entry(ship, target)


def _pick(items: "Sequence[Item]", below: "Below") -> "Item":
    return items[below(len(items))]
