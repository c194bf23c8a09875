"""Laying a fleet out by the rules: a ship at a time, or at random."""

from micropython import const

from holdfast.rules.fleet import Fleet, hull, surroundings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from holdfast.rules.game import Variant

_STIRS = const(200)
_STIRS_PER_STEP = const(8)
_MISSES_MOST = const(200)  # in a row, before a spaced fleet is begun again


class Placement(Fleet):
    """The ships placed so far. They always keep the rules."""

    def __init__(self, variant: "Variant") -> None:
        super().__init__(variant)
        self.clear()

    @classmethod
    def unpack(cls, variant: "Variant", packed: bytes) -> "Placement | None":
        """Return the fleet, unless it is incomplete or breaks a placement rule."""
        fleet = cls(variant)
        if len(packed) != 2 * len(variant.fleet):
            return None
        for at in range(0, len(packed), 2):
            if not fleet.add(packed[at] << 8 | packed[at + 1]):
                return None
        return fleet

    def clear(self) -> None:
        self.packed = b""
        self._owners = bytearray(self.variant.squares)  # 0 for water, or a ship's index + 1

    def complete(self) -> bool:
        return len(self) == len(self.variant.fleet)

    def fits(self, ship: int) -> bool:
        """Say whether the next ship may lie there."""
        return self._free(hull(self.variant, self.variant.fleet[len(self)].length, ship))

    def add(self, ship: int) -> bool:
        fits = self.fits(ship)
        if fits:
            self._lay(len(self), ship)
        return fits

    def take_back(self) -> int:
        ship = self.ship(len(self) - 1)
        self._paint(self.hull(len(self) - 1), 0)
        self.packed = self.packed[:-2]
        return ship

    def shuffle(self, below: "Callable[[int], int]") -> "Generator[None, None, None]":
        """Become a random fleet, in steps. `below(n)` picks from 0 to n - 1.

        Drawing the whole fleet again after a clash makes every fleet as likely. Spaced ships clash
        too often for that, so they are placed one by one and then stirred.
        """
        variant = self.variant
        self.clear()
        misses = 0
        while not self.complete():
            ship = below(variant.squares) << 2 | below(variant.directions)
            if hull(variant, variant.fleet[len(self)].length, ship):
                misses = 0 if self.add(ship) else misses + 1
                if misses > _MISSES_MOST * variant.spaced:
                    self.clear()
                    misses = 0
                yield
        for stir in range(_STIRS * variant.spaced):
            index = stir % len(variant.fleet)
            length = variant.fleet[index].length
            ship = below(variant.squares) << 2 | (length > 1 and below(variant.directions))
            before = self.hull(index)
            self._paint(before, 0)
            if self._free(hull(variant, length, ship)):
                self._lay(index, ship)
            else:
                self._paint(before, index + 1)
            if stir % _STIRS_PER_STEP == 0:
                yield

    def _free(self, squares: range) -> bool:
        owners = self._owners
        columns = self.variant.columns
        for square in surroundings(self.variant, squares) if self.variant.spaced else squares:
            if owners[square]:
                return False
        if abs(squares.step - columns) == 1 < squares.step:
            # A slanting hull may not pass between two squares of another.
            for square in squares[:-1]:
                if owners[square + columns] == owners[square + squares.step - columns] != 0:
                    return False
        return bool(squares)

    def _lay(self, index: int, ship: int) -> None:
        packed = self.packed
        self.packed = packed[: 2 * index] + ship.to_bytes(2, "big") + packed[2 * index + 2 :]
        self._paint(self.hull(index), index + 1)

    def _paint(self, squares: range, owner: int) -> None:
        for square in squares:
            self._owners[square] = owner
