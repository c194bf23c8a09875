import pytest

from host_sim.players import Player, play
from host_sim.reading import key_of
from support import scenes
from support.express_games import BATTLESHIP, CARRIER, DESTROYER, SUBMARINE
from support.scenes import SETTLE_MS, choose, pause, pick_ship, press, start_express, wait_for

DICE_ROWS = slice(12, 44)
ENDED = 3  # a phase of the dice, after which comes only the one that says why


def line(unit):
    return unit.reading().line


def test_the_invitation_shows_the_terms(room):
    ann, bob = scenes.meet(room)
    name = scenes.pointed_at(bob)
    press(room, ann, "a")
    choose(room, ann, "Captain's Game")
    press(room, ann, "right", "right")
    assert ann.shows("First to < 5 >")
    press(room, ann, "down", "right", "up", "right", "right", "up", "right", "a")
    wait_for(room, bob, "Notice")
    assert bob.shows("Captain's Game. First to 7.")
    press(room, bob, "a")
    assert bob.shows(f"Fleets 1: {name}, 2: You, 3: You")
    assert bob.reading().choose == "Play"


def test_each_unit_always_keeps_a_fleet(room):
    ann, _ = scenes.meet(room)
    press(room, ann, "a")
    choose(room, ann, "Captain's Game")
    for button in ("down", "down", "right", "down", "left", "up", "up", "right", "left"):
        press(room, ann, button)
        places = ann.reading().notes[2:]
        assert 0 < places.count("Here") < len(places)


def test_a_line_is_ordered_by_hand_or_shuffled(room):
    ann, _ = scenes.start_ordering(room)
    first = line(ann)
    press(room, ann, "right", "right", "b")
    assert line(ann) == [first[2], *first[:2], *first[3:]]
    press(room, ann, "b")
    assert line(ann) == [*first[:2], *first[3:], first[2]]
    by_hand = line(ann)
    press(room, ann, "up")
    assert line(ann) == by_hand
    pause(room, ann)
    choose(room, ann, "Shuffle")
    seen = set()
    for _ in range(5):
        press(room, ann, "up")
        seen.add(tuple(line(ann)))
    assert len(seen) > 2


def test_only_ships_in_reach_can_be_picked_and_each_shows_its_chance(room):
    ann, _ = start_express(room, seating="htt")
    pick_ship(room, ann, DESTROYER)
    for words in ("Destroyer", "6 2 4", "* = 2 hits"):
        assert ann.shows(words)
    press(room, ann, "a")
    percents = {"Battleship": 59, "Destroyer": 76, "Carrier": 89, "Submarine": 76, "Patrol": 89}
    picked = []
    for _ in range(8):
        press(room, ann, "right")
        picked.append(ann.reading().index)
        name = scenes.pointed_at(ann)
        assert ann.shows(name)
        assert ann.shows(f"{percents[name]}%")
    assert len(set(picked)) == 4
    press(room, ann, "b")
    pick_ship(room, ann, SUBMARINE)
    press(room, ann, "a")
    assert len(ann.reading().items) == 10


def test_both_units_show_the_same_roll_and_the_next_waits_for_a_press(room):
    ann, bob = start_express(room)
    pick_ship(room, ann, BATTLESHIP)
    press(room, ann, "a", "a")
    room.run(6000)
    assert ann.shows("roll 1 of 4")
    assert bob.shows("roll 1 of 4")
    assert ann.pixels()[DICE_ROWS].any()
    assert (ann.pixels()[DICE_ROWS] == bob.pixels()[DICE_ROWS]).all()
    press(room, ann, "a")
    assert bob.shows("roll 2 of 4")
    press(room, bob, "a")
    assert ann.reading().phase < bob.reading().phase


def test_the_carrier_can_stay_and_continue_after_a_power_cut(room):
    ann, bob = start_express(room)
    before = ann.reading().lines
    pick_ship(room, ann, CARRIER)
    press(room, ann, "a")
    choose(room, ann, "Stay put and roll")
    room.run(3000)
    rolled = ann.pixels()[DICE_ROWS].copy()
    ann.power_off()
    ann.power_on()
    wait_for(room, ann, "Menu")
    press(room, ann, "a")
    room.run(3000)
    assert (ann.pixels()[DICE_ROWS] == rolled).all()
    press(room, ann, "a")
    assert ann.shows("pick a target")
    assert bob.peek("[app.station.session.match.position.line(seat) for seat in (0, 1)]") == before


@pytest.mark.parametrize(("seating", "text"), [("ht", "resigned."), ("htht", "The rest play on.")])
def test_resigning_withdraws_all_of_a_units_fleets(room, seating, text):
    ann, bob = start_express(room, seating=seating)
    pause(room, ann)
    choose(room, ann, "Resign")
    press(room, ann, "a")
    room.run(300)
    assert ann.shows("YOU LOSE")
    assert bob.shows(text)
    ann.power_off()
    scenes.play_on(room, [bob])
    assert bob.screen == "Standings"
    assert not bob.shows("YOU LOSE")


def test_both_families_fit_in_one_power_on(room):
    units = ann, _ = start_express(room, score=1)
    for game in ("admiral", "classic"):
        scenes.play_on(room, units, game, until=lambda: ann.screen in ("Standings", "Shooting"))
        if game == "admiral":
            scenes.play_on(room, units)
            for unit in units:
                press(room, unit, "b")
    pause(room, ann)
    choose(room, ann, "Rules")
    assert ann.shows("Hide five ships")


def attacks_shown(room, unit, player=None):
    """Return how each attack ends and why, up to the player's next turn."""
    endings = []

    def watch():
        seen = unit.reading()
        if seen.screen == "Dice" and seen.phase >= ENDED:
            ending = seen.who, seen.target, seen.faces, seen.title
            endings.extend([ending] * (ending not in endings))
        elif player and not endings and seen.screen != "Dice":
            player.act()
        elif key_of(seen.choose) in ("ROLL_AGAIN", "GO_AND_AIM") and not unit.tapping:
            unit.tap("a")
        return endings and key_of(seen.title) == "PICK_A_SHIP"

    room.run_until(watch, 60_000, 100)
    room.run(SETTLE_MS)
    return endings


def test_the_last_round_can_be_seen_again(room):
    ann = room.add_unit()
    player = Player(ann, "captain", against="Easy", seating="ht", score=5)
    play(room, [player], lambda: key_of(ann.reading().title) == "PICK_A_SHIP")
    first = attacks_shown(room, ann, player)
    assert [who for who, *_ in first] == ["", "", "Computer", "Computer"]
    table, counts = ann.pixels().copy(), ann.peek("app.station.session.match.counts")
    pause(room, ann)
    choose(room, ann, "See the last round")
    assert attacks_shown(room, ann) == first
    assert (ann.pixels() == table).all()
    assert ann.peek("app.station.session.match.counts") == counts


@pytest.mark.parametrize("game", ["captain", "admiral"])
def test_a_computers_turn_on_small_leds_takes_under_five_seconds(room, game):
    ann = room.add_unit("max7219-8x8")
    player = Player(ann, game, against="Hard", seating="ht", score=5)
    turns_ms = []
    while len(turns_ms) < 4:
        play(room, [player], lambda: ann.screen == "Dice" and ann.reading().phase == ENDED)
        room.run_until(lambda: ann.screen != "Dice")
        began = room.now_ms
        room.run_until(lambda: key_of(ann.reading().title) == "PICK_A_SHIP", 30_000, 50)
        turns_ms.append(room.now_ms - began)
    assert 1000 < min(turns_ms) <= max(turns_ms) < 5000
