import numpy as np
import pytest

from holdfast.rules import fleet
from holdfast.rules.games import find_game
from host_sim import Room
from host_sim.describe import enclosed_entries
from host_sim.players import Player, play
from support import scenes
from support.scenes import choose, fire, hulls, pause, press, start_battle, wait_for, water

END = 3
REFRESH_MS = 180
FLIGHT_MS = 580


def travel_square(unit, square):
    top, left = 7 + square // 12 * 7, 9 + square % 12 * 7
    return unit.pixels()[top : top + 6, left : left + 6]


def bytes_sent(room, unit, *buttons):
    before = unit.display.bytes_received
    unit.tap(*buttons)
    room.run(3 * REFRESH_MS)
    return unit.display.bytes_received - before


def ships_placed(unit):
    return len(unit.reading().ships)


def test_s8_a_coin_toss_picks_who_shoots_first():
    host_began = set()
    for seed in range(8):
        with Room(seed=seed) as room:
            host, guest = scenes.start_placing(room)
            host.press("a")
            guest.press("a")
            wait_for(room, host, "Toss")
            room.run(1500)
            name = guest.peek("app.station.session.seats.peer.name")
            began = host.shows("YOU SHOOT FIRST")
            assert guest.shows(f"{name} shoots first" if began else "YOU SHOOT FIRST")
            room.run(3000)
            assert host.shows("YOUR TURN" if began else "THEIR TURN")
            host_began.add(began)
        if len(host_began) == 2:
            break
    assert host_began == {True, False}


def test_t7_the_battle_cry_is_hold_fast(room):
    ann, bob = scenes.start_placing(room)
    ann.press("a")
    bob.press("a")
    wait_for(room, ann, "Cry")
    room.run(300)
    assert ann.shows("HOLD FAST!")
    assert bob.shows("HOLD FAST!")


def test_t6_a_miss_is_a_cross_and_a_hit_a_circle(room):
    ann, bob = start_battle(room)
    on_ship, in_water = hulls(bob)[0][0], water(bob)[0]
    fire(room, ann, on_ship, then_ms=FLIGHT_MS + 600)
    assert ann.shows("HIT!")
    assert bob.shows("HIT!")
    room.run(900)
    fire(room, ann, in_water, then_ms=FLIGHT_MS + 600)
    assert ann.shows("MISS!")
    assert bob.shows("MISS!")
    cross = np.eye(4, dtype=bool) | np.eye(4, dtype=bool)[::-1]
    rows, columns = np.mgrid[-2.5:3, -2.5:3]
    assert (travel_square(ann, in_water) == np.pad(cross, 1)).all()
    assert (travel_square(ann, on_ship) == (rows**2 + columns**2 <= 9)).all()
    room.run(600)
    assert ann.shows("THEIR TURN")
    assert bob.shows("YOUR TURN")


def test_a_sinking_is_announced_by_name(room):
    ann, bob = start_battle(room)
    for square in hulls(bob)[2]:
        fire(room, ann, square)
    assert ann.shows("You sank my frigate!")
    assert bob.shows("You sank my frigate!")


def test_a_second_shot_at_a_square_is_refused_and_costs_no_turn(room):
    ann, bob = start_battle(room)
    fire(room, ann, hulls(bob)[0][0])
    press(room, ann, "a")
    assert ann.shows("Shot already")
    assert ann.shows("YOUR TURN")


def test_the_cursor_is_named_and_moving_it_sends_little(room):
    ann, _ = start_battle(room, "Classic")
    assert ann.shows("E5")
    before = ann.display.bytes_received
    room.run_until(lambda: ann.display.bytes_received > before, every_ms=1)
    room.run(REFRESH_MS / 2)  # so that both counts have the same number of refreshes
    idle, moving = bytes_sent(room, ann), bytes_sent(room, ann, "right")
    assert ann.shows("E6")
    assert 0 < moving - idle < 128
    press(room, ann, *["down"] * 6, *["left"] * 6)
    assert ann.shows("A10")
    patched = ann.pixels().copy()
    press(room, ann, "b", "b")
    assert (ann.pixels() == patched).all()


def test_ships_are_placed_taken_back_and_shuffled(room):
    ann, _ = scenes.start_placing(room)
    press(room, ann, "b", "a", "up")
    assert ann.shows("NO ROOM!")
    press(room, ann, "a")
    assert ships_placed(ann) == 1
    press(room, ann, "down", "b", "a")
    assert list(fleet.hull(find_game("travel"), 3, ann.reading().ships[1])) == [12, 25, 38]
    pause(room, ann)
    choose(room, ann, "Take back a ship")
    assert ann.shows("Battleship")
    assert ships_placed(ann) == 1
    pause(room, ann)
    choose(room, ann, "Shuffle")
    room.run(200)
    first = ann.pixels().copy()
    press(room, ann, "right")
    room.run(200)
    assert ships_placed(ann) == 4
    assert (ann.pixels() != first).any()


def test_a_lost_answer_does_not_cost_a_second_shot(room):
    ann, bob = start_battle(room)
    room.air.drop_when = lambda frame: frame.sender == bob.mac
    fire(room, ann, hulls(bob)[0][0], then_ms=FLIGHT_MS + 600)
    assert bob.shows("HIT!")
    assert ann.shows("FIRE!")
    room.air.drop_when = None
    room.run(FLIGHT_MS + 200)
    assert ann.shows("HIT!")
    assert len(scenes.history(bob)) == 1


def test_a_match_ends_with_the_score_and_a_rematch(room):
    ann, bob = start_battle(room)
    ships = hulls(bob)
    fire(room, ann, water(bob)[0])
    fire(room, bob, water(ann)[0])
    for hull in ships:
        for square in hull:
            scenes.await_turn(room, ann)
            fire(room, ann, square)
    wait_for(room, ann, "Summary", 30_000)
    room.run(600)
    for words in ("YOU WIN!", "11 shots", "91% hits", "Verified"):
        assert ann.shows(words)
    assert bob.shows("YOU LOSE")
    assert all(travel_square(bob, hull[0])[2:4, 2:4].all() for hull in hulls(ann))
    press(room, ann, "a")
    room.run(500)
    assert bob.shows("Rematch?")
    bob.press("a")
    wait_for(room, ann, "Placing")
    wait_for(room, bob, "Placing")


def test_resigning_while_the_other_is_placing_and_paused(room):
    ann, bob = scenes.start_placing(room)
    pause(room, bob)
    pause(room, ann)
    choose(room, ann, "Resign")
    press(room, ann, "a")
    room.run(200)
    assert bob.shows("YOU WIN!")
    assert bob.shows("resigned.")
    wait_for(room, bob, "Summary")
    assert bob.shows("0 shots")


def test_no_frame_reveals_a_fleet_before_the_game_is_over(room):
    frames = []
    room.air.listen(frames.append)
    units = start_battle(room, "Classic")
    fleets = {unit.mac: unit.peek("app.ui.screen.chart.own_fleet.packed") for unit in units}
    scenes.play_on(room, units, "classic")
    over = next(n for n, f in enumerate(frames) if END in [e[0] for e in enclosed_entries(f.data)])
    for mac, packed in fleets.items():
        # Not even two ships of it, though the search does find the reveal at the end.
        parts = [packed[at : at + 4] for at in range(0, 8, 2)]
        assert not any(part in frame.data for frame in frames[:over] for part in parts)
        assert any(packed in frame.data for frame in frames[over:] if frame.sender == mac)
    last_answer = [e for e in enclosed_entries(frames[over].data) if e[0] != END][-1]
    assert last_answer[1] >= 2, "the first end entry must come with the last sinking"


@pytest.mark.slow
def test_the_same_seed_and_presses_give_the_same_pixels():
    def film(seed):
        with Room(seed=seed, loss=0.3) as room:
            units = [room.add_unit(), room.add_unit()]
            players = [Player(unit, "travel", number) for number, unit in enumerate(units)]
            pictures = []

            def watch():
                pictures.extend(unit.pixels().tobytes() for unit in units)
                return room.now_ms > 15_000

            play(room, players, watch)
            return pictures

    assert film(5) == film(5) != film(6)
