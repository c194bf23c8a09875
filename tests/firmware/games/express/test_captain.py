from random import Random

import pytest

from dev.strength.express import (
    EASY,
    HARD,
    NORMAL,
    Perfect,
    Player,
    hard_wins,
    sampled_give_away,
)
from holdfast.rules.express import BURST, Attack, Position
from host_tools.engine.script import duel

BATTLESHIP, DESTROYER, CARRIER, SUBMARINE, PATROL = range(5)
GAMES = ("captain", "admiral")
LEVELS = (EASY, NORMAL, HARD)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_levels_rise_to_within_a_tenth_of_a_point_of_perfect_play(game):
    perfect = Perfect(game)
    easy, normal, hard = (
        sampled_give_away(game, level, perfect, count, seed=2)[0]
        for level, count in ((EASY, 30), (NORMAL, 30), (HARD, 150))
    )
    assert abs(hard) < 0.1
    assert 3 < normal < 15 < easy


def test_hard_wins_more_than_its_share_in_a_crowd():
    assert hard_wins("admiral", 3, 10, count=150, seed=1)[0] > 42


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_every_line_and_move_is_legal(game, level):
    random = Random(level)
    player = Player(game, level, random.randrange)
    for _ in range(100):
        seats = random.randint(2, 4)
        goal = random.choice(player.game.options(seats))
        assert sorted(player.order(goal)) == list(range(5))
        position = Position(bytes(8) + bytes([random.randrange(goal) * 17] * 2 + [0]))
        for seat in random.sample(range(seats), random.randint(2, seats)):
            position.set_line(seat, random.sample(range(5), random.randint(1, 5)))
        position.give_turn(random.randrange(seats))
        before = bytes(position.packed)
        ship, target, stay = player.choose(position, None, goal)
        assert position.packed == before
        assert ship in position.line(position.turn())
        attack = Attack(player.game, ship)
        if attack.aims_late:
            assert target is None
            attack.roll(random.randrange)
            again, target, _ = player.choose(position, attack, goal)
            assert (again, attack.target, len(attack.rolls)) == (ship, None, 1)
        else:
            assert not stay
        assert target in position.targets(player.game, ship)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("shown", [BATTLESHIP, DESTROYER])
def test_the_carrier_aims_at_what_its_first_roll_shows(level, shown):
    player = Player("admiral", level, lambda n: 0)
    attack = Attack(player.game, CARRIER)
    attack.rolls.append(bytes([shown] * 4 + [BURST, PATROL]))
    position = duel([CARRIER, PATROL], [BATTLESHIP, DESTROYER])
    assert player.choose(position, attack, 5)[1] == (1, shown)


def test_hards_carrier_stays_back_when_that_is_safer():
    player = Player("admiral", HARD, lambda n: 0)
    behind_decoys = duel([PATROL, SUBMARINE, CARRIER], [DESTROYER, PATROL, SUBMARINE, CARRIER])
    assert player.choose(behind_decoys, None, 5) == (CARRIER, None, True)


@pytest.mark.parametrize(("scores", "victim"), [((0x00, 0x00), 3), ((0x20, 0x00), 1)])
def test_between_equal_fleets_it_attacks_the_leader_or_else_the_next_player(scores, victim):
    position = Position(bytes(8) + bytes([*scores, 2]))
    for seat in range(4):
        position.set_line(seat, range(5))
    assert Player("captain", HARD, lambda n: 0).choose(position, None, 5)[1][0] == victim
