"""Giving a handicap, and being offered one for a rematch."""

import pytest

from host_sim.players import Player, play
from host_sim.reading import key_of, keys_of
from support import scenes
from support.scenes import SETTLE_MS, choose, pause, press, resign, wait_for


def open_dials(room, unit, game):
    choose(room, unit, "HANDICAP")
    choose(room, unit, game)
    room.run(SETTLE_MS)


def handicap_of(unit):
    return list(unit.peek("app.station.session.match.terms.handicap"))


def side_of(unit):
    return unit.peek("app.station.session.seats.side")


def await_all(room, units, screen):
    for unit in units:
        wait_for(room, unit, screen)
    room.run(SETTLE_MS)


def tap_all(room, units, button):
    for unit in units:
        unit.tap(button)
    room.run(2 * SETTLE_MS)


@pytest.fixture
def beaten(room):
    """Two friends at the summary, of whom the first has lost three matches running."""
    units = loser, _ = scenes.start_placing(room)
    for number in range(3):
        if number:
            tap_all(room, units, "a")
            await_all(room, units, "Placing")  # with no question before
        resign(room, loser)
        await_all(room, units, "Summary")
    return units


def test_each_handicap_says_its_worth_and_only_one_side_has_any(room):
    unit = scenes.start_menu(room)
    choose(room, unit, "PASS_AND_PLAY")
    open_dials(room, unit, "Classic")
    assert unit.reading().items == ["Player 1", "Player 2"]
    press(room, unit, "right", "down", "left")
    assert key_of(unit.reading().title) == "WINS_IN_TEN"
    press(room, unit, "right", "right")
    assert unit.reading().notes == ["none", "+10 shots"]
    press(room, unit, "a")
    play(room, [Player(unit, against="Player")], lambda: unit.screen == "Shooting")
    assert handicap_of(unit) == [0, 2]
    assert unit.reading().title == "10 FREE"


def test_leds_say_the_worth_in_the_row(room):
    unit = scenes.start_menu(room, "max7219-8x8")
    choose(room, unit, "PASS_AND_PLAY")
    open_dials(room, unit, "Mini")
    press(room, unit, "right")
    assert scenes.pointed_at(unit) == "Player 1 Wins 7 games in 10"


def test_a_head_start_against_the_computer_is_fired_first_and_is_in_the_rules(room):
    unit = room.add_unit()
    player = Player(unit, "mini", against="Easy", handicap=b"\1\0")
    play(room, [player], lambda: unit.screen == "Shooting")
    pause(room, unit)
    choose(room, unit, "Rules")
    room.run(SETTLE_MS)
    press(room, unit, "a")
    room.run(200)
    assert unit.shows("You: a head start of 5 free shots.")
    scenes.restart(room, unit)
    play(room, [player], lambda: unit.screen == "Shooting" and len(scenes.history(unit)) >= 5)
    assert [defender for _, _, defender in scenes.history(unit)[:5]] == [1] * 5


def test_express_starts_with_the_points_given(room):
    unit = room.add_unit()
    player = Player(unit, "captain", against="Easy", seating="ht", score=3, handicap=b"\2\1")
    play(room, [player], lambda: unit.screen == "Table")
    assert handicap_of(unit) == [2, 1]
    assert unit.peek("[app.station.session.match.position.score(at) for at in (0, 1)]") == [2, 1]


def test_a_guest_sees_the_handicap_before_accepting(room):
    units = ann, bob = scenes.meet(room)
    press(room, ann, "a")
    open_dials(room, ann, "Salvo")
    press(room, ann, 1 - keys_of(ann.reading().items).index("YOU"), "right", "right", "right", "a")
    await_all(room, [bob], "Notice")
    press(room, bob, "a")
    assert bob.shows("You: an extra shot in every salvo.")
    press(room, bob, "a")
    await_all(room, units, "Placing")
    assert handicap_of(ann) == handicap_of(bob) == [3 * (seat == side_of(bob)) for seat in (0, 1)]


def test_both_take_the_suggestion_at_once_and_a_further_loss_raises_it(room, beaten):
    loser = beaten[0]
    for step, words in ((1, "3 wins running!"), (2, "+10 shots?")):
        tap_all(room, beaten, "a")
        assert all(unit.shows(words) for unit in beaten)
        tap_all(room, beaten, "a")
        await_all(room, beaten, "Placing")
        for unit in beaten:
            assert handicap_of(unit) == [step * (seat == side_of(loser)) for seat in (0, 1)]
        resign(room, loser)
        await_all(room, beaten, "Summary")


@pytest.mark.parametrize("gap_ms", [0, 12_000])
def test_if_only_one_takes_the_suggestion_one_of_them_is_asked(room, beaten, gap_ms):
    tap_all(room, beaten, "a")
    beaten[0].tap("a")
    room.run(gap_ms)
    beaten[1].tap("b")
    room.run(3000)
    host, guest = sorted(beaten, key=lambda unit: unit.shows("invites you"))
    assert host.shows("Waiting for")
    assert guest.shows("invites you")
    play(room, [Player(guest, invites=False)], lambda: host.screen == guest.screen == "Placing")
    assert handicap_of(host) == handicap_of(guest)


def test_a_friend_who_leaves_declines_the_evened_rematch(room, beaten):
    loser, winner = beaten
    for _ in range(2):
        tap_all(room, [winner], "a")
    assert loser.shows("Rematch?")
    tap_all(room, [loser], "b")
    room.run(1000)
    assert winner.shows("said no thanks")
