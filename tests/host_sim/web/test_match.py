import numpy as np
import pytest

from host_sim import Room
from host_sim.players import Player
from host_sim.web import PageServer
from support.browser import canvas_colours, canvas_pixels, key_for, point_at
from support.marks import slow
from support.page import eventually

LONGEST_MATCH_MS = 30 * 60_000


@pytest.mark.parametrize(
    ("game", "seating"),
    [
        ("captain", "ht"),
        slow("travel", None),
        slow("captain", "htht"),
        slow("admiral", "ht"),
        slow("admiral", "htth"),
    ],
)
def test_a_match_is_played_to_the_end_on_the_keyboard(open_page, game, seating):
    with Room(seed=1) as room:
        players = {
            n: Player(room.add_unit(), game, n, invites=n == 1, seating=seating, score=2)
            for n in (1, 2)
        }
        play_on_the_page(open_page, room, players)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board", ["t-display", "m5-core", "c6-lcd", "heltec-v3-solo", "cardputer", "cyd", "odroid-go"]
)
def test_the_computer_is_played_to_the_end_with_a_boards_own_controls(open_page, board):
    with Room(seed=1) as room:
        play_on_the_page(open_page, room, {1: Player(room.add_unit(board), "mini", against="Easy")})


def play_on_the_page(open_page, room, players):
    # The clock waits for the keys. Racing on, it would turn a tap on a busy host into a hold.
    with PageServer(room, speed=0) as server:
        page = open_page(server.url)
        while wishes := server.call(lambda: run_until_keys_are_wanted(server.live, players)):
            for number, presses in wishes.items():
                for press in presses:
                    make_press(page, server, number, press, players[number].hold_ms)
        for number in players:
            expect_canvas_to_match(page, server, number)


def run_until_keys_are_wanted(live, players):
    """Return what to press or touch on each unit, or nothing once the match is over."""
    while not all(player.finished for player in players.values()):
        run_until_fingers_rest(live)
        live.step(60)
        assert not any(unit.crashes for unit in live.room.units)
        assert live.room.now_ms < LONGEST_MATCH_MS, live.room.units
        wishes = {number: player.next_buttons() for number, player in players.items()}
        if any(wishes.values()):
            return wishes
    live.step(500)
    return None


def run_until_fingers_rest(live):
    while any(handheld.fingers.waiting for handheld in live.handhelds.values()):
        live.step()


def make_press(page, server, number, press, hold_ms):
    handheld = server.live.handhelds[number]
    if isinstance(press, str):
        device, keys = page.keyboard, [key_for(handheld.unit, number, press)]
    else:
        device, keys = page.mouse, []
        point_at(page, number, *press)
    waiting = handheld.fingers.waiting
    device.down(*keys)
    if hold_ms:
        eventually(lambda: handheld.fingers.waiting == waiting + 1)
        server.call(lambda: (run_until_fingers_rest(server.live), server.live.step(hold_ms)))
    device.up(*keys)
    eventually(lambda: handheld.fingers.waiting == (1 if hold_ms else waiting + 2))


def expect_canvas_to_match(page, server, number):
    display = server.live.handhelds[number].unit.display
    coloured = display.kind == "tft"
    shown = server.call(display.values if coloured else display.pixels)
    drawn = canvas_colours if coloured else canvas_pixels
    assert shown.any()
    eventually(lambda: np.array_equal(drawn(page, number), shown))
