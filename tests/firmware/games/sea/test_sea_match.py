import random

import pytest

from dev import random_moves
from holdfast.games.sea import match as sea
from holdfast.games.sea.history import WATER
from holdfast.link.unpacking import unpack_terms
from holdfast.match import log
from holdfast.match.terms import Terms
from holdfast.rules.battle import HIT, MISS, SUNK
from holdfast.rules.games import find_game

TRAVEL, SALVO, NO_TOUCH = map(find_game, ("travel", "salvo", "notouch"))
ANSWER = 5


def sealed_match(seeds=(b"ann", b"bob"), match_id=b"0001", game=TRAVEL, option=0, fleet=None):
    """Return a match that has got as far as the coin, and each side's secrets."""
    match = sea.SeaMatch(match_id, Terms(game, option))
    secrets = [log.Secrets(seed) for seed in seeds]
    for side in (0, 1):
        shuffled = random_moves.fleet(game, random.Random(side).randrange)
        secrets[side].hidden[side] = fleet or shuffled.packed
        for _ in ("terms", "seal"):
            assert match.apply(side, match.owed(side, secrets[side])) == 0
    return match, secrets


def toss(match, secrets):
    for side in (0, 1):
        assert match.apply(side, match.owed(side, secrets[side])) == 0
    return match.battle.turn


@pytest.mark.parametrize("fixed_side", [0, 1])
def test_the_coin_is_fair_whatever_one_side_chooses(fixed_side):
    firsts = []
    for number in range(400):
        seeds = [b"%d" % number] * 2
        seeds[fixed_side] = b"always the same"
        firsts.append(toss(*sealed_match(seeds)))
    assert 165 < sum(firsts) < 235


def test_a_share_of_the_coin_must_match_its_seal():
    match, secrets = sealed_match()
    assert match.apply(0, match.owed(0, log.Secrets(b"a better coin"))) == log.BROKEN_SEAL
    assert match.apply(1, match.owed(0, secrets[0])) == log.BROKEN_SEAL
    assert match.counts == [2, 2]


def test_seals_differ_from_match_to_match():
    assert sealed_match()[0].seals[0] != sealed_match(match_id=b"0002")[0].seals[0]


def test_entries_out_of_place_are_refused_and_change_nothing():
    match, secrets = sealed_match()
    assert match.apply(0, sea.shot_entry(0)) == log.ILLEGAL_MOVE
    first = toss(match, secrets)
    before = match.counts[:], match.hashes[:]
    assert match.apply(1 - first, sea.shot_entry(0)) == log.ILLEGAL_MOVE
    assert match.apply(first, sea.shot_entry(60)) == log.ILLEGAL_MOVE
    assert match.apply(first, match.end_entry(first, log.FINISHED, secrets[first]))
    for kind in range(8):
        for length in (0, 2, 17, 32):
            assert match.apply(first, bytes((kind,)) + bytes(length)) == log.ILLEGAL_MOVE
    assert (match.counts, match.hashes) == before


def test_terms_come_back_whole_and_junk_does_not():
    packed = Terms(TRAVEL).packed
    assert unpack_terms(packed).game is TRAVEL
    for at in range(len(packed)):
        assert unpack_terms(packed[:at]) is None
        for byte in (11, 255):  # 9 would seat the Beginner
            assert unpack_terms(packed[:at] + bytes((byte,)) + packed[at + 1 :]) is None


def test_the_switch_is_part_of_the_terms_and_only_classic_has_it():
    classic = find_game("classic")
    assert unpack_terms(Terms(classic, 1).packed).option == 1
    assert unpack_terms(Terms(classic, 2).packed) is unpack_terms(Terms(SALVO, 1).packed) is None
    for switch in (0, 1):
        match, secrets = sealed_match(game=classic, option=switch)
        first = toss(match, secrets)
        fire(match, secrets, ship_of(match, secrets, 1 - first, 0)[0])
        assert match.awaits(first) == switch


def ship_of(match, secrets, side, index):
    return sea.Fleet(match.variant, secrets[side].hidden[side]).hull(index)


def fire(match, secrets, *squares):
    """Call the squares, and have them answered truly."""
    side = match.battle.turn
    assert match.apply(side, sea.shot_entry(*squares)) == 0
    while match.battle.called:
        assert match.apply(1 - side, match.owed(1 - side, secrets[1 - side])) == 0


def verdict(match, secrets, side):
    assert match.apply(side, match.end_entry(side, log.RESIGNED, secrets[side])) == 0
    list(match.audit(side))
    return match.verdicts[side]


def test_a_salvo_is_one_entry_and_each_answer_another():
    match, secrets = sealed_match(game=SALVO)
    first = toss(match, secrets)
    for squares in ((), (1,), (1, 2, 3, 4), (1, 2, 3, 4, 4), (1, 2, 3, 4, 100), range(6)):
        assert match.apply(first, sea.shot_entry(*squares)) == log.ILLEGAL_MOVE
    fire(match, secrets, 9, 3, 7, 1, 5)
    assert (match.counts[first], match.counts[1 - first]) == (3 + 1, 3 + 5)
    assert list(match.history.squares) == [9, 3, 7, 1, 5]
    assert match.apply(1 - first, bytes((ANSWER, MISS))) == log.ILLEGAL_MOVE
    assert verdict(match, secrets, 1 - first) == sea.VERIFIED


def test_the_audit_finds_a_lie_in_the_middle_of_a_salvo():
    match, secrets = sealed_match(game=SALVO)
    first = toss(match, secrets)
    carrier = ship_of(match, secrets, 1 - first, 0)
    assert match.apply(first, sea.shot_entry(*carrier)) == 0
    for answer in (HIT, HIT, MISS, HIT, HIT):
        assert match.apply(1 - first, bytes((ANSWER, answer))) == 0
    assert verdict(match, secrets, 1 - first) == carrier[2]


def test_the_water_around_a_wreck_is_in_the_history_and_passes_the_audit():
    match, secrets = sealed_match(game=NO_TOUCH)
    first = toss(match, secrets)
    fire(match, secrets, *ship_of(match, secrets, 1 - first, 9))
    waters = match.battle.waters[1 - first]
    assert list(match.history.answers) == [SUNK + 9] + [WATER] * (waters.shots - 1)
    assert sorted(match.history.squares) == list(filter(waters.is_shot, range(100)))
    assert verdict(match, secrets, 1 - first) == sea.VERIFIED


def test_a_no_touch_wreck_may_not_touch_another_hit():
    match, secrets = sealed_match(game=NO_TOUCH)
    first = toss(match, secrets)
    for square, answer, refusal in ((0, HIT, 0), (11, SUNK + 9, log.ILLEGAL_MOVE)):
        assert match.apply(first, sea.shot_entry(square)) == 0
        assert match.apply(1 - first, bytes((ANSWER, answer))) == refusal


def test_the_audit_finds_no_touch_ships_that_touch():
    a_row_each = b"".join((10 * row << 2).to_bytes(2) for row in range(10))
    match, secrets = sealed_match(game=NO_TOUCH, fleet=a_row_each)
    assert verdict(match, secrets, 0) == sea.FLEET_ILLEGAL
