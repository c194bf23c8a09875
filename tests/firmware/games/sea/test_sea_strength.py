"""Whole seeded games. `make strength` plays enough of them to measure tenths of a shot."""

from statistics import fmean
from zlib import crc32

import pytest

from dev.strength import sea
from dev.strength.sea import Figure, Trial, count_shots
from dev.strength.sea_referee import (
    VARIANTS,
    placed,
    seeded,
    sink,
    squares_of,
    transcript,
)
from holdfast.games.sea.habits import learn
from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL
from holdfast.rules.game import Variant
from holdfast.rules.placement import Placement
from host_tools.scripts import firmware_with, run_script

CLASSIC, TRAVEL, _, NOTOUCH = VARIANTS[:4]


def shots(trial, owners):
    return fmean(n for number in range(owners) for n in count_shots(trial, 0, number))


def learnt(variant, fleets, record=b""):
    for fleet in fleets:
        record = learn(variant, record, squares_of(fleet))
    return record


@pytest.mark.slow
def test_the_levels_are_in_order_and_in_range():
    assert shots(Trial("classic", HARD), 4) < 47
    assert 52 <= shots(Trial("classic", NORMAL), 8) <= 62
    assert 72 <= shots(Trial("classic", EASY), 2) <= 85
    assert shots(Trial("travel", HARD), 3) < 42


def test_beginner_often_loses_to_random_shots():
    games = [n for owner in range(6) for n in count_shots(Trial("classic", BEGINNER), 0, owner)]
    assert 25 <= fmean(map(sea.lost_to_chance, games)) <= 45
    assert (sea.lost_to_chance(16), sea.lost_to_chance(100)) == (0, pytest.approx(91.5))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "owners"), [("salvo", 2), ("notouch", 3), ("mini", 2)])
def test_the_levels_are_in_order_in_the_other_games(game, owners):
    hard, normal, easy = (shots(Trial(game, level), owners) for level in (HARD, NORMAL, EASY))
    assert hard < normal < easy


def test_hard_shoots_as_it_did_when_its_strength_was_measured():
    # A few games cannot show the loss of half a shot, but they do show any change.
    below = seeded(5)
    games = [sink(placed(variant, NORMAL, below), HARD, below) for variant in [CLASSIC, TRAVEL] * 6]
    assert crc32(b"".join(games)) == 1964479980, "run `make strength`, then update this"


@pytest.mark.slow
@pytest.mark.parametrize("variant", [CLASSIC, TRAVEL], ids=lambda variant: variant.id)
def test_hard_varies_its_opening_and_leaves_no_square_safe_early(variant):
    below = seeded(12)
    games = [sink(placed(variant, NORMAL, below), HARD, below)[::2] for _ in range(150)]
    assert len({game[:5] for game in games}) > len(games) / 2
    early = b"".join(game[: variant.squares // 3] for game in games)
    assert len(set(early)) == variant.squares


def test_micropython_places_learns_and_shoots_as_cpython_does():
    with firmware_with(*sea.REFEREE_MODULES) as folder:
        lines = run_script(folder, transcript)
    assert len(lines) == 8 * len(VARIANTS)
    assert lines == list(transcript())


@pytest.mark.parametrize(
    ("kinds", "most"),
    [(("edges",), 30), (("favourite",), 20), (("edges", "left"), 36)],
)
def test_hard_learns_a_habit_and_follows_a_change(kinds, most):
    assert shots(Trial("classic", HARD, kinds[-1], kinds), 1) < most


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.id)
def test_uniform_fleets_seldom_pass_for_a_habit_and_the_record_stays_small(variant):
    below, record, fooled = seeded(6), b"", 0
    for _ in range(100):
        record = learnt(variant, [placed(variant, NORMAL, below)], record)
        fooled += any(record[4 : 4 + variant.squares])
        assert len(record) <= 300
    assert fooled <= 5


def test_only_hard_uses_a_record_and_only_a_sound_one():
    fleet = placed(CLASSIC, NORMAL, seeded(7))
    record = learnt(CLASSIC, [fleet] * 3)
    assert sink(fleet, NORMAL, seeded(8), record) == sink(fleet, NORMAL, seeded(8))
    unaided = sink(fleet, HARD, seeded(8))
    assert len(sink(fleet, HARD, seeded(8), record)) < len(unaided)
    foreign = learnt(TRAVEL, [placed(TRAVEL, NORMAL, seeded(7))] * 3)
    for spoiled in (record[:50], b"junk" + record[4:], foreign):
        assert sink(fleet, HARD, seeded(8), spoiled) == unaided
        assert learnt(CLASSIC, [fleet], spoiled) == learnt(CLASSIC, [fleet])


@pytest.mark.parametrize("level", [EASY, NORMAL, HARD])
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.id)
def test_fleets_are_legal_and_varied(variant, level):
    below = seeded(9)
    fleets = [placed(variant, level, below) for _ in range(60)]
    assert all(Placement.unpack(variant, fleet.packed) for fleet in fleets)
    assert len({fleet.packed for fleet in fleets}) == len(fleets)
    squares = b"".join(map(squares_of, fleets))
    assert len(set(squares)) > 0.9 * variant.squares
    assert max(map(squares.count, squares)) < 0.6 * len(fleets)


def test_hard_places_a_fleet_even_when_its_first_ships_leave_no_room():
    tight = Variant("tight", "Tight", 3, 3, (("boat", 1),) * 4, spaced=True)
    below = seeded(11)
    for _ in range(5):
        assert sorted(squares_of(placed(tight, HARD, below))) == [0, 2, 6, 8]


def on_shore(variant, level, part=slice(None)):
    below = seeded(10)
    squares = b"".join(squares_of(placed(variant, level, below))[part] for _ in range(30))
    return fmean(square // 10 in (0, 9) or square % 10 in (0, 9) for square in squares)


def test_hard_keeps_more_of_its_ships_on_the_shore():
    assert on_shore(CLASSIC, HARD) > 1.5 * on_shore(CLASSIC, NORMAL)


def test_hard_keeps_its_no_touch_boats_off_the_shore():
    boats = slice(-4, None)
    assert on_shore(NOTOUCH, HARD, boats) < 0.5 * on_shore(NOTOUCH, NORMAL, boats)


def test_a_missed_limit_is_reported(capsys):
    results = {Trial("a"): [[43, 45], [46, 46]], Trial("b"): [[43], [43]]}
    assert sea.judge_shots(Figure("Gap", Trial("a"), Trial("b"), least=2), results.get)
    assert not sea.judge_shots(Figure("Mean", Trial("a"), most=44.3), results.get)
    assert sea.judge_shots(Figure("Turns", Trial("a"), measure=lambda n: -(-n // 5)), results.get)
    _, mean, turns = capsys.readouterr().out.splitlines()
    assert "45.00 ± 1.00" in mean
    assert "9.50 ± 0.50" in turns
