"""Where one side's ships lie.

A square is `row * columns + column`. A ship is `origin << 2 | direction`, and its origin is its
topmost square, or its leftmost if it lies across.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from holdfast.rules.game import Variant

# Across, down, down to the right, down to the left.
ROW_STEPS = (0, 1, 1, 1)
COLUMN_STEPS = (1, 0, 1, -1)


def square_name(variant: "Variant", square: int) -> str:
    return "%c%d" % (65 + square // variant.columns, square % variant.columns + 1)


def strides_of(variant: "Variant") -> tuple[int, int, int, int]:
    """Return the step from square to square in each direction."""
    return 1, variant.columns, variant.columns + 1, variant.columns - 1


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
    stride = strides_of(variant)[direction]
    return range(origin, origin + stride * length, stride)


def surroundings(variant: "Variant", squares: range) -> "Iterator[int]":
    """Yield the squares under and around a hull, corners included, some more than once."""
    columns = variant.columns
    for square in squares:
        column = square % columns
        for middle in range(square - columns * (square >= columns), square + columns + 1, columns):
            if middle < variant.squares:
                yield from range(middle - (column > 0), middle + 1 + (column < columns - 1))


class Fleet:
    """Ships in fleet order, at two bytes each. To make or check one, see `placement`."""

    def __init__(self, variant: "Variant", packed: bytes = b"") -> None:
        self.variant = variant
        self.packed = packed

    def __len__(self) -> int:
        return len(self.packed) >> 1

    def ship(self, index: int) -> int:
        return self.packed[2 * index] << 8 | self.packed[2 * index + 1]

    def index_at(self, square: int) -> int:
        """Return which ship covers a square, or -1."""
        packed = self.packed
        strides = strides_of(self.variant)
        at = 0
        for _, length in self.variant.fleet:
            offset = square - (packed[at] << 6 | packed[at + 1] >> 2)
            stride = strides[packed[at + 1] & 3]
            if 0 <= offset < stride * length and not offset % stride:
                return at >> 1
            at += 2
        return -1

    def hull(self, index: int) -> range:
        return hull(self.variant, self.variant.fleet[index].length, self.ship(index))
