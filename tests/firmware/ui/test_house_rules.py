"""Making, playing, sharing and keeping house games, through buttons and pixels."""

import pytest

from holdfast.rules.game import HOUSE
from holdfast.rules.rows import DIAGONALS, SPACED, pack_row, sea_game
from host_sim.house_rules import house_file
from host_sim.players import Player, play
from host_sim.players.hands import Hands
from host_sim.reading import key_of, keys_of
from host_tools.saves.layout import write_list, write_records
from support import scenes
from support.scenes import SETTLE_MS, choose, pause, press, resign, wait_for


def pond(name="Pond", rows=5, switches=0):
    return sea_game(HOUSE, (name,), rows, 5, switches, [2, 1])


def owner_of(room, house, board="devkit-oled"):
    """Return a unit at its main menu."""
    unit = room.add_unit(board, powered=False)
    unit.write_file("data/house", house)
    unit.power_on()
    Hands(room, unit).reach_title()
    press(room, unit, "a")
    return unit


def walk(room, unit, *items):
    for item in items:
        Hands(room, unit).wait_for_item(item)
        choose(room, unit, item)
    room.run(SETTLE_MS)


def answer(room, unit, *buttons):
    for button in buttons:
        press(room, unit, button)
        room.run(SETTLE_MS)


def house_of(unit):
    return unit.files("data").get("data/house")


def friends(room, hosts, guests=()):
    units = [owner_of(room, house_file(*games)) for games in (hosts, guests)]
    for unit in units:
        choose(room, unit, "PLAY_A_FRIEND")
    room.run_until(lambda: all(unit.screen == "Nearby" and unit.reading().items for unit in units))
    room.run(SETTLE_MS)
    return units


def accept_and_finish(room, host, guest):
    play(room, [Player(guest, invites=False)], lambda: host.screen == guest.screen == "Placing")
    resign(room, host)
    for unit in (host, guest):
        wait_for(room, unit, "Summary")
    room.run(SETTLE_MS)


@pytest.mark.parametrize("board", ["devkit-oled", "t-display", "cyd", "cardputer", "max7219-8x8"])
def test_a_game_is_made_in_every_scheme(room, board):
    unit = scenes.start_menu(room, board)
    walk(room, unit, "HOUSE_RULES", "NEW_GAME", "Mini")
    press(room, unit, "left", 1, "right")
    answer(room, unit, "a", "a")
    assert house_of(unit) == house_file(sea_game(HOUSE, ("House 1",), 7, 9, 0, [4, 3, 3, 2]))


def test_a_game_beyond_the_limits_is_not_saved_and_leaving_it_asks_first(room):
    unit = scenes.start_menu(room)
    walk(room, unit, "HOUSE_RULES", "NEW_GAME", "Classic")
    press(room, unit, *["left"] * 5)
    assert unit.shows("Too crowded")
    answer(room, unit, "a")
    assert unit.shows("Ships may cover a third of the sea.")
    answer(room, unit, "a", "b")
    walk(room, unit, "GO_ON_EDITING")
    assert unit.reading().notes[0] == 5
    answer(room, unit, "b")
    walk(room, unit, "DISCARD")
    assert keys_of(unit.reading().items) == ["NEW_GAME"]
    assert house_of(unit) is None


def test_salvo_and_hit_again_switch_each_other_off(room):
    unit = scenes.start_menu(room)
    walk(room, unit, "HOUSE_RULES", "NEW_GAME", "Travel")
    assert keys_of(unit.reading().notes[-2:]) == ["ON", "OFF"]
    press(room, unit, "up", "right")
    assert keys_of(unit.reading().notes[-2:]) == ["OFF", "ON"]


def test_an_edited_tile_is_the_one_played_with(room):
    unit = scenes.start_menu(room)
    walk(room, unit, "HOUSE_RULES", "NEW_GAME", "Admiral's Game")
    press(room, unit, "down", *["left"] * 7)
    answer(room, unit, "a")
    assert unit.shows("Every ship needs dice enough to sink every other.")
    answer(room, unit, "a")
    press(room, unit, *["right"] * 5, "down", "left", "down", "left")
    answer(room, unit, "a", "a", "b")
    play(room, [Player(unit, "House 1", against="Easy")], lambda: unit.screen == "Table")
    tile = unit.peek("tuple(app.station.session.match.terms.game.tiles[0])")
    assert tuple(tile) == (6, 3, 0, 4, 0)


def test_four_games_are_kept_and_each_can_be_renamed_or_removed(room):
    games = [pond(name) for name in "ABCD"]
    unit = owner_of(room, house_file(*games))
    walk(room, unit, "HOUSE_RULES")
    assert unit.reading().items == list("ABCD")
    walk(room, unit, "B", "REMOVE")
    answer(room, unit, "b")
    assert house_of(unit) == house_file(*games)
    walk(room, unit, "B", "REMOVE")
    answer(room, unit, "a")
    walk(room, unit, "D", "RENAME")
    answer(room, unit, "up", "a")
    name = unit.reading().items[2]
    assert name != "D"
    assert house_of(unit) == house_file(games[0], games[2], pond(name))
    assert key_of(unit.reading().items[3]) == "NEW_GAME"


def test_a_bad_row_on_the_flash_is_not_offered_says_why_and_can_be_removed(room):
    crowded = sea_game(HOUSE, ("Jam",), 3, 3, 0, [3, 3])
    unit = owner_of(room, write_records([write_list([pack_row(crowded), b"?", pack_row(pond())])]))
    walk(room, unit, "PLAY_THE_COMPUTER")
    assert unit.reading().items[-3:] == ["Admiral's Game", "Pond", "Handicap"]
    answer(room, unit, "b")
    walk(room, unit, "HOUSE_RULES")
    for reason in ("Ships may cover a third of the sea.", "Its rules may need a newer Holdfast."):
        walk(room, unit, "CANNOT_BE_PLAYED")
        assert unit.shows(reason)
        answer(room, unit, "a")
    assert house_of(unit) == house_file(pond())


def test_changing_or_removing_a_game_leaves_its_match_as_it_was(room):
    unit = owner_of(room, house_file(pond()))
    player = Player(unit, "Pond", against="Easy")
    play(room, [player], lambda: scenes.aiming(unit) and any(scenes.marks(unit)))
    room.run(2000)
    scenes.await_turn(room, unit)
    marks = scenes.marks(unit)
    pause(room, unit)
    walk(room, unit, "PUT_ASIDE", "HOUSE_RULES", "Pond", "CHANGE")
    answer(room, unit, "right", "a")
    assert house_of(unit) == house_file(pond(rows=6))
    walk(room, unit, "Pond", "REMOVE")
    answer(room, unit, "a")
    scenes.restart(room, unit)
    player = Player(unit, "Pond", against="Easy")
    play(room, [player], lambda: unit.screen == "Shooting")
    assert scenes.marks(unit) == marks
    play(room, [player])
    scenes.open_replay(room, unit, "SeaReplay")


def test_a_guest_reads_what_is_special_and_may_keep_the_game(room):
    game = pond(switches=DIAGONALS | SPACED)
    ann, bob = friends(room, [game])
    scenes.invite(room, ann, bob, "Pond")
    for words in ("invites you to play Pond.", "A sea of 5 by 5, with ships 2, 1 long."):
        assert bob.shows(words)
        answer(room, bob, "a")
    assert bob.shows("Ships may lie on a slant. Ships may not touch.")
    assert ann.shows("Waiting for")
    accept_and_finish(room, ann, bob)
    answer(room, bob, "b")
    assert bob.shows("Keep this game?")
    answer(room, bob, "a")
    assert house_of(bob) == house_file(game)
    answer(room, ann, "b")
    assert ann.screen == "Menu"


def test_a_kept_game_takes_a_free_name_and_is_not_offered_again(room):
    own = pond("House 1", rows=4)
    ann, bob = friends(room, [pond("House 1")], [own])
    scenes.invite(room, ann, bob, "House 1")
    accept_and_finish(room, ann, bob)
    answer(room, bob, "b", "a")
    assert bob.shows("Your game is called House 2.")
    answer(room, bob, "a")
    assert house_of(bob) == house_file(own, pond("House 2"))
    play(room, [Player(bob, invites=False)], lambda: bob.screen == "Nearby")
    answer(room, ann, "b")
    play(room, [Player(ann, "House 1")], lambda: bob.screen == "Notice")
    accept_and_finish(room, ann, bob)
    answer(room, bob, "b")
    assert bob.screen == "Menu"


@pytest.mark.parametrize(("choice", "after"), [("KEEP_MY_FOUR", "ABCD"), ("C", "AB*D")])
def test_a_fifth_game_is_kept_only_in_place_of_another(room, choice, after):
    games = {name: pond(name, rows=4) for name in "ABCD"}
    ann, bob = friends(room, [pond()], games.values())
    scenes.invite(room, ann, bob, "Pond")
    accept_and_finish(room, ann, bob)
    answer(room, bob, "b", "a")
    walk(room, bob, choice)
    assert house_of(bob) == house_file(*[games.get(name, pond()) for name in after])


@pytest.mark.parametrize(("rows", "asked"), [(5, 0), (6, 1)])
def test_crossed_invitations_start_unless_games_of_one_name_differ(room, rows, asked):
    units = friends(room, [pond()], [pond(rows=rows)])
    for unit in units:
        press(room, unit, "a")
        press(room, unit, "up", "up")
    room.run(SETTLE_MS)
    for unit in units:
        unit.tap("a")
    room.run(3000)
    assert sum(unit.shows("invites you to play Pond") for unit in units) == asked
    players = [Player(unit, invites=False) for unit in units]
    play(room, players, lambda: all(unit.screen == "Placing" for unit in units))
    assert len({unit.peek("app.station.session.match.variant.rows") for unit in units}) == 1


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        (b"\1\5\5\0\2\2\1", b"\1\5\5\0\2\5\5", "Ships may cover a third of the sea."),
        (b"\1\5\5\0\2\2\1", b"\7\5\5\0\2\2\1", "Its rules may need a newer Holdfast."),
    ],
)
def test_a_row_that_the_guest_cannot_play_is_explained_on_both_units(room, good, bad, reason):
    ann, bob = friends(room, [pond()])
    # As a later Holdfast might, whose limits are wider.
    spoil = f"setattr(t, 'packed', t.packed.replace({good!r}, {bad!r}))"
    handshake = "__import__('sys').modules['holdfast.link.handshake'].Handshake"
    invite = f"lambda h, p, t, invite={handshake}.invite: ({spoil}, invite(h, p, t))"
    ann.peek(f"setattr({handshake}, 'invite', {invite})")
    scenes.invite(room, ann, bob, "Pond")
    assert bob.shows(f"game cannot be played. {reason}")
    assert ann.shows("cannot play this yet. Update your friend's handheld.")
