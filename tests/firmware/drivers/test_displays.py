import itertools

import numpy as np
import pytest

from host_tools.profile import Profile, load_profile, shipped_boards
from support import scenes
from support.scenes import choose, fire, hulls, press, wait_for, water

OLEDS = [
    name
    for name in shipped_boards()
    if load_profile(name).display.is_oled and load_profile(name).controls == "six"
]
DRAWN_ROW = "bytes(map(app.display.open_tile(0, 0, 128, 64, False).pixel, range(128), [{}] * 128))"
CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]


def edited(board, **display):
    profile = load_profile(board).normalized()
    return Profile.model_validate(profile | {"display": profile["display"] | display})


def pattern_of(room, board, **options):
    unit = scenes.open_settings(room, board, **options)
    choose(room, unit, "Self-test")
    room.run(200)
    pixels = unit.pixels().copy()
    unit.power_off()
    return pixels


def test_every_oled_build_shows_the_same_picture(room):
    upright = pattern_of(room, "devkit-oled")
    for board in [*OLEDS, edited("devkit-oled", rotation=180)]:
        assert (pattern_of(room, board) == upright).all(), board


@pytest.mark.slow
@pytest.mark.parametrize("board", ["ws2812-16x16", "max7219-32x8"])
def test_every_wiring_of_a_panel_shows_the_same_picture(room, board):
    upright = pattern_of(room, board)
    modules = itertools.cycle(["fc16", "generic", "parola", "icstation", "generic"])
    rotations = itertools.cycle([0, 90, 180, 270, 90])
    for corner, lines, serpentine in itertools.product(CORNERS, ["rows", "columns"], [False, True]):
        wiring = {"first_corner": corner, "lines": lines, "serpentine": serpentine}
        wiring["rotation"] = next(rotations)
        if "max" in board:
            wiring["module"] = next(modules)
        assert (pattern_of(room, edited(board, **wiring)) == upright).all(), wiring
    assert (pattern_of(room, board, hardware=edited(board, rotation=180)) != upright).any()


def test_a_square_of_four_modules_shows_the_same_as_a_panel(room):
    square = edited("max7219-32x8", width=16, height=16, serpentine=True)
    assert (pattern_of(room, square) == pattern_of(room, "ws2812-16x16")).all()


@pytest.mark.parametrize("limit_ma", [280, 320, 2000])
def test_no_frame_draws_more_than_the_limit(room, limit_ma):
    unit = scenes.open_settings(room, edited("ws2812-16x16", current_limit_ma=limit_ma))
    press(room, unit, "down", *["right"] * 2, "down", *["right"] * 2)
    choose(room, unit, "Self-test")
    room.run(3000)
    assert 256 < unit.display.peak_current_ma <= limit_ma


@pytest.mark.parametrize(
    ("board", "gone_ms", "back_ms"),
    [("devkit-oled", 500, 600), ("devkit-oled", 0, 2000), ("devkit-oled-spi", 500, 2000)],
)
def test_an_oled_that_drops_off_the_bus_is_set_up_again(room, board, gone_ms, back_ms):
    ann, _ = scenes.start_battle(room, board=board)
    before = ann.pixels().copy()
    ann.display.connected = False
    room.run(gone_ms)
    ann.display.connected = True
    assert not ann.pixels().any()
    room.run(back_ms)
    assert (ann.pixels() == before).all()


@pytest.mark.parametrize("board", ["devkit-oled", "devkit-sh1106", "devkit-oled-spi"])
@pytest.mark.parametrize("doing", ["animating", "pressed", "drawing every pass"])
def test_an_oled_whose_supply_blinks_is_back_in_two_seconds_however_busy(room, board, doing):
    unit = room.add_unit(board)
    wait_for(room, unit, "Title")
    if doing != "animating":
        press(room, unit, "a")
    if doing == "drawing every pass":
        paint = "app.display.close_tile() or show(True, *a)"
        unit.peek(f"setattr(app.display, 'show', lambda _, *a, show=app.display.show: {paint})")
    for phase_ms in (500, 70, 130):
        room.run(phase_ms)
        unit.display.connected = False
        unit.display.connected = True
        if doing == "pressed":
            unit.tap(*["down"] * 29)
        room.run(2000)
        drawn = [unit.peek(DRAWN_ROW.format(y)) for y in range(0, 64, 2)]
        wrong = unit.pixels()[::2] != np.array([list(row) for row in drawn], bool)
        # Noise spoils half of a page, and a picture that is on its way far less.
        assert max(page.mean() for page in np.split(wrong, 8)) < 0.2


def test_a_max7219_that_lost_power_is_set_up_again(room):
    unit = scenes.open_settings(room, "max7219-8x8")
    unit.display.connected = False
    room.run(100)
    unit.display.connected = True
    room.run(1100)
    assert unit.pixels()[7].any()


def test_a_missing_display_is_reported_and_the_other_address_is_found(room):
    swapped = room.add_unit(hardware=edited("devkit-oled", sda=22, scl=21))
    moved = room.add_unit(hardware=edited("devkit-oled", address=0x3D))
    wait_for(room, swapped, "Title")
    room.run(300)
    assert "no display on SDA pin 21 and SCL pin 22, at 0x3C or 0x3D" in swapped.console
    assert moved.shows("HOLDFAST")


def rhythms(room, unit, squares):
    """Return for how many of 16 frames each square of Travel is lit, and how often it changes."""
    frames = []
    for _ in range(16):
        room.run(60)
        frames.append([unit.pixels()[divmod(square, 12)] for square in squares])
    frames = np.array(frames)
    return list(zip(frames.sum(0), (frames != np.roll(frames, 1, 0)).sum(0), strict=True))


def test_hit_miss_ship_and_cursor_differ_without_colour(room):
    ann, bob = scenes.start_battle(room, board="max7219-32x8")
    ship, hit = hulls(bob)[0][:2]
    miss, cursor = water(bob)[:2]
    fire(room, ann, hit)
    scenes.aim(room, ann, miss)
    press(room, ann, "a")
    room.run(1500)
    press(room, bob, "b")
    own_ship, own_hit, own_miss = rhythms(room, bob, [ship, hit, miss])
    assert own_ship == (16, 0)
    assert own_hit[0] > 7 > own_miss[0] > 0
    press(room, ann, "b")
    scenes.aim(room, ann, cursor)
    their_hit, their_miss, aimed = rhythms(room, ann, [hit, miss, cursor])
    assert 0 < their_miss[1] < their_hit[1] < aimed[1]
    assert own_miss[0] < their_miss[0] < their_hit[0]


def test_t2_travels_ships_are_red_white_green_and_blue_on_colour_leds(room):
    ann, _ = scenes.start_placing(room, board="ws2812-16x16")
    squares = [ship >> 2 for ship in ann.reading().ships]
    sent = [ann.display.values()[divmod(square, 12)] for square in squares]
    # Blue has a little of the others in it, to be bright enough.
    assert [tuple(rgb > rgb.max() / 2) for rgb in sent] == [
        (1, 0, 0),
        (1, 1, 1),
        (0, 1, 0),
        (0, 0, 1),
    ]


def test_a_scrolling_board_shows_which_part_is_in_view(room):
    ann, _ = scenes.start_battle(room, "Classic", "max7219-8x8")
    for square, first in ((0, 0), (99, 3)):
        scenes.aim(room, ann, square)
        thumb = [first, first + 3]
        assert list(np.flatnonzero(ann.pixels()[7, :7])) == thumb
        assert list(np.flatnonzero(ann.pixels()[:7, 7])) == thumb


def test_a_press_skips_words_that_hide_the_grid_and_fires_nothing(room):
    ann, _ = scenes.start_battle(room, "Classic", "max7219-8x8")
    room.run(4800)
    assert not ann.pixels()[7].any(), "words leave the bottom row dark"
    press(room, ann, "a")
    assert ann.pixels()[7].any()
    assert ann.peek("app.station.session.match.battle.called") == b""


def test_a_colour_that_the_chain_does_not_know_is_an_error_and_not_a_glare(room):
    unit = room.add_unit("ws2812-16x16")
    room.run(1000)
    unit.peek("setattr(app.ui.surface, 'run_view', lambda _: app.display.frame.fill(10) or True)")
    room.run(300)
    assert "unknown colour" in unit.crashes[0]
    unit.crashes.clear()
