"""Where one side's ships lie.

A square is `row * columns + column`. A ship is `origin << 2 | direction`, and its origin is its
topmost square, or its leftmost if it lies across.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from holdfast.rules.games import Variant

# Across, down, down to the right, down to the left.
ROW_STEPS = (0, 1, 1, 1)
COLUMN_STEPS = (1, 0, 1, -1)


def square_name(variant: "Variant", square: int) -> str:
    return chr(65 + square // variant.columns) + str(square % variant.columns + 1)


def hull(variant: "Variant", length: int, ship: int) -> range:
    """Return the squares that a ship covers: none, if it cannot lie like that."""
    origin = ship >> 2
    direction = ship & 3
    columns = variant.columns
    # One square has no direction; allowing several would skew a random fleet's odds.
    if (
        direction >= (variant.directions if length > 1 else 1)
        or origin // columns + ROW_STEPS[direction] * (length - 1) >= variant.rows
        or not 0 <= origin % columns + COLUMN_STEPS[direction] * (length - 1) < columns
    ):
        return range(0)
    stride = ROW_STEPS[direction] * columns + COLUMN_STEPS[direction]
    return range(origin, origin + stride * length, stride)


def clash(variant: "Variant", one: range, other: range) -> bool:
    """Say whether two hulls share a square, or pass through each other in an X."""
    columns = variant.columns
    if other.step > one.step:
        one, other = other, one
    falls_right = one.step == columns + 1
    for square in one:
        if square in other:
            return True
        if falls_right and square != one[-1] and square + 1 in other and square + columns in other:
            return True
    return False


class Fleet:
    """The ships placed so far, in fleet order, at two bytes each."""

    def __init__(self, variant: "Variant", packed: bytes = b"") -> None:
        """Trust `packed`. For a fleet from elsewhere, use `unpack`."""
        self.variant = variant
        self.packed = packed

    @classmethod
    def unpack(cls, variant: "Variant", packed: bytes) -> "Fleet | None":
        """Return the fleet, unless it is incomplete or breaks a placement rule."""
        fleet = cls(variant)
        if len(packed) != 2 * len(variant.fleet):
            return None
        for at in range(0, len(packed), 2):
            if not fleet.add(packed[at] << 8 | packed[at + 1]):
                return None
        return fleet

    def __len__(self) -> int:
        return len(self.packed) >> 1

    def complete(self) -> bool:
        return len(self) == len(self.variant.fleet)

    def ship(self, index: int) -> int:
        return self.packed[2 * index] << 8 | self.packed[2 * index + 1]

    def hull(self, index: int) -> range:
        return hull(self.variant, self.variant.fleet[index][1], self.ship(index))

    def fits(self, ship: int) -> bool:
        """Say whether the next ship may lie there."""
        squares = hull(self.variant, self.variant.fleet[len(self)][1], ship)
        for index in range(len(self)):
            if clash(self.variant, squares, self.hull(index)):
                return False
        return bool(squares)

    def add(self, ship: int) -> bool:
        fits = self.fits(ship)
        if fits:
            self.packed += ship.to_bytes(2, "big")
        return fits

    def take_back(self) -> int:
        ship = self.ship(len(self) - 1)
        self.packed = self.packed[:-2]
        return ship

    def shuffle(self, below: "Callable[[int], int]") -> "Iterator[None]":
        """Become a uniformly random fleet, a ship per step. `below(n)` picks from 0 to n - 1."""
        variant = self.variant
        self.packed = b""
        while not self.complete():
            ship = below(variant.squares) << 2 | below(variant.directions)
            if hull(variant, variant.fleet[len(self)][1], ship):
                # Drawing only the last ship again would favour some fleets.
                if not self.add(ship):
                    self.packed = b""
                yield
