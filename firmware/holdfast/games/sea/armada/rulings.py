"""What a power does to a match, and what its defender must report."""

from micropython import const

from holdfast.games.sea.armada.powers import SONAR, TORPEDO, reach, ready
from holdfast.games.sea.history import ECHO, POWER
from holdfast.rules.battle import MISS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.armada.powers import Armada
    from holdfast.rules.battle import Battle
    from holdfast.rules.fleet import Fleet


def use(match: "Armada", battle: "Battle", order: int, square: int) -> bool:
    if match.winner is not None or order not in ready(match) or square >= match.variant.squares:
        return False
    foe = 1 - battle.turn
    area = reach(match.variant, order, square)
    battle.called = bytes([at for at in area if not battle.waters[foe].is_shot(at)])
    if not battle.called:
        return False
    match.used[battle.turn] |= 1 << (order >> 1)
    match.last_used_in = battle.turns
    if order >> 1 in (SONAR, TORPEDO):
        match.awaited = bytes((order, square))
    else:
        match.history.add(square, POWER + order, foe)
    return True


def take_report(match: "Armada", battle: "Battle", side: int, body: bytes) -> bool:
    order, square = match.awaited
    called = battle.called
    if order >> 1 == SONAR:
        if len(body) != 1 or body[0] > len(called):
            return False
        match.history.add(square, ECHO + body[0], side)
        battle.end_volley()
    else:
        crossed = called.find(body[:1]) if body else len(called)
        if len(body) not in (0, 2) or crossed < 0 or body[1:] == bytes((MISS,)):
            return False
        if not _sweep(battle, side, crossed, body[1] if body else MISS):
            return False
        match.history.add(square, POWER + order, side)
        for at, swept in enumerate(called[: crossed + 1]):
            match.history.add(swept, MISS if at < crossed else body[1], side)
        match.winner = battle.winner
    match.awaited = b""
    return True


def true_report(order: int, battle: "Battle", fleet: "Fleet") -> bytes:
    found = [square for square in battle.called if fleet.index_at(square) >= 0]
    if order >> 1 == SONAR:
        return bytes((len(found),))
    waters = battle.waters[1 - battle.turn]
    return bytes((found[0], waters.true_answer(fleet, found[0]))) if found else b""


def _sweep(battle: "Battle", side: int, crossed: int, answer: int) -> bool:
    """Answer so many of the squares called with a miss, and the next with any other answer."""
    waters = battle.waters[side]
    called = battle.called
    if battle.hull_squares - waters.hits > battle.variant.squares - waters.shots - crossed:
        return False
    battle.called = called[crossed : crossed + 1]
    if answer == MISS:
        battle.end_volley()
    elif not battle.answer(side, answer):
        battle.called = called
        return False
    for square in called[:crossed]:
        waters.record(square, MISS)
    battle.fired[1 - side] += crossed
    return True
