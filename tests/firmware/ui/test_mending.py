"""A picture of which only the changes were painted is the one that painting it whole gives."""

import random

import numpy
import pytest

from holdfast.games.express.table import SLIDE_MS
from host_sim.players import Player, play
from host_sim.reading import key_of
from support import scenes
from support.express_games import CARRIER, SUBMARINE
from support.records import full_records
from support.scenes import choose, press, wait_for

ARROWS = ("up", "down", "left", "right")
FRAME_GAPS_MS = (70, 90, 110, 150, 230, 300, 400)
PICTURE_MS = 100
REDRAW = "setattr(app.ui.screen, 'dirty', True)"
STOP_THE_CLOCK = "setattr(app.ui, 'step', lambda key, ms, step=app.ui.step: step(key, 0))"


def assert_as_redrawn(room, unit):
    room.run_until(lambda: not unit.busy, every_ms=1)  # or it may be in the midst of a view
    mended = unit.pixels().copy()
    unit.peek(f"app.ui.surface.forget(), {REDRAW}")
    room.run(PICTURE_MS)
    assert numpy.argwhere(mended != unit.pixels()).tolist() == [], unit.text()


def assert_frame_as_redrawn(room, unit):
    """Hold an animation still, so that both pictures are of one moment."""
    unit.peek(STOP_THE_CLOCK)
    room.run(30)  # for the pass that is under way
    room.run_until(lambda: not unit.peek("app.ui.busy"))
    unit.peek(REDRAW)
    room.run(2 * PICTURE_MS)
    assert_as_redrawn(room, unit)
    unit.peek("delattr(app.ui, 'step')")


def watch(room, unit):
    """Return the screens that were seen."""
    screens = set()
    for gap_ms in FRAME_GAPS_MS:
        room.run(gap_ms)
        assert_frame_as_redrawn(room, unit)
        screens.add(unit.screen)
    return screens


def wander(room, unit, screen, arrows=ARROWS, check=assert_as_redrawn):
    """Go along the row or list, then about at random."""
    assert unit.screen == screen
    for arrow in [arrows[-1]] * 12 + random.Random(1).choices(arrows, k=6):
        press(room, unit, arrow)
        check(room, unit)


def test_menus(room):
    ann = room.add_unit(powered=False)
    ann.write_file("data/records", full_records())
    ann.power_on()
    wait_for(room, ann, "Title")
    press(room, ann, "a")
    wander(room, ann, "Menu")
    for path in (["Settings"], ["Play the computer"], ["Records", "By friend"]):
        for item in path:
            choose(room, ann, item)
        wander(room, ann, "Menu", ("up", "down"))
        press(room, ann, *["b"] * len(path))


def test_a_title_with_the_widest_name(room):
    ann = scenes.start_menu(room)
    choose(room, ann, "Play the computer")
    choose(room, ann, "Travel")
    ann.peek("setattr(app.ui.screen, 'title', 'Unfinished: Wmmmmmmmmmmm')")
    ann.peek(REDRAW)
    wander(room, ann, "Menu")


def test_ordering(room):
    ann, _ = scenes.start_ordering(room)
    wander(room, ann, "Ordering", ("left", "right"))


@pytest.mark.parametrize("seating", ["ht", "htt", "htht"])
def test_the_express_table(room, seating):
    ann, bob = scenes.start_express(room, seating=seating)
    wander(room, bob, "Table")
    wander(room, ann, "Table")
    scenes.pick_ship(room, ann, SUBMARINE)
    press(room, ann, "a")
    room.run(scenes.SETTLE_MS)
    wander(room, ann, "Table")
    press(room, ann, "b")
    scenes.pick_ship(room, ann, CARRIER)
    press(room, ann, "a", "a")
    room.run(3000)
    press(room, ann, "a")
    room.run(scenes.SETTLE_MS)
    assert ann.shows("Hits:")
    wander(room, ann, "Table")


def test_an_arrow_as_the_attacker_slides_to_the_front(room):
    ann, _ = scenes.start_express(room)
    ships = [scenes.SHIP_KEYS.index(key_of(name)) for name in ann.reading().items]
    scenes.pick_ship(room, ann, next(ship for ship in ships[::-1] if ship != CARRIER))
    for wait_ms in range(SLIDE_MS - 60, SLIDE_MS + 60, 10):
        ann.press("a")
        room.run_until(lambda: ann.reading().percents, every_ms=5)
        room.run(wait_ms - ann.reading().age_ms)
        ann.press("right")
        room.run(200)
        assert_as_redrawn(room, ann)
        press(room, ann, "b")


@pytest.mark.parametrize("game", ["Classic", "Travel"])
def test_aiming(room, game):
    ann, bob = scenes.start_battle(room, game)
    scenes.fire(room, ann, scenes.water(bob)[1], then_ms=3000)
    for unit in (ann, bob):
        wander(room, unit, "Shooting")


def test_the_title_the_lobby_and_a_name(room):
    ann = room.add_unit()
    wait_for(room, ann, "Title")
    assert watch(room, ann) == {"Title"}
    scenes.enter_lobby(room, ann)
    assert watch(room, ann) == {"Nearby"}
    for _ in range(2):
        scenes.enter_lobby(room, room.add_unit())
        room.run(1500)
        watch(room, ann)
    wander(room, ann, "Nearby", check=assert_frame_as_redrawn)
    press(room, ann, "b")
    choose(room, ann, "Settings")
    choose(room, ann, "Name")
    wander(room, ann, "Naming")


def test_the_pages_of_the_rules_and_a_curtain_that_lifts(room):
    ann = scenes.start_menu(room)
    choose(room, ann, "How to play")
    choose(room, ann, "Classic")
    wander(room, ann, "Notice")
    press(room, ann, "b", "b")
    choose(room, ann, "Pass and play")
    choose(room, ann, "Classic")
    room.run(scenes.SETTLE_MS)
    for down in (True, False):
        ann.set_button("a", down)
        room.run(400)
        assert bool(ann.reading().filled) == down
        assert_frame_as_redrawn(room, ann)


@pytest.mark.parametrize("game", ["Classic", "Travel", "No-touch"])
def test_placing(room, game):
    ann, _ = scenes.start_placing(room, game)
    for button in ("right", "b", "down", "right", "a", "b", "left", "right", "b", "up"):
        press(room, ann, button)
        room.run(200)
        assert_frame_as_redrawn(room, ann)
    assert not ann.reading().fits
    watch(room, ann)
    wander(room, ann, "Placing", ("b", *ARROWS), assert_frame_as_redrawn)


SEA = {"Placing", "Toss", "Cry", "Shooting", "Sinking", "Ending", "Summary"}
EXPRESS = {"Ordering", "Notice", "Table", "Dice", "Ending", "Standings"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "screens", "replay"),
    [
        ("travel", SEA, "SeaReplay"),
        ("salvo", SEA, "SeaReplay"),
        ("admiral", EXPRESS, "ExpressReplay"),
    ],
    ids=["travel", "salvo", "admiral"],
)
def test_every_animation_of_a_match_and_its_replay(room, game, screens, replay):
    ann = room.add_unit()
    player = Player(ann, game, 1, against="Hard", seating="ht", score=2)
    moments, watched = set(), set()

    def finished():
        seen = ann.reading()
        moment = seen.screen, key_of(seen.title), key_of(seen.choose), seen.phase
        if seen.screen in screens and moment not in moments:
            moments.add(moment)
            room.run_until(lambda: not ann.tapping)
            watched.update(watch(room, ann))
        return player.finished

    play(room, [player], finished)
    assert watched >= screens
    wander(room, ann, ann.screen, check=assert_frame_as_redrawn)
    scenes.open_replay(room, ann, replay)
    wander(room, ann, replay, check=assert_frame_as_redrawn)
