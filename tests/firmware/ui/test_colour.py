"""Colour panels: what is painted when, and a sheet of golden pictures for each size."""

import pytest
from PIL import Image

from host_sim.players import Player, play
from host_sim.players.hands import Hands
from support import scenes
from support.golden import Album, screens_drawn
from support.marks import slow

STILL = "setattr(app.ui.surface, 'drift', None)"
SIZES = [slow("t-display"), slow("c6-lcd"), "cyd"]


def painted_anew(room, unit):
    unit.peek("app.ui.surface._spoil((-99, -99, 999, 999)), setattr(app.ui.screen, 'dirty', True)")
    room.run(100)
    return unit.display.rgb565()


def test_a_cursor_move_repaints_a_few_squares_and_leaves_the_right_picture(room):
    unit = scenes.aiming_alone(room, "odroid-go")
    unit.peek(STILL)
    for arrow in ("left", "up", "right", "right", "down"):
        before, sent = unit.display.rgb565().copy(), unit.display.pixel_bytes
        scenes.press(room, unit, arrow)
        assert (before != unit.display.rgb565()).any()
        assert unit.display.pixel_bytes - sent <= 2 * 5 * 20 * 20  # two squares, and a name
    mended, sent = unit.display.rgb565().copy(), unit.display.pixel_bytes
    assert (mended == painted_anew(room, unit)).all()
    assert unit.display.pixel_bytes - sent == 2 * 320 * 240  # each pixel once, so none flickers
    assert unit.peek("len(app.display._tile) + len(app.display._row)") <= 6 * 1024


def test_the_water_moves_a_strip_at_a_time(room):
    unit = scenes.placing_alone(room, "odroid-go")
    room.run(1000)
    for _ in range(12):
        before, sent = unit.display.rgb565().copy(), unit.display.pixel_bytes
        room.run(170)
        assert (before != unit.display.rgb565()).any()
        assert unit.display.pixel_bytes - sent <= 2 * 2 * 200 * 4
    unit.peek(STILL)
    assert (unit.display.rgb565().copy() == painted_anew(room, unit)).all()


class Sheet:
    """Takes one picture of each screen, as it is once it has been up for a moment."""

    def __init__(self, room, unit):
        self.room, self.unit = room, unit
        self.pictures = {}

    def look(self, game=""):
        seen = self.unit.reading()
        name = seen.screen, game * (seen.screen in ("Placing", "Shooting", "Summary", "SeaReplay"))
        wanted = not seen.grid or sum(map(bool, b"".join(seen.grid))) > 4
        wanted = wanted and seen.age_ms and name not in self.pictures and seen.screen != "Screen"
        if wanted and not self.unit.peek("app.ui.owes_picture()"):
            self.pictures[name] = self.unit.image(1)

    def play(self, game, until):
        player = Player(self.unit, game, 4, against="Easy", seating="htt", score=1)
        player.next_buttons = self._after_a_look(player.next_buttons, game)
        play(self.room, [player], lambda: player.finished or until(self.unit.reading()))
        hands = Hands(self.room, self.unit)
        if not player.finished:
            hands.resign()
            play(self.room, [player])
        self.take(game)
        hands.go_home()
        self.open("REPLAY_LAST", game)
        hands.press("a", "a", "b")

    def _after_a_look(self, next_buttons, game):
        def wait_or_press():
            self.look(game)
            return () if (self.unit.reading().age_ms or 0) < 130 else next_buttons()

        return wait_or_press

    def take(self, game=""):
        self.room.run(500)
        self.look(game)

    def open(self, item, game=""):
        hands = Hands(self.room, self.unit)
        hands.wait_for_item(item)
        hands.choose(item)
        self.take(game)

    def image(self):
        pictures = [picture.convert("RGB") for picture in self.pictures.values()]
        width, height = (side + 4 for side in pictures[0].size)
        sheet = Image.new("RGB", (4 * width, -(-len(pictures) // 4) * height), "grey")
        for at, picture in enumerate(pictures):
            sheet.paste(picture, (at % 4 * width + 2, at // 4 * height + 2))
        return sheet


@pytest.mark.parametrize("board", SIZES)
def test_golden_sheet_of_every_screen(room, board, tmp_path):
    unit = room.add_unit(board)
    hands = Hands(room, unit)
    sheet = Sheet(room, unit)
    sheet.take()
    hands.reach_title()
    sheet.take()
    sheet.play("travel", lambda seen: ("Alarm", "") in sheet.pictures)
    sheet.play("classic", lambda seen: ("Shooting", "classic") in sheet.pictures)
    sheet.play("admiral", lambda seen: False)
    sheet.open("PLAY_A_FRIEND")
    hands.press("b")
    sheet.open("SETTINGS")
    sheet.open("NAME")
    hands.press("b")
    sheet.open("SELF_TEST")
    scenes.restart(room, unit)
    hands.reach_title()
    hands.press("a")
    scenes.tour_house_rules(room, unit, sheet.take)
    assert {screen for screen, _ in sheet.pictures} >= screens_drawn("pixel")
    assert not unit.display.complaints
    album = Album("colour", tmp_path)
    album.compare(sheet.image(), board)
    assert not album.different
