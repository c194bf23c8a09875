"""What both players know of a Sea Battle: the shots, the answers and whose turn it is."""

from micropython import const

from holdfast.rules.fleet import hull, strides_of, surroundings
from holdfast.rules.game import EXTRA_SHOT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.rules.fleet import Fleet
    from holdfast.rules.game import Variant

# An answer is MISS, HIT, or SUNK plus the ship's index in the fleet.
MISS = const(0)
HIT = const(1)
SUNK = const(2)


class Waters:
    """The shots that one side has taken, as bits: squares shot, squares hit, ships sunk."""

    def __init__(self, variant: "Variant") -> None:
        self.variant = variant
        self.packed = bytearray((2 * variant.squares + len(variant.fleet) + 7) >> 3)
        # Running totals, since counting bits is slow.
        self.shots = self.hits = 0
        self.afloat = len(variant.fleet)

    def _bit(self, number: int) -> int:
        return self.packed[number >> 3] >> (number & 7) & 1

    def _set(self, number: int) -> None:
        self.packed[number >> 3] |= 1 << (number & 7)

    def is_shot(self, square: int) -> int:
        return self._bit(square)

    def is_hit(self, square: int) -> int:
        return self._bit(self.variant.squares + square)

    def is_sunk(self, index: int) -> int:
        return self._bit(2 * self.variant.squares + index)

    def record(self, square: int, answer: int) -> None:
        self.shots += 1
        self._set(square)
        if answer != MISS:
            self.hits += 1
            self._set(self.variant.squares + square)
        if answer >= SUNK:
            self.afloat -= 1
            self._set(2 * self.variant.squares + answer - SUNK)

    def true_answer(self, fleet: "Fleet", square: int) -> int:
        index = fleet.index_at(square)
        if index < 0:
            return MISS
        return SUNK + index if self._finishes(fleet.hull(index), square) else HIT

    def wreck(self, index: int, square: int, called: bytes = b"") -> list[int] | None:
        """Return the water that sinking that ship at `square` would reveal, or None if it cannot.

        It can if the shot completes a line of hits of its length, which if ships are spaced must
        touch no other hit. Squares that are `called` get their own answers.
        """
        variant = self.variant
        length = variant.fleet[index].length
        for direction in range(variant.directions):
            stride = strides_of(variant)[direction]
            for origin in range(square, max(square - stride * length, -1), -stride):
                squares = hull(variant, length, origin << 2 | direction)
                if squares and self._finishes(squares, square):
                    around = set(surroundings(variant, squares) if variant.spaced else ()) - set(
                        squares
                    )
                    if not any(map(self.is_hit, around)):
                        return [
                            near for near in sorted(around - set(called)) if not self.is_shot(near)
                        ]
        return None

    def _finishes(self, squares: range, square: int) -> bool:
        return sum(map(self.is_hit, squares)) == len(squares) - 1 and not self.is_hit(square)


class Battle:
    """Two sides, 0 and 1, shooting at each other. `waters[side]` holds that side's fleet."""

    def __init__(
        self, variant: "Variant", first: int, switched: int = 0, handicap: bytes = b"\0\0"
    ) -> None:
        self.variant = variant
        self.waters = (Waters(variant), Waters(variant))
        self.first = first  # by the coin
        self.called = b""  # the squares that await their answers, the next one first
        self.revealed: Sequence[int] = ()  # the water that the last answer showed around a wreck
        self.fired = [0, 0]  # answered shots, by the side that called them
        self.turns = 0  # that have begun
        self.winner: int | None = None
        self.hull_squares = sum(ship.length for ship in variant.fleet)
        self.head_start = 5 * (max(handicap) % EXTRA_SHOT)  # the shots that are left of it
        self._handicap = handicap
        self._hit_shoots_again = variant.hit_shoots_again or switched
        self._open_hits = [0, 0]  # hits that no sunk ship accounts for
        self._has_hit = False  # with any of the squares that were called together
        self._begin_turn(int(handicap[1] > 0) if self.head_start else first)

    def _begin_turn(self, side: int) -> None:
        self.turn = side
        self.turns += 1
        self.spare = self._handicap[side] == EXTRA_SHOT  # this turn has a shot to spare

    def end_volley(self) -> None:
        """Decide who shoots next, now that what was called has been answered."""
        hit, self._has_hit = self._has_hit, False
        self.called = b""
        if self.head_start:
            self.head_start -= 1
            if not self.head_start:
                self._begin_turn(self.first)
        elif self.spare and not (hit or self.variant.salvo):
            self.spare = False
        elif not (hit and self._hit_shoots_again):
            self._begin_turn(1 - self.turn)

    def shots_due(self) -> int:
        """Return how many squares the side to shoot calls at once."""
        if self.head_start or not self.variant.salvo:
            return 1
        unshot = self.variant.squares - self.waters[1 - self.turn].shots
        return min(self.waters[self.turn].afloat + self.spare, unshot)

    def shoot(self, side: int, *squares: int) -> bool:
        """Call the shots that are due, if they are legal."""
        if side != self.turn or self.called or self.winner is not None:
            return False
        for square in squares:
            if not 0 <= square < self.variant.squares or self.waters[1 - side].is_shot(square):
                return False
            if squares.count(square) > 1:
                return False
        if len(squares) != self.shots_due():
            return False
        self.called = bytes(squares)
        return True

    def answer(self, side: int, answer: int) -> bool:
        """Answer the next shot called, unless the answer is out of turn or plainly impossible."""
        fleet = self.variant.fleet
        if side == self.turn or not self.called or not 0 <= answer < SUNK + len(fleet):
            return False
        square = self.called[0]
        waters = self.waters[side]
        unhit = self.hull_squares - waters.hits - (answer != MISS)
        open_hits = self._open_hits[side] + (answer != MISS)
        afloat = waters.afloat
        revealed: Sequence[int] | None = ()
        if answer >= SUNK:
            index = answer - SUNK
            revealed = None if waters.is_sunk(index) else waters.wreck(index, square, self.called)
            open_hits -= fleet[index].length
            afloat -= 1
        if revealed is None:
            return False
        unshot = self.variant.squares - waters.shots - 1 - len(revealed)
        # Each ship afloat has a square unhit, and every such square is still unshot.
        if open_hits < 0 or not afloat <= unhit <= unshot:
            return False
        waters.record(square, answer)
        for near in revealed:
            waters.record(near, MISS)
        self.revealed = revealed
        self.fired[self.turn] += 1
        self._open_hits[side] = open_hits
        self._has_hit |= answer != MISS
        self.called = self.called[1:] if afloat else b""
        if not afloat:
            self.winner = self.turn
        elif not self.called:
            self.end_volley()
        return True
