"""How many fleets there are, and whether a shuffle picks fairly among them.

The expected counts and chances were worked out apart from the firmware.
"""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from dev.random_moves import fleet as shuffled
from holdfast.rules.fleet import hull, surroundings
from holdfast.rules.game import Variant
from holdfast.rules.games import find_game
from holdfast.rules.placement import Placement
from support.naive_sea_battle import HEADINGS, NAIVE_GAMES, track

CLASSIC, TRAVEL, NO_TOUCH = map(find_game, ("classic", "travel", "notouch"))
CROWDED = Variant("crowded", "Crowded", 3, 3, (("a", 3), ("b", 2), ("c", 1)), diagonals=True)


def placements(variant):
    """For each ship of the fleet, every hull that it can have on an empty grid."""
    return [
        [squares for ship in range(variant.squares << 2) if (squares := hull(variant, size, ship))]
        for _, size in variant.fleet
    ]


@cache
def course(variant, squares):
    return track([divmod(at, variant.columns) for at in squares])


def clash(variant, one, other):
    return not course(variant, one).isdisjoint(course(variant, other))


def fleets_per_first_placement(variant):
    """Count exactly the legal fleets that go with each placement of the first ship."""
    hulls = placements(variant)
    # float32 is for speed. It is exact below 2**24, and no sum made with it comes near that.
    apart = {
        (i, j): np.float32([[not clash(variant, a, b) for b in hulls[j]] for a in hulls[i]])
        for i, j in combinations(range(len(hulls)), 2)
    }

    def count(ship, free):
        """`free[k]` marks the placements still open to ship `ship + k`."""
        if len(free) > 3:
            return sum(count_after(ship, at, free) for at in np.flatnonzero(free[0]))
        a, b = np.flatnonzero(free[0]), np.flatnonzero(free[1])
        thirds = (apart[ship, ship + 2][a] * free[2]) @ apart[ship + 1, ship + 2][b].T
        return int(np.vdot(thirds, apart[ship, ship + 1][a][:, b]))

    def count_after(ship, at, free):
        return count(ship + 1, [free[k] * apart[ship, ship + k][at] for k in range(1, len(free))])

    anywhere = [np.ones(len(options), np.float32) for options in hulls]
    return {squares: count_after(0, at, anywhere) for at, squares in enumerate(hulls[0])}


def ship_by_ship(variant, below):
    """The tempting mistake: after a clash, draw only that ship again."""
    fleet = Placement(variant)
    while not fleet.complete():
        fleet.add(below(variant.squares << 2))
    return fleet


@cache
def sample(draw, variant, size):
    below = random.Random(1).randrange
    fleets = (draw(variant, below) for _ in range(size))
    return [tuple(map(fleet.hull, range(len(fleet)))) for fleet in fleets]


def misfit(seen, weights):
    """Return by how many standard deviations chi-squared exceeds what chance would give."""
    assert seen.keys() <= weights.keys()
    expected = np.array(list(weights.values())) * seen.total() / sum(weights.values())
    chi_squared = (([seen[key] for key in weights] - expected) ** 2 / expected).sum()
    freedom = len(weights) - 1
    return (chi_squared - freedom) / (2 * freedom) ** 0.5


def test_ways_to_lay_each_ship():
    assert list(map(len, placements(CLASSIC))) == [120, 140, 160, 160, 180]
    assert list(map(len, placements(TRAVEL))) == [105, 146, 191, 60]


def test_number_of_travel_fleets():
    assert sum(fleets_per_first_placement(TRAVEL).values()) == 92_631_912


@pytest.mark.slow
def test_number_of_classic_fleets_and_that_a_shuffle_is_fair_among_them():
    # One test, so that two workers do not both make the slow count.
    fleets = fleets_per_first_placement(CLASSIC)
    assert sum(fleets.values()) == 30_093_975_536

    def carrier_misfit(draw):
        return misfit(Counter(hulls[0] for hulls in sample(draw, CLASSIC, 8000)), fleets)

    assert carrier_misfit(shuffled) < 3 < carrier_misfit(ship_by_ship)


@pytest.mark.parametrize(
    ("squares", "chance"),
    [({0, 9, 90, 99}, 0.0800), ({44, 45, 54, 55}, 0.2136)],
    ids=["corner", "centre"],
)
def test_occupancy_of_shuffled_classic_fleets(squares, chance):
    shares = [
        sum(len(squares.intersection(one)) for one in hulls) / len(squares)
        for hulls in sample(shuffled, CLASSIC, 8000)
    ]
    assert np.mean(shares) == pytest.approx(chance, abs=3 * np.std(shares) / len(shares) ** 0.5)


def test_every_fleet_of_a_crowded_grid_is_equally_likely():
    fleets = {
        hulls: 1
        for hulls in product(*placements(CROWDED))
        if not any(clash(CROWDED, *pair) for pair in combinations(hulls, 2))
    }

    def fleet_misfit(draw):
        return misfit(Counter(sample(draw, CROWDED, 4000)), fleets)

    assert fleet_misfit(shuffled) < 3 < fleet_misfit(ship_by_ship)


def test_no_touch_shuffles_are_legal_and_all_different():
    game = NAIVE_GAMES["notouch", 0]
    fleets = sample(shuffled, NO_TOUCH, 400)
    assert len(set(map(frozenset, fleets))) == len(fleets)
    for hulls in fleets[:100]:
        ships = [[game.squares[at] for at in squares] for squares in hulls]
        assert list(map(len, ships)) == game.lengths
        for count, ship in enumerate(ships):
            lies = [way for way in HEADINGS if game.line(len(ship), ship[0], way) == ship]
            assert game.may_add(ships[:count], ship[0], lies[0])


@pytest.mark.parametrize(
    ("ships", "uniform", "skew"), [(1, 0.447, 0.12), (10, 0.440, 0.04)], ids=["battleship", "all"]
)
def test_no_touch_shuffles_lie_on_the_edge_nearly_as_often_as_uniform_fleets(ships, uniform, skew):
    # `uniform` is from 18,000 fleets, each drawn whole again until it was legal.
    def share_on_the_edge(draw):
        fleets = sample(draw, NO_TOUCH, 400)
        squares = [at for hulls in fleets for one in hulls[:ships] for at in one]
        return np.mean([at // 10 in (0, 9) or at % 10 in (0, 9) for at in squares])

    assert abs(share_on_the_edge(shuffled) - uniform) < skew
    assert abs(share_on_the_edge(ship_by_ship) - uniform) > skew


@pytest.mark.parametrize(("length", "columns"), [(3, (0, 7)), (2, (0, 4, 8)), (1, (0, 3, 6, 9))])
def test_no_touch_has_more_berths_for_a_ship_than_those_before_it_can_block(length, columns):
    """So placing in fleet order never gets stuck, wherever the earlier ships lie."""
    berths = [
        set(hull(NO_TOUCH, length, (10 * row + column) << 2))
        for row in (0, 3, 6, 9)
        for column in columns
    ]
    most_blocked = [
        max(
            sum(not berth.isdisjoint(surroundings(NO_TOUCH, one)) for berth in berths)
            for one in hulls
        )
        for hulls in placements(NO_TOUCH)
    ]
    last = max(index for index, ship in enumerate(NO_TOUCH.fleet) if ship[1] == length)
    assert sum(most_blocked[:last]) < len(berths)


@pytest.mark.parametrize("seed", range(5))
def test_a_placer_who_wastes_all_the_room_it_can_still_fits_a_no_touch_fleet(seed):
    rng = random.Random(seed)
    fleet, taken = Placement(NO_TOUCH), set()
    for _, length in NO_TOUCH.fleet:
        ships = list(filter(fleet.fits, range(NO_TOUCH.squares << 2)))
        assert ships, f"no room after {fleet.packed.hex()}"
        rng.shuffle(ships)
        after = {
            ship: taken.union(surroundings(NO_TOUCH, hull(NO_TOUCH, length, ship)))
            for ship in ships
        }
        greediest, taken = max(after.items(), key=lambda item: len(item[1]))
        assert fleet.add(greediest)
