"""An LED screen blinks and scrolls, so its golden picture is a strip of frames, a row a screen."""

import numpy as np
import pytest
from PIL import Image

from host_sim.players import Player, play
from host_sim.reading import key_of
from support import scenes
from support.golden import Album, screens_drawn
from support.marks import slow

BOARDS = [slow("max7219-8x8"), slow("max7219-32x8"), "ws2812-8x8", slow("ws2812-16x16")]
FRAME_GAPS_MS = [70, 120, 240, 300, 420, 600]
LED_PX = 4
LATE_SQUARES = 30


def moment(unit):
    """Say what makes a screen worth another row."""
    seen = unit.reading()
    if seen.screen == "Shooting":
        late = len(scenes.history(unit)) > LATE_SQUARES
        marking = key_of(seen.news) in ("MARK_MORE", "ALL_MARKED") and seen.due in (0, 2)
        return [seen.title, *["late"] * late, *[f"{seen.due} to mark"] * marking]
    details = {
        "by hand": seen.screen == "Placing" and seen.by_hand and len(seen.ships) == 2,
        "target": seen.percents,
        "asks": key_of(seen.choose) in ("ROLL_AGAIN", "GO_AND_AIM"),
    }
    return [words for words, holds in details.items() if holds]


class Film:
    def __init__(self, room, unit):
        self.room, self.unit = room, unit
        self.rows = {}

    def look(self, game=""):
        screen = self.unit.screen
        if screen in (None, "Screen"):
            return
        sea = screen in ("Placing", "Shooting", "Summary")
        label = " ".join([screen, *[game] * sea, *moment(self.unit)])
        if label not in self.rows and not label.endswith(("FIRE!", "! late")):
            self.rows[label] = [self.frame(gap_ms) for gap_ms in FRAME_GAPS_MS]

    def frame(self, gap_ms):
        self.room.run(gap_ms)
        lights = self.unit.colours().repeat(LED_PX, 0).repeat(LED_PX, 1).clip(24)
        lights[::LED_PX] = lights[:, ::LED_PX] = 0
        return np.pad(lights, ((0, 4), (0, 6), (0, 0)))

    def sheet(self):
        return Image.fromarray(np.vstack([np.hstack(frames) for frames in self.rows.values()]))


@pytest.mark.parametrize("board", BOARDS)
def test_every_screen_on_leds_against_an_oled(room, tmp_path, board):
    unit, friend = room.add_unit(board), room.add_unit()
    film = Film(room, unit)
    room.run(600)
    film.look()
    unit.press("a")
    film.look()
    scenes.choose(room, unit, "Settings")
    for item in ("Name", "Self-test"):
        scenes.choose(room, unit, item)
        film.look()
        scenes.press(room, unit, "b")
    unit.power_off()
    unit.power_on()
    for game in ("classic", "travel", "admiral"):
        players = [Player(unit, game, 1, seating="ht", score=2), Player(friend, game, 2, False)]

        def finished(game=game, players=players):
            film.look(game)
            return all(player.finished for player in players)

        play(room, players, finished)
        room.run(500)
        for player in players:
            while player.unit.screen != "Menu":
                scenes.press(room, player.unit, "b")
                room.run(400)
        if game != "classic":
            scenes.choose(room, unit, "Replay last match")
            room.run(500)
            scenes.press(room, unit, "left", "left", "left")
            film.look()
            scenes.press(room, unit, "b")
    scenes.tour_house_rules(room, unit, film.look)
    assert (
        {label.split()[0] for label in film.rows} == screens_drawn("led") == screens_drawn("pixel")
    )
    assert all(np.max(frames) > 24 for frames in film.rows.values())
    if unit.display.kind == "ws2812":
        assert unit.display.peak_current_ma <= unit.profile.display.current_limit_ma

    album = Album("led", tmp_path)
    album.compare(film.sheet(), board, captions=list(film.rows))
    assert not album.different


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
def test_the_variants_on_leds(room, tmp_path, board):
    unit = room.add_unit(board)
    film = Film(room, unit)
    for game in ("salvo", "notouch", "mini"):

        def seen_enough(game=game):
            if unit.screen in ("Placing", "Shooting"):
                film.look(game)
            return any(game in label and "late" in label for label in film.rows)

        play(room, [Player(unit, game, 1, against="Normal")], seen_enough)
        unit.power_off()
        unit.remove_file("data/local")
        unit.power_on()
    album = Album("led", tmp_path)
    album.compare(film.sheet(), board + "-variants", captions=list(film.rows))
    assert not album.different
