import pytest

from host_sim.players import Player, play
from host_sim.saves import read_match
from support import scenes
from support.marks import slow
from support.scenes import aiming, choose, fire, history, hulls, pause, press, wait_for


def play_alone(room, unit, game, against, until=None, **options):
    play(room, [Player(unit, game, 1, against=against, **options)], until)
    room.run(600)


def restart_and_continue(room, unit):
    unit.power_off()
    unit.power_on()
    wait_for(room, unit, "Menu")
    room.run(300)
    choose(room, unit, "Continue")


@pytest.mark.parametrize("board", ["devkit-oled", slow("max7219-8x8")])
@pytest.mark.parametrize("game", [slow("classic"), "travel", "captain", "admiral"])
def test_each_level_of_each_game_is_played_to_the_end(room, board, game):
    unit = room.add_unit(board)
    for level in ("Easy", "Normal", "Hard"):
        play_alone(room, unit, game, level, seating="ht", score=2)
        assert unit.peek("app.station.session.match.winner") is not None
        assert unit.peek("app.station.session.match.terms.level_of(1)") == 1 + [
            "Easy",
            "Normal",
            "Hard",
        ].index(level)
        while unit.screen != "Menu":
            press(room, unit, "b")
    assert room.air.frames_sent == 0


def test_the_radio_is_off_in_a_local_game_and_comes_back(room):
    ann, bob = scenes.meet(room)
    press(room, ann, "b")
    assert ann.radio_on
    play_alone(room, ann, "travel", "Easy", until=lambda: ann.screen == "Placing")
    assert not ann.radio_on
    pause(room, ann)
    choose(room, ann, "Put aside")
    room.run(6000)
    choose(room, ann, "Play a friend")
    room.run(1000)
    assert len(bob.reading().items) == 1


def test_the_computers_fleet_differs_after_each_power_on(room):
    ann = room.add_unit()
    fleets = set()
    for _ in range(3):
        play_alone(room, ann, "classic", "Hard", until=lambda: aiming(ann))
        fleets.add(ann.peek("app.station.session.secrets.hidden[1]"))
        ann.power_off()
        ann.remove_file("data/local")
        ann.power_on()
    assert len(fleets) == 3


def computers_shots(room, unit, cut):
    """Fire the same shots, and return the match's history."""
    play_alone(room, unit, "classic", "Hard", until=lambda: aiming(unit))
    for square in range(4):
        fire(room, unit, square, then_ms=0)
        room.run_until(lambda: unit.peek("app.ui.busy"), every_ms=2)
        if cut:
            restart_and_continue(room, unit)
        room.run_until(lambda: aiming(unit))
        room.run(500)
    return history(unit)


@pytest.mark.slow
def test_a_power_cut_while_the_computer_thinks_changes_no_shot(room):
    with type(room)(seed=room.seed) as twin:
        undisturbed = computers_shots(twin, twin.add_unit(), cut=False)
    assert computers_shots(room, room.add_unit(), cut=True) == undisturbed
    assert len(undisturbed) >= 8


def test_the_computers_shots_depend_only_on_what_it_is_told(room):
    """Two fleets that differ, from the same seed: the shots agree until the answers do not."""

    def shots(room, shuffles):
        unit = room.add_unit()
        play_alone(room, unit, "classic", "Hard", until=lambda: unit.screen == "Placing")
        for _ in range(shuffles):
            press(room, unit, "right")
            room.run(200)
        unit.press("a")
        play_alone(room, unit, "classic", "Hard", until=lambda: aiming(unit))
        fleet = hulls(unit)
        play_alone(room, unit, "classic", "Hard", until=lambda: len(history(unit)) > 20)
        return fleet, [(square, answer) for square, answer, side in history(unit) if side == 0]

    fleet, first = shots(room, 0)
    with type(room)(seed=room.seed) as twin:
        other_fleet, second = shots(twin, 1)
    assert fleet != other_fleet
    differs = next(
        n for n, (one, other) in enumerate(zip(first, second, strict=False)) if one != other
    )
    assert first[differs][0] == second[differs][0], "only an answer may be the first difference"


def test_a_hint_aims_beside_a_hit(room):
    ann = room.add_unit()
    play_alone(room, ann, "classic", "Easy", until=lambda: aiming(ann))
    hit = ann.peek("int.from_bytes(app.station.session.secrets.hidden[1][:2], 'big') >> 2")
    fire(room, ann, hit)
    room.run_until(lambda: aiming(ann))
    scenes.aim(room, ann, (hit + 55) % 100)
    pause(room, ann)
    choose(room, ann, "Hint")
    room.run(500)
    assert abs(ann.reading().cursor - hit) in (1, 10)


def test_the_owners_fleet_is_learned_once_and_a_rematch_follows(room):
    ann = room.add_unit()
    play_alone(room, ann, "travel", "Hard")
    habits = ann.files("data")["data/habits-travel"]
    assert len(habits) < 400
    ann.power_off()
    ann.write_file("data/local", ann.files("data")["data/last"])  # as a cut before it was archived
    restart_and_continue(room, ann)
    wait_for(room, ann, "Summary")
    room.run(500)
    assert ann.files("data")["data/habits-travel"] == habits
    press(room, ann, "a")
    wait_for(room, ann, "Placing")
    assert all(stream[-1][0] == 3 for stream in read_match(ann.files("data")["data/last"]).streams)


def test_a_curtain_hides_both_fleets_at_every_change_of_hands(room):
    ann = room.add_unit()
    holder = None

    def watch():
        nonlocal holder
        if ann.screen == "Notice":
            holder = ann.reading().title
        elif ann.screen in ("Shooting", "Placing"):
            side = ann.peek(
                "app.ui.screen.chart.side"
                if ann.screen == "Shooting"
                else "app.station.session.seats.side"
            )
            assert holder == f"Player {side + 1}"
        return ann.screen == "Shooting" and len(history(ann)) > 10

    play(room, [Player(ann, "travel", 1, against="Player")], watch)
    restart_and_continue(room, ann)
    room.run(5000)
    for _ in range(4):
        press(room, ann, "a")
        room.run(500)
    assert ann.shows("look away!")
    play_alone(room, ann, "travel", "Player")
    assert ann.shows("Verified")


def test_four_people_share_one_unit_in_express(room):
    ann = room.add_unit()
    play_alone(room, ann, "captain", "Player", seating="hhhh", score=2)
    assert ann.shows("WELL WON!")


def test_the_computer_plays_a_fleet_in_a_match_between_two_units(room):
    ann, bob = room.add_unit(), room.add_unit()
    room.air.loss = 0.2
    play(
        room, [Player(ann, "admiral", 1, seating="htc", score=3), Player(bob, "admiral", 2, False)]
    )
    room.run(1500)
    saves = [read_match(unit.files("data")["data/last"]) for unit in (ann, bob)]
    assert saves[0] == saves[1]
    assert ann.shows("Computer 3")
    assert bob.shows("Computer 3")


def test_a_local_match_and_a_linked_one_are_both_kept(room):
    ann, _ = scenes.start_battle(room)
    pause(room, ann)
    choose(room, ann, "Put aside")
    choose(room, ann, "Pass and play")
    choose(room, ann, "Classic")
    pause(room, ann)
    choose(room, ann, "Put aside")
    assert ann.reading().items[:2] == ["Continue"] * 2
    choose(room, ann, "Play the computer")
    press(room, ann, "a", "a")
    assert ann.shows("Unfinished: Classic")
