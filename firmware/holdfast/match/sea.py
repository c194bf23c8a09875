"""Sea Battle as a log: shots, answers, and the audit of a revealed fleet. Seats are sides."""

from micropython import const

from holdfast.match.log import ILLEGAL_MOVE, Match
from holdfast.rules.battle import Battle, Waters
from holdfast.rules.fleet import Fleet

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from holdfast.match.log import Secrets
    from holdfast.match.terms import Terms
    from holdfast.rules.games import Variant

_SHOT = const(4)
_ANSWER = const(5)

# What the audit found. A verdict from 0 up is the square whose answer was false.
UNVERIFIED = const(-1)
VERIFIED = const(-2)
FLEET_CHANGED = const(-3)
FLEET_ILLEGAL = const(-4)


def shot_entry(square: int) -> bytes:
    return bytes((_SHOT, square))


class SeaMatch(Match):
    def __init__(self, id: bytes, terms: "Terms") -> None:
        super().__init__(id, terms)
        self.variant: Variant = terms.game  # type: ignore[assignment]
        self.battle: Battle | None = None  # from the coin toss on
        # Two bytes for each answered shot: the square, then `answer << 1 | defender`.
        self.history = bytearray()
        self.reveals = [b"", b""]
        self.fleets: list[Fleet | None] = [None, None]  # once audited
        self.verdicts = [UNVERIFIED, UNVERIFIED]

    def awaits(self, side: int) -> bool:
        """Say whether the game is waiting for a player on that side."""
        battle = self.battle
        return battle.turn == side and battle.called is None if battle else not self.seals[side]

    def _wants_draw(self) -> bool:
        return self.battle is None and all(self.seals)

    def _drawn(self, randomness: bytes) -> None:
        self.battle = Battle(self.variant, randomness[0] & 1)

    def _move(self, side: int, kind: int, body: bytes) -> int:
        battle = self.battle
        if battle is None or len(body) != 1:
            return ILLEGAL_MOVE
        if kind == _SHOT and battle.shoot(side, body[0]):
            return 0
        square = battle.called
        if kind == _ANSWER and square is not None and battle.answer(side, body[0]):
            self.history.extend(bytes((square, body[0] << 1 | side)))
            self.winner = battle.winner
            return 0
        return ILLEGAL_MOVE

    def _owed_move(self, side: int, secrets: "Secrets") -> bytes | None:
        battle = self.battle
        if battle is None or battle.called is None or battle.turn == side:
            return None
        fleet = Fleet(self.variant, secrets.hidden[side])
        return bytes((_ANSWER, battle.waters[side].true_answer(fleet, battle.called)))

    def end_entry(self, side: int, reason: int, secrets: "Secrets") -> bytes:
        entry = super().end_entry(side, reason, secrets)
        return entry + self._reveal(side, secrets) if self.seals[side] else entry

    def _ended(self, side: int, reveal: bytes) -> None:
        self.reveals[side] = reveal

    def audit(self, side: int) -> "Iterator[None]":
        """Check a side's reveal against its seal, the rules and its answers, a few per step."""
        if not self.reveals[side]:
            return
        packed = self._unseal(side, self.reveals[side])
        fleet = None if packed is None else Fleet.unpack(self.variant, packed)
        if fleet is None:
            self.verdicts[side] = FLEET_CHANGED if packed is None else FLEET_ILLEGAL
            return
        self.fleets[side] = fleet
        waters = Waters(self.variant)
        history = self.history
        for at in range(0, len(history), 2):
            if history[at + 1] & 1 == side:
                square = history[at]
                answer = waters.true_answer(fleet, square)
                if answer != history[at + 1] >> 1:
                    self.verdicts[side] = square
                    return
                waters.record(square, answer)
            if at & 31 == 0:
                yield
        self.verdicts[side] = VERIFIED


MATCH = SeaMatch
