"""Battleship Express: the lines, the scores, and one attack with its dice.

A ship is its row in the table of tiles. A die's face is a ship, or BURST.
"""

from collections import namedtuple

from micropython import const

from holdfast.rules.game import AIMS_LATE, REACHES_ALL

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import NamedTuple

    from holdfast.rules.game import DiceGame

    class Target(NamedTuple):
        seat: int
        ship: int

else:
    Target = namedtuple("Target", ("seat", "ship"))

BURST = const(5)
CERTAIN = const(1 << 18)  # a chance of one, in a scale that keeps the sums below 2**30

_FACES = const(6)
_SCORES_AT = const(8)
_TURN_AT = const(10)


class Position:
    """Four lines of five 3-bit fields, four 4-bit scores and the seat to move, in 11 bytes."""

    def __init__(self, packed: bytes | bytearray = bytes(11)) -> None:
        self.packed = bytearray(packed)

    def line(self, seat: int) -> list[int]:
        """Return a seat's ships, front first."""
        fields = self.packed[2 * seat] | self.packed[2 * seat + 1] << 8
        ships = []
        while fields:
            ships.append((fields & 7) - 1)
            fields >>= 3
        return ships

    def set_line(self, seat: int, ships: "Sequence[int]") -> None:
        fields = 0
        for ship in reversed(ships):
            fields = fields << 3 | ship + 1
        self.packed[2 * seat] = fields & 255
        self.packed[2 * seat + 1] = fields >> 8

    def score(self, seat: int) -> int:
        return self.packed[_SCORES_AT + (seat >> 1)] >> 4 * (seat & 1) & 15

    def add_points(self, seat: int, points: int) -> None:
        self.packed[_SCORES_AT + (seat >> 1)] += points << 4 * (seat & 1)

    def turn(self) -> int:
        return self.packed[_TURN_AT]

    def has_ships(self, seat: int) -> bool:
        return self.packed[2 * seat] != 0

    def afloat(self) -> list[int]:
        """Return the seats that still have ships."""
        return [seat for seat in range(4) if self.packed[2 * seat]]

    def give_turn(self, seat: int) -> None:
        """Give the turn to a seat, or to the next one that has ships."""
        afloat = self.afloat()
        self.packed[_TURN_AT] = ([later for later in afloat if later >= seat] + afloat)[0]

    def lead_with(self, ship: int) -> None:
        """Bring a ship of the seat to move to the front."""
        line = self.line(self.turn())
        line.remove(ship)
        self.set_line(self.turn(), [ship] + line)

    def targets(self, game: "DiceGame", attacker: int) -> list[Target]:
        """Return everything that an attacker can reach."""
        reach = 5 if game.tiles[attacker].powers & REACHES_ALL else 2
        rivals = [seat for seat in self.afloat() if seat != self.turn()]
        return [Target(seat, ship) for seat in rivals for ship in self.line(seat)[:reach]]

    def settle(self, attack: "Attack") -> None:
        """Score an attack that is over, and pass the turn."""
        turn = self.turn()
        if attack.target and attack.sinks():
            seat, ship = attack.target
            self.set_line(seat, [other for other in self.line(seat) if other != ship])
            self.add_points(turn, 1)
        self.give_turn(turn + 1)

    def winner(self, goal: int) -> int | None:
        for seat in range(4):
            if self.score(seat) >= goal:
                return seat
        afloat = self.afloat()
        return afloat[0] if len(afloat) == 1 else None


class Attack:
    """An attacker, its target once named, and every roll so far."""

    # Set by the match: the position that it began from, and whether the attacker kept its place.
    before: Position
    stays = False

    def __init__(self, game: "DiceGame", ship: int, target: "Target | None" = None) -> None:
        self.ship = ship
        self.target = target
        self.dice, self.most_rolls, self._burst, _, powers = game.tiles[ship]
        self.aims_late = powers & AIMS_LATE
        self.rolls: list[bytes] = []  # all the dice after each roll, those set aside included
        self._tiles = game.tiles

    def defense(self) -> int:
        return self._tiles[self.target.ship].defense if self.target else 0

    def worth(self, face: int) -> int:
        """Return the hits that a face scores: none, while there is no target."""
        if not self.target:
            return 0
        return self._burst if face == BURST else int(face == self.target.ship)

    def hits(self) -> int:
        hits = 0
        for face in self.rolls[-1] if self.rolls else b"":  # a plain loop allocates nothing
            hits += self.worth(face)
        return hits

    def sinks(self) -> bool:
        return self.target is not None and self.hits() >= self.defense()

    def loose_dice(self) -> int:
        loose = self.dice
        for face in self.rolls[-1] if self.rolls else b"":
            loose -= self.worth(face) > 0
        return loose

    def over(self) -> bool:
        if not self.target:
            return False
        return self.sinks() or len(self.rolls) == self.most_rolls or not self.loose_dice()

    def roll(self, below: "Callable[[int], int]") -> None:
        """Roll the dice that have not scored. `below(n)` picks from 0 to n - 1."""
        last = self.rolls[-1] if self.rolls else b"\xff" * self.dice
        self.rolls.append(bytes([face if self.worth(face) else below(_FACES) for face in last]))

    def chance(self, certain: int = CERTAIN) -> int:
        """Return the chance to sink from here, out of `certain`.

        It is exact if `certain` is 6 ** (dice * rolls), and otherwise a few parts low.
        """
        needed = self.defense() - self.hits()
        return self.spread(needed, certain)[needed] if needed > 0 else certain

    def spread(self, needed: int, certain: int = CERTAIN) -> list[int]:
        """Return the chance of each number of further hits, and last that of `needed` or more."""
        # Stopping early changes no outcome, so each die can be followed to its end alone.
        rolls = self.most_rolls - len(self.rolls)
        scoring = (1, self._burst) if self._burst else (1,)
        ways: int = _FACES**rolls
        blank: int = (_FACES - len(scoring)) ** rolls
        each = (ways - blank) // len(scoring)
        by_hits = [certain] + [0] * needed
        for _ in range(self.loose_dice()):
            after = [chance * blank for chance in by_hits]
            for hits, chance in enumerate(by_hits):
                for worth in scoring:
                    after[min(hits + worth, needed)] += chance * each
            by_hits = [chance // ways for chance in after]
        return by_hits
