"""Chooses the computer's shot in Sea Battle, from nothing but the answers that it was given.

The work is done on `sea`, the grid with a column and a row of shore added. A step off any edge
lands on shore (off the top by a negative index), so no loop checks a bound.
"""

from array import array

from micropython import const

from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL
from holdfast.rules.battle import HIT, SUNK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from holdfast.rules.game import Variant
    from holdfast.typedefs import Steps

    Cells: TypeAlias = array[int]


# Stands for the answer that a square of this salvo awaits. In `sea` it is unshot, but not chosen.
CALLED = const(127)

# A square of `sea` is, from low to high: part of a sunk ship (minus the answer that sank it), a
# miss, shore, unshot (how much the owner likes it, from 1), or a hit (_WOUND + its place in shots).
_MISS = const(-1)
_SHORE = const(0)
_MOST_LIKED = const(64)
_FLOODED = const(65)  # still unshot; `_sift` adds the square's colour
_WOUND = const(128)

_WOUND_ODDS = const(30)  # how much likelier a placement is for each unexplained hit under it
_EASY_STRAYS_ONE_IN = const(16)


def _claim(sea: "Cells", strides: list[int], at: int, length: int, latest: int) -> None:
    """Mark the hits, up to `latest`, that the ship sunk at `at` covers however it lay."""
    mark = sea[at]
    sure = range(0)
    for stride in strides:
        ends = []
        for step in (-stride, stride):
            end = at
            for _ in range(length - 1):
                if sea[end + step] == mark or _WOUND <= sea[end + step] <= latest:
                    end += step
            ends.append(end)
        span = stride * (length - 1)
        if ends[1] - ends[0] >= span:
            if sure:
                return
            sure = range(ends[1] - span, ends[0] + span + 1, stride)
    for at in sure:
        sea[at] = mark


def _cover(
    sea: "Cells", scores: "Cells", ships: list[int], stride: int, first: int, end: int, most: int
) -> None:
    """Add to `scores` each placement that starts in one row and runs in one direction."""
    longest = len(ships)
    weights = ships[:]
    for origin in range(first, end):
        at = origin
        length = 0
        odds = 1
        liked = _WOUND
        each = 0  # until a square is unshot, since a ship that lay wholly on hits would have sunk
        while length < longest and (cell := sea[at]) > _SHORE:
            if cell >= _WOUND:
                odds = min(odds * _WOUND_ODDS, most)
                each = each and odds * liked
            elif cell < liked:
                liked = cell
                each = odds * liked
            weights[length] = ships[length] * each
            length += 1
            at += stride
        weight = 0
        while length:
            length -= 1
            at -= stride
            weight += weights[length]
            scores[at] += weight


def _sift(sea: "Cells", scores: "Cells", strides: list[int], start: int) -> None:
    """Favour the shots that comb one stretch of unshot water for a ship of two most cheaply.

    The squares are coloured so that no neighbours match. Such a ship cannot hide on one colour,
    so the commonest need never be shot.
    """
    width = strides[1]
    odd_row = 1 if len(strides) == 2 else 2
    counts = [0] * 4
    region = bytearray((start,))
    sea[start] = _FLOODED
    for at in region:
        colour = at % width & 1 ^ (at // width & 1) * odd_row
        counts[colour] += 1
        sea[at] = _FLOODED + colour
        for stride in strides:
            if _FLOODED > sea[at - stride] > _SHORE:
                sea[at - stride] = _FLOODED
                region.append(at - stride)
            if _FLOODED > sea[at + stride] > _SHORE:
                sea[at + stride] = _FLOODED
                region.append(at + stride)
    most = max(counts)
    for at in region:
        scores[at] *= 12 if counts[sea[at] - _FLOODED] < most else 10


def _stripe(scores: "Cells", width: int) -> None:
    """Favour the shots that comb the sea for a ship of three most cheaply.

    It must cross every third diagonal. There are six such sets, and one has fewest squares left.
    """
    counts = [0] * 6
    for at in range(len(scores)):
        if scores[at]:
            counts[(at % width + at // width) % 3] += 1
            counts[3 + (at % width - at // width) % 3] += 1
    fewest = counts.index(min(counts))
    slope = 1 if fewest < 3 else -1
    for at in range(len(scores)):
        scores[at] *= 6 if (at % width + slope * (at // width) - fewest) % 3 == 0 else 5


def _comb(sea: "Cells", scores: "Cells", ships: list[int], strides: list[int]) -> None:
    """The likeliest square is not the best: the shortest ship will take the longest to find."""
    if ships[1]:
        for at in range(len(scores)):
            if _FLOODED > sea[at] > _SHORE:
                _sift(sea, scores, strides, at)
    elif ships[2] and len(strides) == 2:
        _stripe(scores, strides[1])


def _chart(variant: "Variant", habits: bytes) -> "Cells":
    """Return a sea with nothing shot."""
    columns = variant.columns
    sea = array("h", bytes(2 * ((variant.rows + 1) * (columns + 1) + 1)))
    learnt = len(habits) > 4 + variant.squares and habits[:4] == variant.rules_hash
    for square in range(variant.squares):
        sea[square + square // columns] = 1 + habits[4 + square] % _MOST_LIKED if learnt else 1
    return sea


def _enter(variant: "Variant", sea: "Cells", shots: bytes) -> tuple[list[int], int]:
    """Return how many ships are afloat of each length from 1, and how many hits are on those."""
    ships = [0] * max([ship.length for ship in variant.fleet])
    for ship in variant.fleet:
        ships[ship.length - 1] += 1
    columns = variant.columns
    wounds = 0
    for turn in range(0, len(shots), 2):
        at = shots[turn] + shots[turn] // columns
        answer = shots[turn + 1]
        if answer == HIT:
            sea[at] = _WOUND + turn
            wounds += 1
        elif SUNK <= answer < CALLED:
            sea[at] = -answer
            length = variant.fleet[answer - SUNK].length
            ships[length - 1] -= 1
            wounds -= length - 1
        else:
            sea[at] = answer or _MISS
    return ships, wounds


def _claim_wrecks(variant: "Variant", sea: "Cells", strides: list[int], shots: bytes) -> None:
    # Twice, since what a later wreck claims can settle where an earlier one lies.
    for _round in range(2):
        for turn in range(0, len(shots), 2):
            if SUNK <= shots[turn + 1] < CALLED:
                at = shots[turn] + shots[turn] // variant.columns
                length = variant.fleet[shots[turn + 1] - SUNK].length
                _claim(sea, strides, at, length, _WOUND + turn)


def _reckon(
    variant: "Variant", sea: "Cells", scores: "Cells", ships: list[int], strides: list[int]
) -> "Steps[None]":
    """Score each square by the ways in which a ship could cover it."""
    width = strides[1]
    # With a longer ship, or several so long, the odds of more than two hits would overflow a score.
    most: int = _WOUND_ODDS ** (4 if len(ships) + variant.spaced + ships[-1] <= 6 else 2)
    while ships and not ships[-1]:  # no time is spent on lengths that have sunk
        ships = ships[:-1]
    for stride in strides:
        for row in range(variant.rows):
            _cover(sea, scores, ships, stride, row * width, row * width + variant.columns, most)
        yield
    if variant.spaced and len(strides) == 2:
        # The corners of a hit are water. And a ship keeps others off its corners, so more fleets
        # have it where those are shot or shore.
        for stride in (-width - 1, 1 - width, width - 1, width + 1):
            for at in range(len(scores)):
                corner = sea[at + stride]
                scores[at] *= (corner < _WOUND) * (3 - (corner > _SHORE))
            yield


def _guess(sea: "Cells", scores: "Cells", strides: list[int], oldest: int) -> "Steps[None]":
    """Score the squares next to a hit, from the `oldest` on, or with 0 those next to any shot."""
    for stride in strides:
        for at in range(len(scores)):
            if oldest:
                scores[at] |= sea[at - stride] >= oldest or sea[at + stride] >= oldest
            else:
                scores[at] += sea[at - stride] < _SHORE or sea[at + stride] < _SHORE
        yield


def _peaks(sea: "Cells", scores: "Cells", width: int, contenders: bytearray) -> bytearray:
    """Return the best, once each has gained a quarter of its lead over every unshot neighbour.

    A shot among poor squares may save shooting them. One among good squares only spoils them.
    """
    steps = (-width, -1, 1, width)
    best = 0
    peaks = bytearray()
    for at in contenders:
        score = scores[at]
        worth = 4 * score
        for step in steps:
            if _SHORE < sea[at + step] < CALLED:
                worth += score - scores[at + step]
        if worth > best:
            best = worth
            peaks = bytearray()
        if worth == best:
            peaks.append(at)
    return peaks


def aim(
    variant: "Variant", shots: bytes, level: int, below: "Callable[[int], int]", habits: bytes
) -> "Steps[int]":
    """Return the square to shoot. `shots` holds a square and its answer for each shot so far."""
    sea, scores, wounds = yield from survey(variant, shots, level, below, habits)
    return best_square(variant, sea, scores, level, wounds, below)


def survey(
    variant: "Variant", shots: bytes, level: int, below: "Callable[[int], int]", habits: bytes
) -> "Steps[tuple[Cells, Cells, int]]":
    """Return the sea, each of its squares' scores, and how many hits are on ships afloat."""
    width = variant.columns + 1
    end = variant.rows * width
    strides = [1, width, width + 1, width - 1][: variant.directions]
    sea = _chart(variant, habits if level == HARD else b"")
    ships, wounds = _enter(variant, sea, shots)
    yield
    if wounds:
        _claim_wrecks(variant, sea, strides, shots)
    else:
        # A search takes called squares for misses. Only a ship that is hit may run on past one.
        for at in range(end):
            if sea[at] >= CALLED:
                sea[at] = _MISS
    scores = array("i", bytes(4 * end))
    if level == BEGINNER:  # who tries beside a fresh hit, and after one miss has forgotten it
        yield from _guess(sea, scores, strides, _WOUND + max(len(shots) - 2, 0))
    elif level != EASY:
        yield from _reckon(variant, sea, scores, ships, strides)
    elif wounds or below(_EASY_STRAYS_ONE_IN):
        yield from _guess(sea, scores, strides, _WOUND if wounds else 0)
    if level == HARD and not wounds:
        _comb(sea, scores, ships + [0, 0], strides)
        yield
    return sea, scores, wounds


def best_square(
    variant: "Variant",
    sea: "Cells",
    scores: "Cells",
    level: int,
    wounds: int,
    below: "Callable[[int], int]",
) -> int:
    width = variant.columns + 1
    unshot = bytearray()  # since a list of them would need a large piece of the heap
    least = 0
    for at in range(len(scores)):
        if _SHORE < sea[at] < CALLED:
            unshot.append(at)
            if scores[at] > least:
                least = scores[at]
    # Under other rules peaks gain next to nothing, and on a slant they make the openings alike.
    seeks_peaks = level == HARD and not (variant.directions > 2 or variant.salvo or variant.spaced)
    if seeks_peaks:
        least -= least >> 2  # a square further behind is not worth the time
    elif level == NORMAL and not wounds:
        least = min(least, 1)
    choices = bytearray(at for at in unshot if scores[at] >= least)
    if seeks_peaks:
        choices = _peaks(sea, scores, width, choices)
    at = choices[below(len(choices))]
    return at - at // width
