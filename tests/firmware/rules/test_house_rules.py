"""House games and handicaps: the numbered rules, and what holds for any legal row."""

from itertools import islice
from random import Random

import pytest

from dev.strength.bare_match import BareMatch, computer
from dev.strength.house import reckoning_worth, tenths
from holdfast.games.sea import dockyard
from holdfast.games.sea.computer import hint
from holdfast.games.sea.match import VERIFIED, shot_entry
from holdfast.link.unpacking import read_terms, unpack_terms
from holdfast.match.handicap import with_handicap
from holdfast.match.offer import offer
from holdfast.match.terms import Terms, seat_byte
from holdfast.rules.battle import HIT, MISS, Battle
from holdfast.rules.game import EXTRA_SHOT, HOUSE, DiceGame
from holdfast.rules.games import GAMES, find_game
from holdfast.rules.limits import fault_of
from holdfast.rules.placement import Placement
from holdfast.rules.rows import AGAIN, DIAGONALS, SALVO, SPACED, pack_row, sea_game, unpack_row
from holdfast.text.keys import Text
from host_sim.house_rules import draw_game, draw_handicap
from host_tools.generators import finish

TWO = b"\0\1"
FAMILIES = pytest.mark.parametrize("family", ["sea", "express"])
REASONS = {
    Text.UNKNOWN_RULES,
    Text.BAD_GRID,
    Text.BAD_FLEET,
    Text.BAD_SHIP,
    Text.CROWDED,
    Text.CROWDED_IF_SPACED,
    Text.SALVO_OR_AGAIN,
    Text.POWERS_NEED_CLASSIC,
    Text.BAD_TILE,
    Text.UNSINKABLE,
}


def sea(rows=6, columns=6, lengths=(3, 2), switches=0):
    return sea_game(HOUSE, ("Ours",), rows, columns, switches, lengths)


def dice(*first):
    return DiceGame(HOUSE, "Ours", [(*first, 0)] + [(8, 2, 1, 1, 0)] * 4)


def turns(battle, answers):
    """Return who fired each of some single shots."""
    sides = []
    for answer in answers:
        side = battle.turn
        assert battle.shoot(side, battle.fired[side])
        assert battle.answer(1 - side, answer)
        sides.append(side)
    return sides


def random_terms(chance, family, seats=TWO):
    game = draw_game(chance, family)
    option = chance.choice(game.options(len(seats)))
    handicap = draw_handicap(chance, family, len(seats), option)
    return with_handicap(offer(game, option, seats), handicap)


def test_h2_a_house_game_sets_the_grid_the_fleet_and_four_switches():
    game = sea(7, 9, (6, 5, 4, 3, 2, 1))
    assert (game.rows, game.columns) == (7, 9)
    names = ["6-ship", "carrier", "battleship", "cruiser", "patrol", "boat"]
    assert [ship.id for ship in game.fleet] == names
    for switch in (0, DIAGONALS, SPACED, AGAIN, SALVO):
        game = unpack_row(pack_row(sea(switches=switch)))
        assert Placement(game).fits(2) == (switch == DIAGONALS)
        assert (Placement.unpack(game, bytes((0, 0, 0, 9 << 2))) is None) == (switch == SPACED)
        battle = Battle(game, 0)
        assert battle.shots_due() == (2 if switch == SALVO else 1)
        if switch != SALVO:
            assert turns(battle, [HIT, MISS]) == [0, 0 if switch == AGAIN else 1]
    assert fault_of(sea(switches=AGAIN | SALVO)) == Text.SALVO_OR_AGAIN


@pytest.mark.parametrize(
    ("within", "beyond", "reason"),
    [
        ((3, 3, [1]), (2, 3, [1]), "BAD_GRID"),
        ((3, 3, [1]), (3, 2, [1]), "BAD_GRID"),
        ((10, 10), (11, 10), "BAD_GRID"),
        ((5, 12), (5, 13), "BAD_GRID"),
        ((5, 11), (6, 11), "BAD_GRID"),
        ((10, 10, [1]), (10, 10, []), "BAD_FLEET"),
        ((10, 10, [1] * 10), (10, 10, [1] * 11), "BAD_FLEET"),
        ((10, 10, [10, 10]), (10, 10, [10, 10, 1]), "BAD_FLEET"),
        ((6, 6, [6]), (6, 6, [7]), "BAD_SHIP"),
        ((6, 6, [1]), (6, 6, [0]), "BAD_SHIP"),
        ((6, 6, [6, 6]), (6, 6, [6, 6, 1]), "CROWDED"),
        ((5, 6, [3, 3], SPACED), (5, 6, [4, 3], SPACED), "CROWDED_IF_SPACED"),
    ],
)
def test_h3_a_house_game_keeps_to_the_limits_of_the_table(within, beyond, reason):
    assert unpack_row(pack_row(sea(*within)))
    with pytest.raises(ValueError, match=f"^{getattr(Text, reason)}$"):
        unpack_row(pack_row(sea(*beyond)))


def test_h4_one_side_may_have_a_head_start_or_an_extra_shot():
    classic, salvo = find_game("classic"), find_game("salvo")
    for help, first in ((1, 0), (1, 1), (2, 0)):
        answers = [HIT] + [MISS] * 5 * help
        sides = turns(Battle(classic, first, 1, bytes((0, help))), answers)
        assert sides == [1] * 5 * help + [first]
    battle = Battle(salvo, 1, 0, b"\1\0")
    assert turns(battle, [MISS] * 5) == [0] * 5
    assert (battle.turn, battle.shots_due()) == (1, 5)

    extra = bytes((EXTRA_SHOT, 0))
    assert turns(Battle(classic, 0, 0, extra), [MISS] * 6) == [0, 0, 1, 0, 0, 1]
    assert turns(Battle(classic, 0, 0, extra), [HIT, MISS]) == [0, 1]
    assert turns(Battle(classic, 0, 1, extra), [HIT, MISS, HIT, MISS, MISS]) == [0, 0, 0, 0, 1]
    assert [Battle(salvo, first, 0, extra).shots_due() for first in (0, 1)] == [6, 5]
    for handicap, allowed in ((b"\0\3", True), (b"\1\1", False), (b"\4\0", False)):
        terms = with_handicap(offer(classic, 0, TWO), handicap)
        assert bool(unpack_terms(terms.packed)) == allowed


def test_h5_a_fleet_may_start_with_points_below_the_goal_and_no_ship_is_removed():
    def terms(goal, handicap):
        return with_handicap(offer(find_game("captain"), goal, b"\0\1\0"), handicap)

    bare = BareMatch(unpack_terms(terms(3, b"\2\0\1").packed), 1)
    bare.secrets.hidden.update(dict.fromkeys(range(3), bytes(range(5))))
    bare.settle()
    position = bare.match.position
    assert [position.score(seat) for seat in range(3)] == [2, 0, 1]
    assert [len(position.line(seat)) for seat in range(3)] == [5, 5, 5]
    for goal, handicap in ((2, b"\2\0\0"), (1, b"\0\0\1"), (10, b"\3\0\0")):
        assert unpack_terms(terms(goal, handicap).packed) is None


def test_h6_tiles_keep_to_their_ranges_and_every_ship_can_sink_every_other():
    for tile in ((1, 1, 1, 1), (8, 4, 1, 8), (4, 1, 2, 8), (1, 1, 99, 8), (3, 4, 0, 3)):
        assert unpack_row(pack_row(dice(*tile))).tiles[0] == (*tile, 0)
    for numbers in ((0, 1, 1), (9, 1, 1), (8, 0, 1), (8, 5, 1), (8, 1, 0), (8, 1, 9)):
        assert fault_of(dice(*numbers[:2], 1, numbers[2])) == Text.BAD_TILE
    for tile in ((3, 4, 1, 4), (3, 4, 2, 7), (3, 4, 0, 4)):
        assert fault_of(dice(*tile)) == Text.UNSINKABLE


@FAMILIES
def test_any_row_and_handicap_come_back_from_their_terms(family):
    chance = Random(1)
    for _ in range(200):
        seats = b"\0\1\1\0"[: 2 if family == "sea" else chance.randint(2, 4)]
        terms = random_terms(chance, family, seats)
        heard = read_terms(terms.packed)
        assert vars(heard.game) == vars(terms.game)
        assert (heard.option, heard.seats, heard.handicap) == (terms.option, seats, terms.handicap)
        assert with_handicap(heard, bytes(len(seats))).packed == (
            offer(terms.game, terms.option, seats).packed
        )


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_game_of_the_table_keeps_its_plain_terms_until_it_has_a_handicap(game):
    option = game.options(2)[-1]
    helped = with_handicap(offer(game, option, TWO), b"\0\1")
    assert helped.packed == Terms(game, option).packed + b"\0\0\1"
    assert read_terms(helped.packed).game is game
    assert with_handicap(helped, b"\0\0").packed == Terms(game, option).packed


@FAMILIES
def test_spoiled_terms_are_refused_with_a_reason_or_are_legal(family):
    chance = Random(2)
    reasons = set()
    for _ in range(60):
        packed = random_terms(chance, family).packed
        for at in range(len(packed)):
            byte = bytes((chance.choice((0, 1, 9, 10, 13, 38, 99, 255, chance.randrange(256))),))
            for spoiled in (packed[:at], packed[:at] + byte + packed[at + 1 :]):
                try:
                    terms = read_terms(spoiled)
                except ValueError as error:
                    reasons.add(error.args)
                else:
                    assert terms.game.name.isprintable()
                    assert BareMatch(terms, 1).match.counts == [1, 1]
    assert len(reasons) >= 3
    assert reasons <= {(reason,) for reason in REASONS}


def test_any_fleet_is_soon_placed():
    chance = Random(3)
    tight = [sea(3, 5, [1] * 3, SPACED), sea(5, 12, [2] * 10), sea(5, 12, [12, 4, 4], DIAGONALS)]
    tight += [sea(10, 10, [10, 10], SPACED), sea(5, 10, [1] * 10, SPACED), sea(3, 10, [1] * 10)]
    for game in tight + [draw_game(chance, "sea") for _ in range(150)]:
        assert not fault_of(game)
        fleet = Placement(game)
        assert len(list(islice(fleet.shuffle(chance.randrange), 5000))) < 5000
        assert Placement.unpack(game, fleet.packed)
        assert Placement.unpack(game, finish(dockyard.place(game, 3, chance.randrange)))


def by_hints(bare, seat):
    match = bare.match
    # A hint in Express is Hard's move.
    if match.terms.game.family == "express" or not match.under_way():
        return computer(bare, seat)
    marked = []
    for _ in range(match.battle.shots_due()):
        marked.append(finish(hint(match, seat, bare.whim, marked)))
    return shot_entry(*marked)


@FAMILIES
@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_level_and_the_hints_finish_any_game(family, level):
    chance = Random(level)
    for number in range(15):
        seats = bytes(seat_byte(side, level) for side in (0, 1))
        bare = BareMatch(random_terms(chance, family, seats), number)
        bare.play([computer, by_hints])
        assert bare.match.ends == [1, 1]
        for side in (0, 1) if family == "sea" else ():
            list(bare.match.audit(side))
            assert bare.match.verdicts[side] == VERIFIED


@pytest.mark.parametrize(
    "game",
    [sea(10, 10, [10]), sea(10, 10, [7, 2], SPACED), sea(5, 12, [12, 8], SALVO)],
    ids=["long", "spaced", "salvo"],
)
def test_many_hits_on_a_long_ship_do_not_overflow_the_computers_scores(game):
    bare = BareMatch(offer(game, 0, bytes((seat_byte(0, 3), seat_byte(1, 2)))), 1)
    assert bare.match.shots_of(bare.play([computer, computer])) < game.squares // 2


def test_the_computer_beats_random_play_with_tiles_that_it_has_no_table_for():
    assert reckoning_worth(150, 1) > 0.62


def test_ten_in_ten_is_said_only_of_what_is_all_but_sure():
    assert [tenths(share) for share in (0.64, 0.66, 0.96, 0.97)] == [6, 7, 9, 10]
