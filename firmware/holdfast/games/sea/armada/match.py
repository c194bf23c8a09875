"""Armada as a log: a Sea Battle's entries, the powers, and the answers to a torpedo and a sonar."""

from micropython import const

from holdfast.games.sea.armada.powers import ORDERS, SONAR, TORPEDO, reach
from holdfast.games.sea.history import ECHO, POWER
from holdfast.games.sea.match import SeaMatch
from holdfast.match.log import ILLEGAL_MOVE
from holdfast.rules.battle import MISS
from holdfast.rules.fleet import Fleet

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.log import Secrets
    from holdfast.match.terms import Terms
    from holdfast.rules.battle import Battle

_POWER = const(6)  # an order, and the square that it is aimed at
_REPORT = const(7)  # a sonar's count; or a torpedo's square and its answer, or nothing


def power_entry(order: int, square: int) -> bytes:
    return bytes((_POWER, order, square))


class ArmadaMatch(SeaMatch):
    entries_per_step = 12

    def __init__(self, id: bytes, terms: "Terms") -> None:
        super().__init__(id, terms)
        self.used = [0, 0]  # a bit for each power
        self._last_used_in = -1  # which turn
        self._awaited = b""  # the entry that a report is to answer

    def ready(self) -> list[int]:
        """Return the orders that the side to shoot may give."""
        battle = self.battle
        if not battle or battle.called or battle.head_start or battle.turns == self._last_used_in:
            return []
        side = battle.turn
        return [
            order
            for order in ORDERS
            if not (self.used[side] >> (order >> 1) & 1 or battle.waters[side].is_sunk(order >> 1))
        ]

    def _move(self, side: int, kind: int, body: bytes) -> int:
        battle = self.battle
        if self._awaited:
            assert battle
            legal = kind == _REPORT and side != battle.turn and self._report(battle, side, body)
        elif battle and kind == _POWER:
            legal = side == battle.turn and len(body) == 2 and self._use(battle, *body)
        else:
            return super()._move(side, kind, body)
        return 0 if legal else ILLEGAL_MOVE

    def _use(self, battle: "Battle", order: int, square: int) -> bool:
        if self.winner is not None or order not in self.ready() or square >= self.variant.squares:
            return False
        foe = 1 - battle.turn
        area = reach(self.variant, order, square)
        battle.called = bytes([at for at in area if not battle.waters[foe].is_shot(at)])
        if not battle.called:
            return False
        self.used[battle.turn] |= 1 << (order >> 1)
        self._last_used_in = battle.turns
        if order >> 1 in (SONAR, TORPEDO):
            self._awaited = bytes((order, square))
        else:
            self.history.add(square, POWER + order, foe)
        return True

    def _report(self, battle: "Battle", side: int, body: bytes) -> bool:
        order, square = self._awaited
        called = battle.called
        if order >> 1 == SONAR:
            if len(body) != 1 or body[0] > len(called):
                return False
            self.history.add(square, ECHO + body[0], side)
            battle.end_volley()
        else:
            crossed = called.find(body[:1]) if body else len(called)
            if len(body) not in (0, 2) or crossed < 0 or body[1:] == bytes((MISS,)):
                return False
            if not _sweep(battle, side, crossed, body[1] if body else MISS):
                return False
            self.history.add(square, POWER + order, side)
            for at, swept in enumerate(called[: crossed + 1]):
                self.history.add(swept, MISS if at < crossed else body[1], side)
            self.winner = battle.winner
        self._awaited = b""
        return True

    def _owed_move(self, side: int, secrets: "Secrets") -> bytes | None:
        battle = self.battle
        if not (self._awaited and battle and battle.turn != side):
            return super()._owed_move(side, secrets)
        fleet = Fleet(self.variant, secrets.hidden[side])
        found = [square for square in battle.called if fleet.index_at(square) >= 0]
        if self._awaited[0] >> 1 == SONAR:
            return bytes((_REPORT, len(found)))
        if not found:
            return bytes((_REPORT,))
        return bytes((_REPORT, found[0], battle.waters[side].true_answer(fleet, found[0])))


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
