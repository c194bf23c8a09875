"""Salvo, No-touch, Mini and Classic's switch, as they are played with the buttons."""

import pytest

from host_sim.players import Player, play
from host_sim.reading import key_of
from support import scenes
from support.marks import slow
from support.scenes import aim, choose, fire, hulls, mark, pause, press, wait_for, water

MISSED, STRUCK, CALM, AIMED = 1, 2, 3, 4


def marked(unit, kind):
    return [square for square, mark in enumerate(scenes.marks(unit)) if mark == kind]


def test_a_salvo_is_marked_and_unmarked_and_goes_out_in_one_piece(room):
    ann, bob = scenes.start_battle(room, "Salvo")
    patrol, sea = hulls(bob)[4], water(bob)
    assert ann.shows("Mark 5 more")
    mark(room, ann, sea[0], sea[1], sea[2], patrol[0])
    aim(room, ann, sea[1])
    press(room, ann, "b")
    assert marked(ann, AIMED) == sorted([sea[0], sea[2], patrol[0]]), "B takes the one in view"
    press(room, ann, "b")
    assert marked(ann, AIMED) == [sea[0], sea[2]], "and otherwise the last"
    mark(room, ann, sea[0])
    assert marked(ann, AIMED) == [sea[2]], "marking twice undoes it too"
    mark(room, ann, *patrol, sea[3], sea[4])
    assert ann.shows("All marked!")
    assert scenes.history(bob) == []
    press(room, ann, "a")
    room.run_until(lambda: marked(ann, MISSED), 1000)
    room.run(300)
    assert (marked(ann, MISSED), len(marked(ann, AIMED))) == ([sea[2]], 4), "one answer at a time"
    wait_for(room, ann, "Sinking")
    assert ann.shows("You sank my patrol boat!")
    room.run(5000)
    press(room, ann, "b")  # to bring the foe's waters back to the front
    assert (marked(ann, STRUCK), marked(ann, MISSED)) == (patrol, sea[2:5])
    assert bob.shows("Mark 4 more")


def test_a_hint_in_salvo_never_offers_a_marked_square(room):
    ann = room.add_unit()
    play(room, [Player(ann, "salvo", against="Easy")], lambda: ann.shows("Mark 5 more"))
    room.run(500)
    for _ in range(6):  # the last takes the place of a mark, and fires nothing
        pause(room, ann)
        choose(room, ann, "Hint")
        room.run(700)
        press(room, ann, "a")
    assert ann.shows("All marked!")
    assert len(marked(ann, AIMED)) == 5


def test_the_water_round_a_wreck_is_marked_and_cannot_be_shot(room):
    ann, bob = scenes.start_battle(room, "No-touch")
    (boat,) = hulls(bob)[9]
    fire(room, ann, boat, then_ms=4000)
    around = [s for s in range(100) if max(abs(s // 10 - boat // 10), abs(s % 10 - boat % 10)) == 1]
    assert marked(ann, CALM) == around
    fire(room, ann, around[0], then_ms=100)
    assert ann.shows("Shot already")
    assert ann.shows("YOUR TURN")


def test_dropping_each_spaced_ship_where_it_appears_places_them_all(room):
    ann, _ = scenes.start_placing(room, "No-touch")
    press(room, ann, "b", "down", "right")
    for _ in range(10):
        assert not ann.shows("ROOM!")
        press(room, ann, "a")
    assert ann.shows("All placed!")


def test_the_switch_is_shown_to_the_guest_and_gives_another_shot(room):
    units = ann, bob = scenes.meet(room)
    press(room, ann, "a")
    assert ann.shows("one shot <>")
    press(room, ann, "right", "a")
    wait_for(room, bob, "Notice")
    assert bob.shows("to play Classic. Hit shoots again.")
    scenes.play_on(room, units, until=lambda: ann.screen == bob.screen == "Shooting")
    shooter, target = scenes.in_turn_order(units)
    fire(room, shooter, hulls(target)[0][0])
    assert shooter.shows("YOUR TURN")
    fire(room, shooter, water(target)[0])
    assert target.shows("YOUR TURN")


@pytest.mark.parametrize(
    ("board", "first"),
    [("max7219-8x8", "Mini"), ("ws2812-8x8", "Mini"), ("max7219-32x8", "Classic")],
)
def test_a_grid_of_8_by_8_offers_mini_first(room, board, first):
    ann = scenes.start_menu(room, board)
    choose(room, ann, "Play the computer")
    assert scenes.pointed_at(ann) == first


def test_the_menu_remembers_each_games_terms_through_a_power_cut(room):
    def start(**terms):
        play(room, [Player(ann, **terms)], lambda: ann.screen in ("Placing", "Ordering"))
        ann.power_off()
        ann.remove_file("data/local")
        ann.power_on()

    ann = room.add_unit()
    start(game="classic", against="Hard", switch=True)
    start(game="admiral", against="Normal", seating="htc", score=7)
    wait_for(room, ann, "Title")
    press(room, ann, "a")
    choose(room, ann, "Play the computer")
    assert scenes.pointed_at(ann) == "Admiral's Game"
    press(room, ann, "a")
    assert ann.reading().notes == [7, 3, "Player", "Normal", "Hard"]
    press(room, ann, "b")
    assert key_of(ann.reading().notes[0]) == "SWITCH_AGAIN"
    choose(room, ann, "Classic")
    assert scenes.pointed_at(ann) == "Hard"


@pytest.mark.parametrize(
    ("game", "against", "board"),
    [
        ("salvo", "Hard", "max7219-8x8"),
        slow("salvo", "Player", "devkit-oled"),
        slow("notouch", "Normal", "ws2812-16x16"),
        slow("notouch", "Player", "max7219-32x8"),
        ("mini", "Easy", "ws2812-8x8"),
    ],
)
def test_a_new_game_is_played_to_the_end_on_one_unit_across_a_cut(room, game, against, board):
    ann = room.add_unit(board)
    player = Player(ann, game, against=against)
    play(room, [player], lambda: ann.screen == "Shooting" and len(scenes.history(ann)) > 20)
    before = scenes.history(ann)
    ann.power_off()
    ann.power_on()
    play(room, [player])
    assert ann.peek("app.station.session.match.winner") is not None
    assert scenes.history(ann)[: len(before)] == before
