"""Scripted people find their way from wherever random presses have left a unit."""

from random import Random
from types import SimpleNamespace

import pytest

from host_sim import Room
from host_sim.players import Player, play
from host_sim.players.hands import Hands
from host_sim.players.rough import Leaver, Starter
from host_sim.players.sea import Gunner
from support.household import walk
from support.scenes import start_menu


@pytest.mark.parametrize(
    "detour",
    [("PLAY_THE_COMPUTER", "HANDICAP", "Mini", "EASY"), ("HOUSE_RULES", "NEW_GAME", "Mini")],
    ids=["handicap", "editor"],
)
def test_a_starter_backs_out_of_dials_that_it_did_not_ask_for(detour):
    with Room(seed=1) as room:
        unit = start_menu(room)
        walk(room, unit, *detour)
        room.run_until(lambda: unit.reading().dials)
        starter = Starter(unit, "mini", against="Easy")
        room.run_until(lambda: starter.act() or unit.screen == "Placing", 20_000)


def test_a_leaver_with_one_button_does_not_stop_at_the_result():
    with Room(seed=1) as room:
        unit = room.add_unit("heltec-v3-solo")
        play(room, [Player(unit, "captain", seating="ht", score=1, against="Easy")])
        leaver = Leaver(unit)
        room.run_until(lambda: leaver.act() or leaver.finished, 30_000)
        assert Hands(room, unit).offers("RECORDS")


@pytest.mark.parametrize("board", ["cyd", "t-display"])
def test_a_leaver_gets_past_a_notice_that_offers_only_ok(board):
    with Room(seed=1) as room:
        unit = start_menu(room, board)
        walk(room, unit, "SETTINGS", "ABOUT")
        room.run_until(lambda: unit.screen == "Notice")
        leaver = Leaver(unit)
        room.run_until(lambda: leaver.act() or leaver.finished, 30_000)
        assert Hands(room, unit).offers("RECORDS")


def test_a_gunner_tries_every_square_for_a_ship_that_has_no_room():
    gunner = Gunner(Random(1), "one")
    crowded = SimpleNamespace(by_hand=True, choose="", stops=[0])
    assert {gunner.place(crowded)[0] for _ in range(3000)} >= set(range(100))
