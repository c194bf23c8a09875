"""Battleship Express as a log: sealed lines, attacks, and dice that both sides have a hand in."""

from micropython import const

from holdfast.match.chance import Chance
from holdfast.match.log import BROKEN_SEAL, ILLEGAL_MOVE, RESIGNED, Match
from holdfast.rules.express import Attack, Position
from holdfast.rules.game import DiceGame

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.log import Secrets
    from holdfast.match.terms import Terms
    from holdfast.rules.express import Target

_ATTACK = const(4)  # the ship, 1 to stay put, then the target's seat and ship unless it aims late
_TARGET = const(5)  # seat and ship
_ROLL = const(6)  # the player's press for the next roll, so that both screens show it together
_LINE = const(7)  # a seat, then what it sealed
_PLAY_ON = const(8)  # the other side has resigned, and this one's fleets go on alone

_RECENT_MOST = const(4)  # a whole round
ROLL_ENTRY = b"\6"


def attack_entry(ship: int, target: "Target | None", stay: bool = False) -> bytes:
    return bytes((_ATTACK, ship, stay)) + bytes(target or ())


def target_entry(target: "Target") -> bytes:
    return bytes((_TARGET,)) + bytes(target)


class ExpressMatch(Match):
    entries_per_step = 3

    def __init__(self, id: bytes, terms: "Terms") -> None:
        super().__init__(id, terms)
        assert isinstance(terms.game, DiceGame)
        self.game = terms.game
        self.position = Position()
        for seat, points in enumerate(terms.handicap):
            self.position.add_points(seat, points)
        self.started = False  # the lines are shown and the first seat is drawn
        self.attack: Attack | None = None  # the one under way
        self.attacks = 0  # how many have begun
        self.recent: list[Attack] = []  # for screens that lag behind
        self.turning_point: Attack | None = None  # the last that took the lead
        self._dice: Chance | None = None

    def awaits_seat(self, seat: int) -> bool:
        if not self.started:
            return not self.seals[seat]
        return seat == self.position.turn() and not self._wants_draw()

    def under_way(self) -> bool:
        return self.started

    def over(self) -> bool:
        if self.winner is None and self.started and 0 in self.ends and RESIGNED in self.ends:
            return self.fleets_of(self.ends.index(0)) < 2
        return super().over()

    def winning_side(self) -> int | None:
        side = super().winning_side()
        # A resignation cannot hand the win to a side that was knocked out.
        return None if side is not None and self.started and not self.fleets_of(side) else side

    def fleets_of(self, side: int) -> int:
        """Return how many fleets a side has afloat."""
        count = 0
        for seat in range(len(self.seals)):
            count += self.owns(side, seat) and self.position.has_ships(seat)
        return count

    def _wants_draw(self) -> bool:
        if self.started:
            return self.attack is not None and self._dice is None
        return self.fleets_of(0) + self.fleets_of(1) == len(self.seals)

    def _drawn(self, randomness: bytes) -> None:
        self._dice = Chance(randomness)
        if self.attack:
            self.attack.roll(self._dice.below)
            self._settle(self.attack)
        else:
            self.position.give_turn(self._dice.below(len(self.seals)))
            self.started = True

    def _move(self, side: int, kind: int, body: bytes) -> int:
        attack = self.attack
        if kind == _LINE:
            return self._show_line(side, body)
        if kind == _PLAY_ON and not body and self._must_play_on(side):
            self._play_on(side)
        elif self.winner is not None or not (self.started and self.awaits(side)):
            return ILLEGAL_MOVE
        elif not attack:
            return self._begin(body) if kind == _ATTACK else ILLEGAL_MOVE
        elif not attack.target:
            if kind != _TARGET or not self._aim(attack, body):
                return ILLEGAL_MOVE
            self._settle(attack)
        elif kind != _ROLL or body:
            return ILLEGAL_MOVE
        elif attack.aims_late or not self._dice:
            self._dice = None  # the first roll's draw would have told it the second
        else:
            attack.roll(self._dice.below)
            self._settle(attack)
        return 0

    def _show_line(self, side: int, body: bytes) -> int:
        if self.started or not (body and all(self.seals) and self.owns(side, body[0])):
            return ILLEGAL_MOVE
        line = self._unseal(body[0], body[1:])
        if line is None:
            return BROKEN_SEAL
        if sorted(line) != list(range(len(self.game.tiles))) or self.position.line(body[0]):
            return ILLEGAL_MOVE
        self.position.set_line(body[0], line)
        return 0

    def _begin(self, body: bytes) -> int:
        position = self.position
        if len(body) < 2 or body[0] not in position.line(position.turn()):
            return ILLEGAL_MOVE
        attack = Attack(self.game, body[0])
        if attack.aims_late:
            legal = body[1:] in (b"\0", b"\1")
        else:
            legal = body[1] == 0 and self._aim(attack, body[2:])
        if not legal:
            return ILLEGAL_MOVE
        attack.before = Position(position.packed)
        attack.stays = body[1] == 1
        self.recent = self.recent[1 - _RECENT_MOST :] + [attack]
        if not attack.stays:
            position.lead_with(attack.ship)
        self.attack = attack
        self.attacks += 1
        self._dice = None
        return 0

    def _aim(self, attack: Attack, body: bytes) -> bool:
        for target in self.position.targets(self.game, attack.ship):
            if bytes(target) == body:
                attack.target = target
        return attack.target is not None

    def _settle(self, attack: Attack) -> None:
        if attack.over():
            seat = self.position.turn()
            scores = [self.position.score(each) for each in range(len(self.seals))]
            if attack.sinks() and scores.pop(seat) == max(scores):
                self.turning_point = attack
            self.position.settle(attack)
            self.attack = None
            self.winner = self.position.winner(self.terms.option)

    def _must_play_on(self, side: int) -> bool:
        return self.ends[1 - side] == RESIGNED and not (self.over() or self.alone)

    def _play_on(self, side: int) -> None:
        """Withdraw the other side's fleets. An attack under way is called off."""
        for seat in self.position.afloat():
            if not self.owns(side, seat):
                self.position.set_line(seat, ())
        self.position.give_turn(self.position.turn())
        self.attack = None
        self.alone = True
        self.forget_draw()

    def _owed_move(self, side: int, secrets: "Secrets") -> bytes | None:
        if self._must_play_on(side):
            return bytes((_PLAY_ON,))
        if not self.started and all(self.seals):
            for seat in range(len(self.seals)):
                if self.owns(side, seat) and not self.position.line(seat):
                    return bytes((_LINE, seat)) + self._reveal(seat, secrets)
        return None


def express_match(match: Match) -> ExpressMatch:
    """Return a match as what this family knows it to be."""
    assert isinstance(match, ExpressMatch)
    return match
