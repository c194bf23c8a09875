"""Sea Battle as a log: shots, answers and the revealed fleets. Seats are sides."""

from micropython import const

from holdfast.games.sea.history import WATER, History
from holdfast.match.log import ILLEGAL_MOVE, Match
from holdfast.memory import Part
from holdfast.rules.battle import Battle
from holdfast.rules.fleet import Fleet
from holdfast.rules.game import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.log import Secrets
    from holdfast.match.terms import Terms
    from holdfast.typedefs import Steps

_SHOT = const(4)  # the squares called
_ANSWER = const(5)  # to one of them

# Verdicts. One from 0 up is the square whose answer was false.
UNVERIFIED = const(-1)
VERIFIED = const(-2)
FLEET_CHANGED = const(-3)
FLEET_ILLEGAL = const(-4)


def shot_entry(*squares: int) -> bytes:
    return bytes((_SHOT,) + squares)


class SeaMatch(Match):
    def __init__(self, id: bytes, terms: "Terms") -> None:
        super().__init__(id, terms)
        assert isinstance(terms.game, Variant)
        self.variant = terms.game
        if self.variant.spaced:  # a wreck takes long to check
            self.entries_per_step = 6
        self.battle: Battle | None = None  # from the coin toss on
        self.history = History()
        self._reveals = [b"", b""]
        self.fleets: list[Fleet | None] = [None, None]  # once audited
        self.verdicts = [UNVERIFIED, UNVERIFIED]

    def awaits_seat(self, seat: int) -> bool:
        battle = self.battle
        return battle.turn == seat and not battle.called if battle else not self.seals[seat]

    def under_way(self) -> bool:
        return self.battle is not None

    def shots_of(self, side: int) -> int:
        return self.battle.fired[side] if self.battle else 0

    def _wants_draw(self) -> bool:
        return self.battle is None and all(self.seals)

    def _drawn(self, randomness: bytes) -> None:
        self.battle = Battle(
            self.variant, randomness[0] & 1, self.terms.option, self.terms.handicap
        )

    def _move(self, side: int, kind: int, body: bytes) -> int:
        battle = self.battle
        if battle is None:
            return ILLEGAL_MOVE
        called = battle.called
        if kind == _ANSWER and len(body) == 1 and battle.answer(side, body[0]):
            self.history.add(called[0], body[0], side)
            for square in battle.revealed:
                self.history.add(square, WATER, side)
            self.winner = battle.winner
            return 0
        return 0 if kind == _SHOT and battle.shoot(side, *body) else ILLEGAL_MOVE

    def _owed_move(self, side: int, secrets: "Secrets") -> bytes | None:
        battle = self.battle
        if battle is None or not battle.called or battle.turn == side:
            return None
        fleet = Fleet(self.variant, secrets.hidden[side])
        return bytes((_ANSWER, battle.waters[side].true_answer(fleet, battle.called[0])))

    def end_entry(self, side: int, reason: int, secrets: "Secrets") -> bytes:
        entry = super().end_entry(side, reason, secrets)
        return entry + self._reveal(side, secrets) if self.seals[side] else entry

    def _ended(self, side: int, reveal: bytes) -> None:
        self._reveals[side] = reveal

    def cheated(self, side: int) -> bool:
        return self.verdicts[side] not in (UNVERIFIED, VERIFIED)

    def audit(self, side: int) -> "Steps[None]":
        """Give a verdict on a side, if it has revealed its fleet."""
        if not self._reveals[side] or self.verdicts[side] != UNVERIFIED:
            return
        with Part(
            "holdfast.games.sea.audit",
            "holdfast.games.sea.armada.powers",
            "holdfast.rules.placement",
        ):
            from holdfast.games.sea.audit import first_lie, lawful_fleet

            packed = self._unseal(side, self._reveals[side])
            yield
            fleet = self.fleets[side] = lawful_fleet(self.variant, packed or b"")
            if fleet:
                lie = yield from first_lie(fleet, self.history, side)
                self.verdicts[side] = VERIFIED if lie is None else lie
            else:
                self.verdicts[side] = FLEET_CHANGED if packed is None else FLEET_ILLEGAL


def sea_match(match: Match) -> SeaMatch:
    """Return a match as what this family knows it to be."""
    assert isinstance(match, SeaMatch)
    return match
