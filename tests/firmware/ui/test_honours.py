"""What a match earns, and for whom: levels, medals, and the records of named players."""

import pytest

from holdfast.store.flash import Flash
from holdfast.store.records import BY_GAME, BY_LEVEL, Records
from host_sim.players import Player, play
from host_sim.reading import key_of, keys_of
from support import scenes
from support.household import (
    begin_mini,
    from_pause,
    pass_on,
    players_file,
    settings_with,
    sink_the_computer,
    start_again,
    unit_with,
    walk,
)
from support.records import records_of
from support.scenes import choose, go_home, pointed_at, press

EASY, BEGINNER = b"\1", b"\4"
QUICK = settings_with(quick=1)


def wins(folder, level, count, player=0):
    """Return records with a run of wins at Classic."""
    records = Records(Flash(str(folder)), player)
    for _ in range(count):
        records.add(BY_GAME + b"classic", BY_LEVEL + level, True, 60)
    records.save()
    return (folder / "records").read_bytes()


def medals_in(seen):
    return [each.who for each in seen if each.screen == "Medal"]


def only(seen, screen):
    (reading,) = [each for each in seen if each.screen == screen]
    return reading


@pytest.mark.parametrize(
    ("level", "run", "default"),
    [(EASY, 0, "Beginner"), (EASY, 2, "Easy"), (BEGINNER, 2, "Beginner"), (BEGINNER, 3, "Easy")],
)
def test_the_level_at_hand_follows_the_wins(room, tmp_path, level, run, default):
    unit = unit_with(room, records=wins(tmp_path, level, run))
    walk(room, unit, "PLAY_THE_COMPUTER", "Mini")
    assert pointed_at(unit) == default
    assert unit.shows("try it!") == (run == 3)


def test_a_third_win_running_earns_medals_once_and_offers_the_next_level(room, tmp_path):
    unit = unit_with(room, settings=QUICK, records=wins(tmp_path, BEGINNER, 2))
    begin_mini(room, unit, "Beginner")
    seen = sink_the_computer(room, unit)
    earned = ["First win", "Hat trick", "Sharpshooter"]
    earned += ["Not a scratch"] * (not any("Oh no!" in (each.speaker or "") for each in seen))
    assert medals_in(seen) == earned
    assert "Computer needed" in only(seen, "Notice").text
    press(room, unit, "a")
    scenes.wait_for(room, unit, "Notice")
    assert unit.shows("3 wins running! Try the next level, Easy?")
    later = medals_in(sink_the_computer(room, unit))
    assert not set(later) & set(earned)
    go_home(room, unit)
    assert records_of(unit)[1][BY_LEVEL + EASY] == (1, 0, 12)

    start_again(room, unit)
    walk(room, unit, "RECORDS", "MEDALS")
    menu = unit.reading()
    ticked = {name for name, tick in zip(menu.items, menu.notes, strict=True) if tick}
    assert ticked == {*earned, *later}


@pytest.mark.parametrize("cut", [False, True])
def test_a_match_with_a_hint_is_marked_and_sets_no_record(room, cut):
    unit = unit_with(room, settings=QUICK)
    begin_mini(room, unit)
    from_pause(room, unit, "HINT")
    room.run_until(lambda: key_of(unit.reading().news) == "TRY_AT")
    if cut:
        start_again(room, unit)
        choose(room, unit, "CONTINUE")
    assert medals_in(sink_the_computer(room, unit)) == []
    assert unit.shows("With hints")
    if cut:  # so that it is counted from its save
        start_again(room, unit)
    else:
        go_home(room, unit)
    walk(room, unit, "RECORDS")
    assert records_of(unit) == (0, {})


def test_a_hint_at_dice_sets_no_record_either(room):
    unit = unit_with(room, settings=QUICK)
    player = Player(unit, "captain", against="Easy", seating="ht", score=2)
    play(room, [player], lambda: "HINT" in keys_of(unit.reading().extras or ()))
    from_pause(room, unit, "HINT")
    play(room, [player])
    go_home(room, unit)
    assert records_of(unit) == (0, {})


def test_six_players_can_be_named_and_one_removed_with_all_that_was_theirs(room, tmp_path):
    names = ["Ada", "Ben", "Cy", "Di", "Ed"]
    unit = unit_with(room, players=players_file(*names), records=wins(tmp_path, EASY, 1, player=1))
    walk(room, unit, "PLAY_THE_COMPUTER", "Ben", "Mini", "Hard")
    from_pause(room, unit, "PUT_ASIDE")
    walk(room, unit, "SETTINGS", "PLAYERS", "ADD_A_PLAYER")
    press(room, unit, "down", "a")
    room.run(200)
    assert unit.reading().items == [*names, "A"], "and there is no room for a seventh"
    walk(room, unit, "Ben", "REMOVE")
    press(room, unit, "b")
    assert records_of(unit)[1]
    walk(room, unit, "Ben", "REMOVE")
    press(room, unit, "a")
    walk(room, unit, "ADD_A_PLAYER")
    press(room, unit, "up", "a")

    start_again(room, unit)
    walk(room, unit, "PLAY_THE_COMPUTER")
    assert unit.reading().items == ["Ada", "Cy", "Di", "Ed", "A", "9"]
    walk(room, unit, "9", "Mini")
    assert pointed_at(unit) == "Beginner", "whoever has Ben's number inherits nothing"
    assert records_of(unit) == (0, {})


def test_a_win_names_its_player_and_is_theirs_alone(room):
    unit = unit_with(room, settings=QUICK, players=players_file("Ada", "Ben"))
    walk(room, unit, "PLAY_THE_COMPUTER", "Ben", "Mini", "Easy")
    pass_on(room, unit, lambda: scenes.aiming(unit))
    start_again(room, unit)
    choose(room, unit, "CONTINUE")
    seen = sink_the_computer(room, unit)
    assert only(seen, "Ending").text == "Ben beats Computer!"
    assert {each.title for each in seen if each.screen == "Medal"} == {"A medal for Ben!"}
    go_home(room, unit)

    walk(room, unit, "PLAY_THE_COMPUTER")
    assert pointed_at(unit) == "Ben", "so that one press picks him again"
    for name, streak, level in (("Ada", "Records", "Beginner"), ("Ben", "Streak: 1 won", "Easy")):
        start_again(room, unit)
        walk(room, unit, "RECORDS", name)
        assert unit.reading().title == streak
        press(room, unit, "b")
        walk(room, unit, "PLAY_THE_COMPUTER", name, "Mini")
        assert pointed_at(unit) == level


def test_a_match_that_is_passed_round_counts_for_both_players(room):
    unit = unit_with(room, players=players_file("Ada", "Ben", "Cy"))
    walk(room, unit, "PASS_AND_PLAY", "Cy", "Mini")
    assert unit.reading().items == ["Ada", "Ben", "A guest"]
    walk(room, unit, "Ada")
    assert unit.shows("Cy")
    scenes.lift_curtain(room, unit)
    scenes.resign(room, unit)
    scenes.wait_for(room, unit, "Ending")
    assert unit.shows("Cy resigned. The winner is Ada.")
    scenes.wait_for(room, unit, "Summary")
    go_home(room, unit)
    assert records_of(unit) == (0, {b"\x00mini": (1, 0, 0), b"\x20mini": (0, 1, 0)})


@pytest.mark.parametrize(("removed", "tallies"), [(False, {b"\x10mini": (0, 1, 0)}), (True, {})])
def test_a_match_with_a_guest_is_its_players_unless_they_have_gone(room, removed, tallies):
    unit = unit_with(room, players=players_file("Ada", "Ben"))
    walk(room, unit, "PASS_AND_PLAY", "Ben", "Mini", "A_GUEST")
    scenes.lift_curtain(room, unit)
    if removed:
        from_pause(room, unit, "PUT_ASIDE")
        walk(room, unit, "SETTINGS", "PLAYERS", "Ben", "REMOVE")
        press(room, unit, "a")
        start_again(room, unit)
        walk(room, unit, "CONTINUE")
        scenes.lift_curtain(room, unit)
    scenes.resign(room, unit)
    scenes.wait_for(room, unit, "Summary")
    go_home(room, unit)
    assert {key: tally for key, tally in records_of(unit)[1].items() if key[0] != 3} == tallies


def test_friends_in_two_languages_play_and_see_their_running_score(room):
    units = ann, bob = room.add_unit(language="de"), room.add_unit(language="fr")
    for played in (1, 2):
        scores = {}

        def watch(scores=scores):
            for unit in units:
                if key_of((seen := unit.reading()).title) == "RUNNING_SCORE":
                    scores[unit] = seen.title.fills[:2], unit.text()
            return all(unit.screen == "Standings" for unit in units)

        players = [
            Player(unit, "captain", played, unit is ann, seating="ht", score=1) for unit in units
        ]
        play(room, players, watch)
        won, lost = scores[ann][0]
        assert won + lost == played
        assert list(scores[bob][0]) == [lost, won]
        assert not any("You" in text for _, text in scores.values())
        room.run(1000)
        for unit in units:
            go_home(room, unit)
        assert records_of(ann)[1][BY_GAME + b"captain"][:2] == (won, lost)
