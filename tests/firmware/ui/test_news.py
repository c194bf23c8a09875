"""A cut, a pause or putting a match aside skips no news, and forgets no aim."""

import pytest

from host_sim.players import Player, play
from support import scenes
from support.records import records_of
from support.scenes import choose, mark, pause, press, resign, restart, wait_for


def shots_told(room, unit, ms):
    """Return the squares of the shots that are told meanwhile."""
    told = {}
    for _ in range(ms // 200):
        room.run(200)
        if (seen := unit.reading()).telling and not seen.flying:
            told[unit.peek("app.ui.screen.chart.square")] = seen.news
    assert all(told.values())
    return list(told)


def carry_on(room, unit):
    restart(room, unit)
    choose(room, unit, "Continue")


def test_continue_tells_a_salvo_that_came_unseen(room):
    ann, bob = scenes.start_battle(room, "Salvo")
    salvo = scenes.water(bob)[:5]
    pause(room, bob)
    mark(room, ann, *salvo)
    press(room, ann, "a")
    room.run(500)
    choose(room, bob, "Put aside")
    choose(room, bob, "Continue")
    assert shots_told(room, bob, 5000) == salvo

    pause(room, bob)
    choose(room, bob, "Put aside")
    choose(room, bob, "Continue")
    assert shots_told(room, bob, 2000) == [], "what has been told is not told again"

    answer = scenes.water(ann)[:5]
    mark(room, bob, *answer)
    press(room, bob, "a")
    room.run(300)
    carry_on(room, bob)
    assert shots_told(room, bob, 5000) == answer


@pytest.mark.parametrize("cut", [False, True])
def test_the_marks_and_the_aim_are_kept(room, cut):
    ann, _ = scenes.start_battle(room, "Salvo")
    mark(room, ann, 0, 11, 22)
    scenes.aim(room, ann, 78)
    before = ann.pixels().copy()
    if cut:
        room.run(1200)
        carry_on(room, ann)
    else:
        pause(room, ann)
        choose(room, ann, "Put aside")
        choose(room, ann, "Continue")
    room.run(1000)
    assert ann.shows("Mark 2 more")
    assert (ann.pixels() == before).all()


def test_a_cut_on_the_winning_roll_shows_it_again_and_then_the_result(room):
    ann = room.add_unit()
    player = Player(ann, "captain", against="Hard", seating="ht", score=1)
    play(room, [player], lambda: "data/last" in ann.files("data"))
    assert ann.screen in ("Dice", "Table")
    carry_on(room, ann)
    room.run_until(lambda: ann.shows("a ship!"), 30_000, every_ms=300)
    wait_for(room, ann, "Ending")


@pytest.mark.parametrize("screen", ["Ending", "Summary"])
def test_a_result_is_offered_until_it_has_been_seen(room, screen):
    ann, bob = scenes.start_battle(room)
    resign(room, ann)
    wait_for(room, bob, screen)
    room.run_until(lambda: "data/last" in bob.files("data"), 200)
    restart(room, bob)
    assert bob.shows("Continue last result")
    press(room, bob, "a")
    room.run(500)
    assert bob.shows("YOU WIN!")
    wait_for(room, bob, "Summary")
    room.run(4000)
    restart(room, bob)
    assert bob.screen == "Title"
    assert records_of(bob)[0] == 1


def test_a_match_that_is_set_aside_is_told_of_after_any_number_of_starts(room):
    ann = room.add_unit(powered=False)
    for name in ("local", "records"):
        ann.write_file(f"data/{name}", b"not a save")
    for _ in range(2):
        restart(room, ann)
    press(room, ann, "a")
    assert ann.shows("The saved match was damaged.")
    press(room, ann, "a")
    restart(room, ann)
    press(room, ann, "a")
    assert ann.shows("Play a friend")


@pytest.mark.parametrize("placed", [0, 1, 2])
def test_an_early_resignation_casts_no_doubt(room, placed):
    units = scenes.start_placing(room)
    for unit in units[:placed]:
        press(room, unit, "a")
    room.run(5000)
    resign(room, units[0])
    for unit in units:
        wait_for(room, unit, "Summary")
    room.run(500)
    assert [unit.shows("Unverified") for unit in units] == [False, False]
