"""Armada's rules, on a bare log. Side 0 shoots first, and both fleets are FLEET."""

import copy

import pytest

from dev.strength.bare_match import BareMatch
from dev.strength.house import powers_worth
from holdfast.games.sea.armada.match import power_entry
from holdfast.games.sea.armada.powers import ready
from holdfast.games.sea.history import ECHO, WATER
from holdfast.games.sea.match import VERIFIED, shot_entry
from holdfast.match.handicap import with_handicap
from holdfast.match.log import ILLEGAL_MOVE, RESIGNED
from holdfast.match.offer import offer
from holdfast.rules.battle import HIT, MISS, SUNK
from holdfast.rules.fleet import square_name
from holdfast.rules.game import EXTRA_SHOT
from holdfast.rules.games import find_game
from support.stations import shots_in

ARMADA, CLASSIC = find_game("armada"), find_game("classic")
STRIKE, ACROSS, DOWN, SONAR, ALONG_ROW, ALONG_COLUMN = 0, 2, 3, 4, 6, 7
REPORT = 7
SQUARES = {square_name(ARMADA, square): square for square in range(100)}
# All across: carrier A3-A7, battleship B3-B6, submarine C3-C5, destroyer D3-D5, patrol boat E3-E4.
FLEET = b"".join((SQUARES[row + "3"] << 2).to_bytes(2) for row in "ABCDE")


class Duel(BareMatch):
    def __init__(self, help=0):
        super().__init__(with_handicap(offer(ARMADA, 0, b"\0\1"), bytes((help, 0))), 1)
        self.secrets.hidden.update({0: FLEET, 1: FLEET})
        self.settle()
        self.battle = self.match.battle
        self.idle = iter(range(99, 49, -1))
        self.let_the_foe_miss()

    def let_the_foe_miss(self):
        if self.battle.turn == 1 and not self.match.over():
            self.write(1, shot_entry(next(self.idle)))
            self.settle()

    def shoot(self, names):
        for name in names.split():
            self.write(0, shot_entry(SQUARES[name]))
            self.settle()
            self.let_the_foe_miss()

    def use(self, order, name):
        """Return each square that the power shot, and its answer."""
        before = len(self.match.history)
        self.write(0, power_entry(order, SQUARES[name]))
        self.settle()
        shots = shots_in(self.match)[before:]
        return [(square_name(ARMADA, at), answer) for at, answer, _ in shots if answer < WATER]

    def state(self):
        match, battle = self.match, self.battle
        waters = [vars(each) | {"variant": None} for each in battle.waters]
        return copy.deepcopy(
            [
                vars(match) | dict.fromkeys(("terms", "variant", "battle", "history")),
                vars(battle) | {"variant": None, "waters": waters},
                shots_in(match),
            ]
        )

    def refuses(self, side, entry):
        before = self.state()
        return self.match.apply(side, entry) == ILLEGAL_MOVE and self.state() == before

    def refuses_power(self, order, name):
        return self.refuses(0, power_entry(order, SQUARES[name]))

    def verdict(self):
        self.write(0, self.match.end_entry(0, RESIGNED, self.secrets))
        self.settle()
        list(self.match.audit(1))
        return self.match.verdicts[1]


def test_w1_a_turn_is_one_shot_or_one_power_on_the_sea_of_classic():
    for field in ("rows", "columns", "fleet", "directions", "spaced"):
        assert getattr(ARMADA, field) == getattr(CLASSIC, field)
    assert list(ARMADA.options(2)) == [0]
    duel = Duel()
    duel.write(0, shot_entry(SQUARES["A3"]))
    duel.settle()
    assert duel.refuses_power(STRIKE, "B4")
    duel.let_the_foe_miss()
    assert duel.use(ACROSS, "B4") == [("B3", HIT), ("B4", HIT), ("B5", HIT)]
    assert duel.refuses(0, shot_entry(0))
    assert duel.battle.turn == 1


@pytest.mark.parametrize(
    ("orders", "hull"),
    [
        ([STRIKE], "A3 A4 A5 A6 A7"),
        ([ACROSS, DOWN], "B3 B4 B5 B6"),
        ([SONAR], "C3 C4 C5"),
        ([ALONG_ROW, ALONG_COLUMN], "D3 D4 D5"),
        ([], "E3 E4"),
    ],
)
def test_w2_a_power_serves_once_and_only_while_its_ship_is_afloat(orders, hull):
    left = {STRIKE, ACROSS, DOWN, SONAR, ALONG_ROW, ALONG_COLUMN} - set(orders)
    sunk, used = Duel(), Duel()
    sunk.idle = iter(map(SQUARES.get, hull.split()))
    sunk.shoot(" ".join(f"J{n + 1}" for n in range(len(hull.split()))))
    if orders:
        used.use(orders[0], "H8")
        used.let_the_foe_miss()
    for duel in (sunk, used):
        assert set(ready(duel.match)) == left
        assert all(duel.refuses_power(order, "F2") for order in orders)


def test_w3_an_air_strike_shoots_a_square_and_its_diagonal_neighbours():
    assert Duel().use(STRIKE, "E5") == [
        ("D4", HIT),
        ("D6", MISS),
        ("E5", MISS),
        ("F4", MISS),
        ("F6", MISS),
    ]


def test_w4_a_broadside_shoots_three_squares_across_or_down():
    assert Duel().use(ACROSS, "E4") == [("E3", HIT), ("E4", SUNK + 4), ("E5", MISS)]
    assert Duel().use(DOWN, "E4") == [("D4", HIT), ("E4", HIT), ("F4", MISS)]


def test_w5_a_torpedo_runs_past_hits_and_wrecks_to_the_first_unhit_ship_square():
    duel = Duel()
    duel.shoot("B3")
    answers = duel.match.counts[1]
    assert duel.use(ALONG_ROW, "B9") == [("B1", MISS), ("B2", MISS), ("B4", HIT)]
    assert duel.match.counts[1] == answers + 1
    assert [duel.battle.waters[1].is_shot(SQUARES[name]) for name in ("B1", "B5")] == [1, 0]
    duel = Duel()
    duel.shoot("A3 A4 A5 A6 A7")
    assert duel.use(ALONG_COLUMN, "J6") == [("B6", HIT)]
    assert Duel().use(ALONG_COLUMN, "C9") == [(row + "9", MISS) for row in "ABCDEFGHIJ"]


def test_w6_a_sonar_counts_the_unhit_ship_squares_of_a_block_and_marks_nothing():
    duel = Duel()
    duel.shoot("D4")
    marks = bytes(duel.battle.waters[1].packed)
    assert duel.use(SONAR, "E4") == []
    assert shots_in(duel.match)[-1] == (SQUARES["E4"], ECHO + 4, 1)
    assert (duel.battle.waters[1].packed, duel.battle.turn) == (marks, 1)


def test_w7_an_area_skips_what_is_shot_or_off_the_grid_and_stops_at_the_win():
    duel = Duel()
    duel.shoot("A1 B2")
    assert duel.refuses_power(STRIKE, "A1")
    assert duel.use(STRIKE, "B2") == [("A3", HIT), ("C1", MISS), ("C3", HIT)]
    duel.let_the_foe_miss()
    duel.shoot("A2 B1")
    assert duel.refuses_power(SONAR, "A1")
    duel.shoot("A4 A5 A6 A7 B3 B4 B5 B6 C4 C5 D3 D4 D5 E3")
    assert duel.use(ACROSS, "E5") == [("E4", SUNK + 4)]
    assert duel.match.winner == 0
    assert Duel().use(ACROSS, "G10") == [("G9", MISS), ("G10", MISS)]


@pytest.mark.parametrize("order", [STRIKE, ACROSS, SONAR, ALONG_ROW])
def test_a_power_that_hits_nothing_is_the_forgiven_miss_and_no_second_follows(order):
    duel = Duel(EXTRA_SHOT)
    duel.use(order, "H5")
    assert (duel.battle.turn, ready(duel.match)) == (0, [])
    duel.shoot("A1")
    assert ready(duel.match)


def test_a_head_start_has_no_powers():
    duel = Duel(1)
    for name in ("A1", "B1", "C1", "D1", "E1"):
        assert duel.refuses_power(STRIKE, "H5")
        duel.shoot(name)
    assert duel.use(STRIKE, "H5")


@pytest.mark.parametrize(
    ("order", "centre", "report", "false_at"),
    [
        (SONAR, "E4", [5], None),
        (SONAR, "E4", [4], "E4"),
        (SONAR, "H8", [1], "H8"),
        (ALONG_ROW, "E9", [SQUARES["E3"], HIT], None),
        (ALONG_ROW, "E9", [], "E3"),
        (ALONG_ROW, "E9", [SQUARES["E4"], HIT], "E3"),
        (ALONG_ROW, "E9", [SQUARES["E2"], HIT], "E2"),
    ],
)
def test_the_audit_finds_a_false_report(order, centre, report, false_at):
    duel = Duel()
    duel.write(0, power_entry(order, SQUARES[centre]))
    duel.write(1, bytes([REPORT, *report]))
    assert duel.verdict() == SQUARES.get(false_at, VERIFIED)


@pytest.mark.parametrize(
    ("order", "reports"),
    [
        (None, [[], [0]]),
        (STRIKE, [[], [0]]),
        (SONAR, [[], [10], [0, 0]]),
        (ALONG_ROW, [[42], [42, MISS], [42, SUNK], [42, SUNK + 5], [32, HIT], [42, HIT, 0]]),
    ],
)
def test_a_refused_entry_changes_nothing(order, reports):
    duel = Duel()
    for body in ([], [STRIKE], [1, 0], [5, 0], [8, 0], [STRIKE, 100], [STRIKE, 0, 0]):
        assert duel.refuses(0, bytes([6, *body]))
    if order is not None:
        duel.write(0, power_entry(order, SQUARES["E4"]))
        assert duel.refuses_power(DOWN, "H8")
        assert duel.refuses(0, shot_entry(0))
        assert duel.refuses(0, duel.owed(1))
    if order != STRIKE:
        assert duel.refuses(1, bytes((5, MISS)))
    assert duel.refuses(1, power_entry(DOWN, 0))
    for report in reports:
        assert duel.refuses(1, bytes([REPORT, *report]))


def test_hard_uses_every_power_and_beats_hard_without_them():
    wins, uses = powers_worth(30, 1)
    assert wins >= 0.7
    assert min(uses) >= 0.8
