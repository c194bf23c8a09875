"""One test for each rule of seeds/sea-battle.md that the core decides."""

from collections import Counter

import pytest

from holdfast.rules.battle import HIT, MISS, SUNK, Battle
from holdfast.rules.fleet import square_name
from holdfast.rules.games import find_game
from holdfast.rules.placement import Placement
from host_tools.replay.story import ship_name

CLASSIC, TRAVEL = find_game("classic"), find_game("travel")
SALVO, NO_TOUCH, MINI = map(find_game, ("salvo", "notouch", "mini"))
ACROSS, DOWN, DOWN_RIGHT, DOWN_LEFT = range(4)
ANN, BOB = 0, 1

both_games = pytest.mark.parametrize("variant", [CLASSIC, TRAVEL], ids=lambda game: game.id)


def square(variant, name):
    return "ABCDEFGHIJ".index(name[0]) * variant.columns + int(name[1:]) - 1


def place(fleet, origin, direction=ACROSS):
    return fleet.add(square(fleet.variant, origin) << 2 | direction)


def covered(fleet, index):
    return " ".join(square_name(fleet.variant, at) for at in fleet.hull(index))


def stacked_fleet(variant):
    """Each ship across its own row from column 1, or in No-touch as close as they may lie."""
    fleet = Placement(variant)
    origins = "A1 A6 C1 C5 C8 E1 E4 E6 E8 E10" if variant is NO_TOUCH else "A1 B1 C1 D1 E1"
    for origin in origins.split()[: len(variant.fleet)]:
        assert place(fleet, origin)
    return fleet


class Table:
    """A battle between two stacked fleets, in which Ann shoots first."""

    def __init__(self, variant, switch=0):
        self.variant = variant
        self.fleet = stacked_fleet(variant)
        self.battle = Battle(variant, ANN, switch)

    def call(self, side, names):
        return self.battle.shoot(side, *(square(self.variant, name) for name in names.split()))

    def answer(self):
        battle, defender = self.battle, 1 - self.battle.turn
        answer = battle.waters[defender].true_answer(self.fleet, battle.called[0])
        assert battle.answer(defender, answer)
        return answer

    def fire(self, side, name):
        assert self.call(side, name)
        return self.answer()

    def salvo(self, side, names):
        assert self.call(side, names)
        return [self.answer() for _ in names.split() if self.battle.winner is None]

    def shot(self, side):
        squares = filter(self.battle.waters[side].is_shot, range(self.variant.squares))
        return " ".join(square_name(self.variant, at) for at in squares)

    def ann_fires(self, names):
        """Return her answers. Bob misses whenever the turn is his."""
        answers = []
        for name in names.split():
            if self.battle.turn == BOB:
                spare = self.battle.waters[ANN].shots
                assert self.fire(BOB, f"{'ABCDE'[spare % 5]}{10 - spare // 5}") == MISS
            answers.append(self.fire(ANN, name))
        return answers


@both_games
def test_s1_each_player_has_waters_of_their_own(variant):
    table = Table(variant)
    table.fire(ANN, "E9")
    assert [waters.shots for waters in table.battle.waters] == [0, 1]
    table.fire(BOB, "E9")
    assert [waters.shots for waters in table.battle.waters] == [1, 1]


@both_games
def test_s2_ships_lie_straight_on_the_grid_and_share_no_square(variant):
    fleet = Placement(variant)
    assert not place(fleet, f"A{variant.columns - 2}", ACROSS)
    assert not place(fleet, f"{'ABCDEFGHIJ'[variant.rows - 3]}1", DOWN)
    assert not fleet.add(variant.squares << 2)
    assert place(fleet, "B2", ACROSS)
    assert covered(fleet, 0).startswith("B2 B3 B4 B5")
    assert not place(fleet, "A3", DOWN)
    assert len(fleet) == 1

    whole = stacked_fleet(variant).packed
    assert Placement.unpack(variant, whole).complete()
    assert Placement.unpack(variant, whole[:-2]) is None
    assert Placement.unpack(variant, whole[:-2] + whole[:2]) is None


def test_s3_a_letter_names_the_row_and_a_number_the_column():
    assert [square_name(CLASSIC, at) for at in (0, 1, 10, 18)] == ["A1", "A2", "B1", "B9"]
    assert [square_name(TRAVEL, at) for at in (11, 12, 20)] == ["A12", "B1", "B9"]


@both_games
def test_s4_each_shot_is_answered_and_recorded(variant):
    table = Table(variant)
    assert table.ann_fires("A1 E9") == [HIT, MISS]
    waters = table.battle.waters[BOB]
    marks = [square(variant, name) for name in ("A1", "E9", "A2")]
    assert [(waters.is_shot(at), waters.is_hit(at)) for at in marks] == [(1, 1), (1, 0), (0, 0)]

    assert table.battle.shoot(BOB, 0)
    assert not table.battle.shoot(BOB, 1), "the first shot has no answer yet"
    assert not table.battle.answer(BOB, MISS), "only the defender answers"


def test_s5_a_ship_sinks_by_name_when_its_last_square_is_hit():
    table = Table(TRAVEL)
    first, last = table.ann_fires("C2 C1")
    assert first == HIT
    assert ship_name(TRAVEL.fleet[last - SUNK][0]) == "frigate"
    assert [table.battle.waters[BOB].is_sunk(index) for index in range(4)] == [0, 0, 1, 0]


@both_games
def test_s6_sinking_the_whole_fleet_wins_at_once(variant):
    table = Table(variant)
    squares = " ".join(covered(table.fleet, index) for index in range(len(table.fleet)))
    all_but_one, last = squares.rsplit(" ", 1)
    table.ann_fires(all_but_one)
    assert table.battle.winner is None
    table.ann_fires(last)
    assert table.battle.winner == ANN
    assert not any(table.battle.shoot(side, square(variant, "E6")) for side in (ANN, BOB))


@both_games
@pytest.mark.parametrize("name", ["A1", "E9"], ids=["hit", "miss"])
def test_s7_a_square_cannot_be_shot_twice(variant, name):
    table = Table(variant)
    table.fire(ANN, name)
    if table.battle.turn == BOB:
        table.fire(BOB, "E9")
    assert not table.battle.shoot(ANN, square(variant, name))
    assert table.fire(ANN, "A2") == HIT


def test_c1_the_grid_is_ten_by_ten():
    assert (CLASSIC.rows, CLASSIC.columns, square_name(CLASSIC, 99)) == (10, 10, "J10")
    assert [Battle(CLASSIC, ANN).shoot(ANN, at) for at in (-1, 99, 100)] == [False, True, False]


def test_c2_the_fleet_is_five_ships():
    assert [(ship_name(ship[0]), ship[1]) for ship in CLASSIC.fleet] == [
        ("aircraft carrier", 5),
        ("battleship", 4),
        ("submarine", 3),
        ("destroyer", 3),
        ("patrol boat", 2),
    ]


def test_c3_ships_lie_across_or_down_and_may_touch():
    fleet = Placement(CLASSIC)
    assert not place(fleet, "A5", DOWN_RIGHT)
    assert not place(fleet, "A5", DOWN_LEFT)
    assert place(fleet, "A1", ACROSS)
    assert place(fleet, "B1", DOWN)
    assert covered(fleet, 1) == "B1 C1 D1 E1"


def test_c4_a_turn_is_one_shot_whatever_its_result():
    table = Table(CLASSIC)
    for name, answer in [("J9", MISS), ("E1", HIT), ("E2", SUNK + 4)]:
        assert table.ann_fires(name) == [answer]
        assert table.battle.turn == BOB
        assert not table.battle.shoot(ANN, 0)


def test_t1_the_grid_is_five_by_twelve():
    assert (TRAVEL.rows, TRAVEL.columns, square_name(TRAVEL, 59)) == (5, 12, "E12")
    assert [Battle(TRAVEL, ANN).shoot(ANN, at) for at in (-1, 59, 60)] == [False, True, False]


def test_t2_the_fleet_is_four_ships():
    assert [(ship_name(ship[0]), ship[1]) for ship in TRAVEL.fleet] == [
        ("aircraft carrier", 4),
        ("battleship", 3),
        ("frigate", 2),
        ("submarine", 1),
    ]


@pytest.mark.parametrize(
    ("direction", "squares"),
    [
        (ACROSS, "A5 A6 A7 A8"),
        (DOWN, "A5 B5 C5 D5"),
        (DOWN_RIGHT, "A5 B6 C7 D8"),
        (DOWN_LEFT, "A5 B4 C3 D2"),
    ],
)
def test_t3_ships_may_also_lie_diagonally_and_may_touch(direction, squares):
    fleet = Placement(TRAVEL)
    assert place(fleet, "A5", direction)
    assert covered(fleet, 0) == squares
    assert place(fleet, "B5" if direction == ACROSS else "A6", direction)


@pytest.mark.parametrize(
    ("carrier", "battleship", "allowed"),
    [
        (("A1", DOWN_RIGHT), ("A3", DOWN_LEFT), False),  # both on B2
        (("A1", DOWN_RIGHT), ("A4", DOWN_LEFT), False),  # B3-C2 passes between B2 and C3
        (("A4", DOWN_LEFT), ("A1", DOWN_RIGHT), False),  # the same X, placed the other way round
        (("A1", DOWN_RIGHT), ("C6", DOWN_LEFT), True),  # passes just beyond the carrier's end
    ],
)
def test_t4_ships_may_not_cross(carrier, battleship, allowed):
    fleet = Placement(TRAVEL)
    assert place(fleet, *carrier)
    assert place(fleet, *battleship) == allowed


def test_t5_a_hit_earns_another_shot():
    table = Table(TRAVEL)
    for name, answer, turn in [("C1", HIT, ANN), ("C2", SUNK + 2, ANN), ("C3", MISS, BOB)]:
        assert table.fire(ANN, name) == answer
        assert table.battle.turn == turn


def test_v1_salvo_has_the_grid_fleet_and_placement_of_classic():
    assert (SALVO.rows, SALVO.columns, SALVO.fleet) == (10, 10, CLASSIC.fleet)
    salvo, classic = Placement(SALVO), Placement(CLASSIC)
    for origin in ("C3", "D3"):
        assert all(salvo.fits(ship) == classic.fits(ship) for ship in range(400))
        assert place(salvo, origin)
        assert place(classic, origin)


def test_v2_a_turn_is_a_shot_for_each_ship_afloat():
    table = Table(SALVO)
    assert not table.call(ANN, "E1 E2 J1 J2")
    assert not table.call(ANN, "E1 E2 J1 J2 J3 J4")
    assert table.salvo(ANN, "J1 J2 J3 E1 E2")[-1] == SUNK + 4
    assert not table.call(BOB, "J1 J2 J3 J4 A1"), "he has lost a ship"
    assert table.salvo(BOB, "J1 J2 J3 A1")[-1] == HIT
    assert (table.battle.turn, table.battle.shots_due()) == (ANN, 5)


def test_v2_a_salvo_is_no_larger_than_the_squares_left():
    table = Table(SALVO)
    # She leaves his carrier to the last. He sinks her patrol boat, and then misses.
    ships = " ".join(covered(table.fleet, index) for index in (1, 2, 3, 4, 0)).split()
    water = [name for at in range(100) if (name := square_name(SALVO, at)) not in ships]
    hers, his = ships[:-5] + water + ships[-5:], ["E1", "E2", *water]
    while len(hers) > 3:
        for side, names in ((ANN, hers), (BOB, his)):
            table.salvo(side, " ".join(names.pop(0) for _ in range(table.battle.shots_due())))
    assert table.battle.waters[ANN].afloat == 4
    assert table.battle.shots_due() == len(hers) == 3
    table.salvo(ANN, " ".join(hers))
    assert table.battle.winner == ANN


def test_v3_all_squares_are_called_and_then_answered_in_that_order():
    table = Table(SALVO)
    assert not table.call(ANN, "E2 J1 E1 A1 E2"), "a square is called twice"
    assert not table.battle.answer(BOB, MISS), "nothing is called yet"
    assert table.call(ANN, "E2 J1 E1 A1 J2")
    for answer in (HIT, MISS, SUNK + 4, HIT, MISS):
        assert not table.call(ANN, "I1 I2 I3 I4 I5")
        assert table.battle.turn == ANN
        assert table.answer() == answer
    assert table.battle.turn == BOB


def test_s6_the_rest_of_a_winning_salvo_gets_no_answer():
    table = Table(SALVO)
    for row, names in zip(
        "FGH", ("A1 A2 A3 A4 A5", "B1 B2 B3 B4 C1", "C2 C3 D1 D2 D3"), strict=True
    ):
        table.salvo(ANN, names)
        table.salvo(BOB, " ".join(f"{row}{n + 1}" for n in range(table.battle.shots_due())))
    assert table.salvo(ANN, "E1 E2 J1 J2 J3") == [HIT, SUNK + 4]
    assert table.battle.winner == ANN
    assert not table.battle.answer(BOB, MISS)


def test_n1_ten_ships_lie_across_or_down_on_ten_by_ten():
    assert (NO_TOUCH.rows, NO_TOUCH.columns) == (10, 10)
    assert Counter(NO_TOUCH.fleet) == {
        ("battleship", 4): 1,
        ("cruiser", 3): 2,
        ("destroyer", 2): 3,
        ("boat", 1): 4,
    }
    fits = [place(Placement(NO_TOUCH), "A5", direction) for direction in range(4)]
    assert fits == [True, True, False, False]


@pytest.mark.parametrize(
    ("cruiser", "allowed"),
    [
        (("D8", ACROSS), False),  # side by side
        (("C4", ACROSS), False),  # end to end
        (("D6", DOWN), False),  # corner to corner
        (("B4", ACROSS), False),  # likewise
        (("E7", ACROSS), True),
        (("C3", ACROSS), True),
        (("B1", DOWN), True),  # the left edge is not next to the right
    ],
)
def test_n2_ships_may_not_touch_even_at_a_corner(cruiser, allowed):
    fleet = Placement(NO_TOUCH)
    assert place(fleet, "C7", ACROSS)
    assert place(fleet, *cruiser) == allowed


def test_n3_a_hit_earns_another_shot():
    table = Table(NO_TOUCH)
    for name, answer, turn in [("A1", HIT, ANN), ("E4", SUNK + 6, ANN), ("J1", MISS, BOB)]:
        assert table.fire(ANN, name) == answer
        assert table.battle.turn == turn


def test_n4_the_squares_around_a_sunk_ship_count_as_shot():
    table = Table(NO_TOUCH)
    table.fire(ANN, "E1")
    assert table.shot(BOB) == "E1"
    assert table.fire(ANN, "E2") == SUNK + 5
    assert table.shot(BOB) == "D1 D2 D3 E1 E2 E3 F1 F2 F3"
    assert table.battle.waters[BOB].hits == 2
    assert not table.call(ANN, "F3")
    table.fire(ANN, "E4")
    revealed = [square_name(NO_TOUCH, at) for at in table.battle.revealed]
    assert revealed == ["D4", "D5", "E5", "F4", "F5"], "the water already known is not told again"
    assert table.shot(ANN) == ""


def test_m1_mini_is_classic_on_eight_by_eight_without_the_carrier():
    assert (MINI.rows, MINI.columns, square_name(MINI, 63)) == (8, 8, "H8")
    assert list(MINI.fleet) == [ship for ship in CLASSIC.fleet if ship[0] != "carrier"]
    assert not place(Placement(MINI), "A1", DOWN_RIGHT)
    table = Table(MINI)  # whose ships touch
    assert not table.battle.shoot(ANN, 64)
    assert table.fire(ANN, "A1") == HIT
    assert table.battle.turn == BOB


def test_h1_classic_has_a_switch_for_a_hit_to_earn_another_shot():
    assert (list(CLASSIC.options(2)), CLASSIC.usual_option) == ([0, 1], 0)
    assert all(list(game.options(2)) == [0] for game in (TRAVEL, SALVO, NO_TOUCH, MINI))
    table = Table(CLASSIC, switch=1)
    for name, answer, turn in [("E1", HIT, ANN), ("E2", SUNK + 4, ANN), ("E3", MISS, BOB)]:
        assert table.fire(ANN, name) == answer
        assert table.battle.turn == turn
