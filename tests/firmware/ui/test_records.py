"""Each match is counted once, whenever the power goes."""

import pytest

from holdfast.store.flash import Flash
from holdfast.store.records import BY_FRIEND, BY_GAME, Records
from host_sim.players import Player, play
from host_sim.reading import keys_of
from support import scenes
from support.records import checked, full_records, records_of
from support.scenes import choose, press, resign, wait_for


def open_records(room, unit):
    room.run_until(lambda: unit.screen in ("Title", "Menu"))
    room.run(300)
    if unit.screen == "Title":
        press(room, unit, "a")
    choose(room, unit, "Records")
    room.run_until(lambda: "RESET" in keys_of(unit.reading().items))
    room.run(80)


def test_wins_losses_fewest_shots_and_the_streak_are_kept(room):
    units = ann, bob = scenes.start_battle(room)
    name = bob.peek("app.station.session.seats.peer.name")
    scenes.fire(room, ann, scenes.water(bob)[0])
    scenes.fire(room, bob, scenes.water(ann)[0])
    for square in sum(scenes.hulls(bob), []):  # noqa: RUF017
        scenes.await_turn(room, ann)
        scenes.fire(room, ann, square, then_ms=200)
    scenes.play_on(room, units)
    for unit in units:
        scenes.go_home(room, unit)
    assert records_of(ann)[0] == 1
    assert records_of(ann)[1][b"\0travel"] == (1, 0, 11)
    keys = b"\0travel", b"\2" + ann.mac + name.encode(), b"\4\2" + ann.mac
    assert records_of(bob) == (-1, dict.fromkeys(keys, (0, 1, 0)))

    for against in ("Hard", "Hard", "Player"):
        player = Player(ann, "travel", against=against)
        play(room, [player], lambda: ann.screen == "Placing")
        resign(room, ann)
        play(room, [player])
        scenes.go_home(room, ann)
    open_records(room, ann)
    assert ann.shows("Streak: 2 lost"), "a match that is passed round is nobody's"
    for page, row in (
        ("By game", "Travel won 1/3"),
        ("By computer level", "Hard won 0/2"),
        ("By friend", "won 1/1"),
        ("Pass and play", "Player 1 won 0/1 Player 2 won 1/1"),
        ("Fewest shots", "Travel 11"),
    ):
        choose(room, ann, page)
        assert ann.shows(row)
        press(room, ann, "b")
    choose(room, ann, "Reset")
    press(room, ann, "a")
    assert records_of(ann)[1], "hammering on A wipes nothing"
    choose(room, ann, "Reset")
    choose(room, ann, "Wipe them all")
    ann.power_off()
    ann.power_on()
    open_records(room, ann)
    assert records_of(ann) == (0, {}), "and the last match is not counted again"


def test_a_cut_at_any_moment_of_the_ending_leaves_the_match_counted_once(room):
    ann = room.add_unit()
    player = Player(ann, "mini", against="Easy")
    play(room, [player], lambda: ann.screen == "Shooting")
    scenes.await_turn(room, ann)
    states = []  # of the flash, which is all that a cut leaves

    def shows(screen):
        saves = ann.files("data")
        states.extend([saves] * (saves not in states))
        return ann.screen == screen

    resign(room, ann)
    room.run_until(lambda: shows("Ending"), 1000, every_ms=12)
    wait_for(room, ann, "Summary")
    room.run(500)
    assert "data/last" in ann.files("data"), "it can be replayed without leaving the summary first"
    ann.tap("b")
    room.run_until(lambda: shows("Menu"), 1000, every_ms=40)
    assert len(states) >= 4, "under way, finished, archived, and counted"
    for saves in states[1:]:
        for goes_on in (False, True) if "data/local" in saves else (False,):
            unit = room.add_unit(powered=False)
            for path, data in saves.items():
                unit.write_file(path, data)
            unit.power_on()
            if goes_on:
                play(room, [Player(unit, "mini", against="Easy")])
                scenes.go_home(room, unit)
            open_records(room, unit)
            keys = b"\0mini", b"\1\1", b"\4\1\1"
            assert records_of(unit) == (-1, dict.fromkeys(keys, (0, 1, 0)))
            unit.power_off()


def test_continuing_a_match_first_counts_the_one_that_it_will_replace(room):
    ann = room.add_unit()
    for cut in (False, True):
        player = Player(ann, "mini", against="Easy")
        play(room, [player], lambda: ann.screen == "Shooting")
        if cut:
            ann.power_off()
            ann.remove_file("data/records")
            ann.power_on()
            play(room, [player], lambda: ann.screen == "Shooting")
        resign(room, ann)
        play(room, [player])
        scenes.go_home(room, ann)
    assert records_of(ann)[0] == -2


def test_a_result_that_a_full_flash_refused_is_counted_once_there_is_room(room):
    ann = room.add_unit(powered=False)
    ann.write_file("data/records", full_records())
    ann.power_on()
    player = Player(ann, "mini", against="Easy")
    play(room, [player], lambda: ann.screen == "Placing")
    resign(room, ann)
    play(room, [player])
    ann.fill_flash()
    scenes.go_home(room, ann)
    assert records_of(ann)[0] == 3
    ann.free_flash()
    open_records(room, ann)
    assert ann.shows("Streak: 1 lost")


def test_a_linked_match_is_counted_after_a_cut_on_its_result(room):
    ann, bob = scenes.start_battle(room)
    resign(room, ann)
    wait_for(room, bob, "Ending")
    room.run(500)
    for _ in range(2):
        bob.power_off()
        bob.power_on()
        open_records(room, bob)
        assert bob.shows("Streak: 1 won")


def test_the_records_keep_the_forty_latest_friends_in_a_bounded_file(tmp_path):
    records = Records(Flash(str(tmp_path)))
    for number in (*range(60), 30):
        friend = BY_FRIEND + bytes((number,)) * 6 + b"x" * (number % 13)
        records.add(BY_GAME + b"game %d" % number + b"g" * 40, friend, True, 50)
    records.add(BY_GAME + b"mini", BY_FRIEND + bytes((30,)) * 6 + b"Renamed", False, 0)
    records.save()
    friends = Records(Flash(str(tmp_path))).tallies(BY_FRIEND)
    assert [friend.subject[0] for friend in friends] == [30, *range(59, 30, -1), *range(29, 19, -1)]
    assert friends[0].subject[6:] == b"Renamed"
    assert (friends[0].wins, friends[0].losses) == (2, 1)
    assert (tmp_path / "records").stat().st_size < 2700


@pytest.mark.parametrize("file", [full_records()[:-1], checked(b"\1x"), checked(b"\2ab\1c")])
def test_damaged_records_are_set_aside(room, file):
    ann = room.add_unit(powered=False)
    ann.write_file("data/records", file)
    ann.power_on()
    open_records(room, ann)
    press(room, ann, "b")
    assert ann.shows('The file "records" was damaged.')
    assert ann.files("data")["data/records.1"] == file
