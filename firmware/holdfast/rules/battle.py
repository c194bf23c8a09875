"""What both players know of a Sea Battle: the shots, the answers and whose turn it is."""

from micropython import const

from holdfast.rules.fleet import COLUMN_STEPS, ROW_STEPS, hull

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.fleet import Fleet
    from holdfast.rules.games import Variant

# An answer is MISS, HIT, or SUNK plus the ship's index in the fleet.
MISS = const(0)
HIT = const(1)
SUNK = const(2)


class Waters:
    """The shots that one side has taken, as bits: squares shot, squares hit, ships sunk."""

    def __init__(self, variant: "Variant") -> None:
        self.variant = variant
        self.packed = bytearray((2 * variant.squares + len(variant.fleet) + 7) >> 3)

    def _bit(self, number: int) -> int:
        return self.packed[number >> 3] >> (number & 7) & 1

    def _set(self, number: int) -> None:
        self.packed[number >> 3] |= 1 << (number & 7)

    def _count(self, first: int, count: int) -> int:
        return sum(map(self._bit, range(first, first + count)))

    def is_shot(self, square: int) -> int:
        return self._bit(square)

    def is_hit(self, square: int) -> int:
        return self._bit(self.variant.squares + square)

    def is_sunk(self, index: int) -> int:
        return self._bit(2 * self.variant.squares + index)

    def shots(self) -> int:
        return self._count(0, self.variant.squares)

    def hits(self) -> int:
        return self._count(self.variant.squares, self.variant.squares)

    def afloat(self) -> int:
        ships = len(self.variant.fleet)
        return ships - self._count(2 * self.variant.squares, ships)

    def record(self, square: int, answer: int) -> None:
        self._set(square)
        if answer != MISS:
            self._set(self.variant.squares + square)
        if answer >= SUNK:
            self._set(2 * self.variant.squares + answer - SUNK)

    def true_answer(self, fleet: "Fleet", square: int) -> int:
        for index in range(len(fleet)):
            squares = fleet.hull(index)
            if square in squares:
                return SUNK + index if self._finishes(squares, square) else HIT
        return MISS

    def could_sink(self, index: int, square: int) -> bool:
        """Say whether a shot at `square` would complete a line of hits as long as that ship."""
        variant = self.variant
        length = variant.fleet[index][1]
        for direction in range(variant.directions):
            stride = ROW_STEPS[direction] * variant.columns + COLUMN_STEPS[direction]
            for origin in range(square, max(square - stride * length, -1), -stride):
                squares = hull(variant, length, origin << 2 | direction)
                if squares and self._finishes(squares, square):
                    return True
        return False

    def _finishes(self, squares: range, square: int) -> bool:
        return sum(map(self.is_hit, squares)) == len(squares) - 1 and not self.is_hit(square)


class Battle:
    """Two sides, 0 and 1, shooting at each other. `waters[side]` holds that side's fleet."""

    def __init__(self, variant: "Variant", first: int) -> None:
        self.variant = variant
        self.waters = (Waters(variant), Waters(variant))
        self.turn = first
        self.called: int | None = None  # the square that awaits its answer
        self.winner: int | None = None
        # Running totals for each side's waters, since counting bits on every answer is slow.
        self._unshot = [variant.squares] * 2
        self._unhit = [sum(ship[1] for ship in variant.fleet)] * 2
        self._open_hits = [0, 0]  # hits that no sunk ship accounts for

    def shoot(self, side: int, square: int) -> bool:
        """Call a shot, if it is legal."""
        if (
            side != self.turn
            or self.called is not None
            or self.winner is not None
            or not 0 <= square < self.variant.squares
            or self.waters[1 - side].is_shot(square)
        ):
            return False
        self.called = square
        return True

    def answer(self, side: int, answer: int) -> bool:
        """Answer the shot called, unless the answer is out of turn or plainly impossible."""
        square = self.called
        fleet = self.variant.fleet
        if side == self.turn or square is None or not 0 <= answer < SUNK + len(fleet):
            return False
        waters = self.waters[side]
        unhit = self._unhit[side] - (answer != MISS)
        open_hits = self._open_hits[side] + (answer != MISS)
        afloat = waters.afloat()
        if answer >= SUNK:
            if waters.is_sunk(answer - SUNK) or not waters.could_sink(answer - SUNK, square):
                return False
            open_hits -= fleet[answer - SUNK][1]
            afloat -= 1
        # Each ship afloat has a square unhit, and every such square is still unshot.
        if open_hits < 0 or not afloat <= unhit < self._unshot[side]:
            return False
        waters.record(square, answer)
        self._unshot[side] -= 1
        self._unhit[side] = unhit
        self._open_hits[side] = open_hits
        self.called = None
        if not afloat:
            self.winner = self.turn
        elif answer == MISS or not self.variant.hit_shoots_again:
            self.turn = side
        return True
