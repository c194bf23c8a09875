"""The squares that anyone would shoot at next, for controls that offer one square at a time."""

from micropython import const

from holdfast.games.sea.history import WATER
from holdfast.rules.battle import SUNK
from holdfast.rules.fleet import hull, strides_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart


def likely_squares(chart: "Chart") -> list[int]:
    """Return the cursor, where a hint leaves it, then the neighbours of the hits still open.

    Those that carry on a line of hits come first. Some may have been shot already.
    """
    variant = chart.variant
    hits = _open_hits(chart)
    in_line = [chart.cursor]
    others: list[int] = []
    for hit in reversed(hits):
        for stride in strides_of(variant)[: variant.directions]:
            for square in (hit - stride, hit + stride):
                beside = abs(square % variant.columns - hit % variant.columns) < 2
                if beside and 0 <= square < variant.squares:
                    (in_line if 2 * hit - square in hits else others).append(square)
    squares = in_line + others
    return [square for at, square in enumerate(squares) if square not in squares[:at]]


def _open_hits(chart: "Chart") -> list[int]:
    """A sunk ship is taken to lie on the first line of hits that is long enough for it."""
    variant = chart.variant
    history = chart.match.history
    hits = []
    for at in range(chart.told):
        answer = history.answers[at]
        if 0 < answer < WATER and history.defenders[at] != chart.side:
            square = history.squares[at]
            hits.append(square)
            if answer >= SUNK:
                length = variant.fleet[answer - SUNK].length
                wreck = range(square, square + 1)
                for ship in range(len(hits) * variant.directions):
                    squares = hull(variant, length, hits[ship % len(hits)] << 2 | ship // len(hits))
                    if square in squares and all(each in hits for each in squares):
                        wreck = squares
                        break
                hits = [hit for hit in hits if hit not in wreck]
    return hits
