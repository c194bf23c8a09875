"""Armada as a log: a Sea Battle's entries, the powers, and the answers to a torpedo and a sonar."""

from micropython import const

from holdfast.games.sea.match import SeaMatch
from holdfast.match.log import ILLEGAL_MOVE
from holdfast.memory import Part
from holdfast.rules.fleet import Fleet

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.log import Secrets
    from holdfast.match.terms import Terms

_POWER = const(6)  # an order, and the square that it is aimed at
_REPORT = const(7)  # a sonar's count; or a torpedo's square and its answer, or nothing

_RULINGS = ("holdfast.games.sea.armada.rulings", "holdfast.games.sea.armada.powers")


def power_entry(order: int, square: int) -> bytes:
    return bytes((_POWER, order, square))


class ArmadaMatch(SeaMatch):
    entries_per_step = 12

    def __init__(self, id: bytes, terms: "Terms") -> None:
        super().__init__(id, terms)
        self.used = [0, 0]  # a bit for each power
        self.last_used_in = -1  # which turn
        self.awaited = b""  # the entry that a report is to answer

    def _move(self, side: int, kind: int, body: bytes) -> int:
        battle = self.battle
        if not (battle and (self.awaited or kind == _POWER)):
            return super()._move(side, kind, body)
        with Part(*_RULINGS):
            from holdfast.games.sea.armada.rulings import take_report, use

            if self.awaited:
                legal = (
                    kind == _REPORT
                    and side != battle.turn
                    and take_report(self, battle, side, body)
                )
            else:
                legal = side == battle.turn and len(body) == 2 and use(self, battle, *body)
        return 0 if legal else ILLEGAL_MOVE

    def _owed_move(self, side: int, secrets: "Secrets") -> bytes | None:
        battle = self.battle
        if not (self.awaited and battle and battle.turn != side):
            return super()._owed_move(side, secrets)
        with Part(*_RULINGS):
            from holdfast.games.sea.armada.rulings import true_report

            fleet = Fleet(self.variant, secrets.hidden[side])
            return bytes((_REPORT,)) + true_report(self.awaited[0], battle, fleet)
