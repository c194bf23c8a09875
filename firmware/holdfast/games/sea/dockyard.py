"""Places the computer's fleet in Sea Battle."""

from micropython import const

from holdfast.match.terms import HARD
from holdfast.rules.fleet import hull
from holdfast.rules.placement import Placement

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.rules.game import Variant
    from holdfast.typedefs import Steps

# More would hide the fleet better from a computer, but teach a person to search the shore.
_BERTHS_TRIED = const(3)
_DRAWS_MOST = const(400)  # for one ship, since those before it may have left no room


def place(variant: "Variant", level: int, below: "Callable[[int], int]") -> "Steps[bytes]":
    """Return a packed fleet. Hard leans to the shore, which good shooters search last."""
    fleet = Placement(variant)
    rows = variant.rows
    columns = variant.columns
    for _, length in variant.fleet if level == HARD else ():
        tried = best = least = 0
        for _draw in range(_DRAWS_MOST):
            ship = below(variant.squares) << 2 | below(variant.directions)
            if fleet.fits(ship):
                offshore = 0
                for square in hull(variant, length, ship):
                    row = square // columns
                    column = square % columns
                    offshore += min(row, rows - 1 - row, column, columns - 1 - column)
                # Spaced boats are best lost in open water, where nothing narrows the search.
                if variant.spaced and length == 1:
                    offshore = -offshore
                if not tried or offshore < least:
                    best = ship
                    least = offshore
                tried += 1
            yield
            if tried == _BERTHS_TRIED:
                break
        if not fleet.add(best):
            break
    if not fleet.complete():
        yield from fleet.shuffle(below)
    return fleet.packed
