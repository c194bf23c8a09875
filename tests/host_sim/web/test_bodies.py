import json

import numpy as np
import pytest
from playwright.sync_api import expect

from host_sim import Room
from host_sim.web import PageServer, listen
from host_sim.web.feed import Feed
from host_sim.web.live import LiveRoom
from host_tools.paths import BOARDS_DIR
from host_tools.profile import load_profile
from support.browser import KEYS, canvas_colours, point_at
from support.page import eventually

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# What is wrong with the layout, and the size of each colour screen's pixels in the monitor's.
INSPECT = """async () => {
    for (const _ of "123") await new Promise(requestAnimationFrame);
    const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
    for (const unit of document.querySelectorAll(".unit")) {
        const parts = [...unit.querySelectorAll(".shell :is(button, .display)")];
        const boxes = parts.map((part) => part.getBoundingClientRect());
        boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${parts[i].ariaLabel} ${parts[j].ariaLabel}`);
        }));
    }
    const scales = [...document.querySelectorAll(".tft")].map(
        (canvas) => devicePixelRatio * canvas.getBoundingClientRect().width / canvas.width);
    return [faults, scales];
}"""


def expect_handled(handled, number, log):
    log = log.split() if isinstance(log, str) else log
    eventually(lambda: len(handled[number]) >= len(log))
    assert handled[number] == log
    handled[number].clear()


@pytest.mark.slow
def test_every_board_has_its_controls_clear_of_each_other_and_whole_pixels(
    idle_room, open_page, tmp_path
):
    boards = [path for path in sorted(BOARDS_DIR.glob("*.toml")) if load_profile(path).ready_made]
    for name in ("m5-core", "cardputer", "cyd", "odroid-go"):  # As an owner's, of no known shape.
        boards.append(mine := tmp_path / f"my-{name}.toml")
        mine.write_text(
            (BOARDS_DIR / f"{name}.toml").read_text().replace('title = "', 'title = "X')
        )
    room, _ = idle_room(*boards)
    with PageServer(room, speed=0) as server:
        page = open_page(server.url, device_scale_factor=2)
        page.locator("#units").evaluate("units => units.style.flexWrap = 'wrap'")
        offered = page.locator(".unit").evaluate_all(
            "units => units.map(u => [...u.querySelectorAll('[data-button]')]"
            ".map(b => b.dataset.button).filter(name => !name.startsWith('pen')).sort())"
        )
        assert offered == [sorted(unit.controls) for unit in room.units]
        for width, height in ((1440, 900), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            faults, scales = page.evaluate(INSPECT)
            assert faults == []
            assert len(scales) == sum(unit.display.kind == "tft" for unit in room.units)
            assert all(scale % 0.5 == 0 for scale in scales), scales


@pytest.mark.slow
def test_few_buttons_are_held_by_key_and_mouse_and_a_new_board_gets_a_new_body(
    idle_room, open_page
):
    room, handled = idle_room("t-display", "m5-core")
    with PageServer(room, speed=10) as server:
        page = open_page(server.url, **DESKTOP)
        expect(page.get_by_label("Unit 1 Upper")).to_have_text("Upper→")
        expect(page.get_by_label("Unit 2 battery")).to_be_visible()
        for key in (
            "ArrowLeft",
            "ArrowDown",
            "ArrowRight",
            "a",
            "j",
            "p",
        ):  # One has no `previous`.
            page.keyboard.press(key)
        expect_handled(handled, 1, "+next -next +next -next +choose -choose")
        expect_handled(handled, 2, "+previous -previous +choose -choose")
        page.get_by_label("Unit 2 C", exact=True).hover()
        page.mouse.down()
        expect_handled(handled, 2, "+next")
        page.evaluate("dispatchEvent(new Event('blur'))")
        expect_handled(handled, 2, "-next")

    room, handled = idle_room("devkit-oled", "cardputer")
    with PageServer(room, listen(server.port), speed=10):
        expect(page.get_by_label("Unit 2 key Q")).to_be_visible()
        page.keyboard.press("a")
        expect_handled(handled, 1, "+a -a")


@pytest.mark.slow
def test_typing_goes_to_one_unit_at_a_time(idle_room, open_page):
    room, handled = idle_room("cardputer", "heltec-v3-solo")
    with PageServer(room, speed=10) as server:
        page = open_page(server.url, **DESKTOP)
        expect(page.get_by_role("switch", name="Sound")).to_be_visible()
        page.get_by_role("switch", name="Sound").click()  # It must not keep Enter for itself.
        for key in ("Shift+L", "9", "ArrowUp", "Enter", "Backspace", "Escape", "Space", "Home"):
            page.keyboard.press(key)
        names = ("l", "9", "up", "enter", "del", "esc", "space", "choose")
        expect_handled(handled, 1, [sign + name for name in names for sign in "+-"])
        assert handled[2] == []

        page.keyboard.down("w")
        page.keyboard.press("F2")
        page.keyboard.up("w")
        page.keyboard.press("a")
        expect_handled(handled, 2, "+choose -choose")
        page.get_by_label("Unit 1 key q").click()
        page.keyboard.press("Enter")
        expect_handled(handled, 1, "+w -w +q -q +enter -enter")
        assert handled[2] == []


@pytest.mark.slow
def test_a_touch_screen_takes_drags_fingers_and_keys(idle_room, open_page):
    room, handled = idle_room("cyd")
    with PageServer(room, speed=10) as server:
        page = open_page(server.url, has_touch=True, **DESKTOP)
        page.evaluate(INSPECT)
        point_at(page, 1, 30, 200)
        page.mouse.down()
        expect_handled(handled, 1, [(30, 200)])
        point_at(page, 1, 400, -9)
        expect_handled(handled, 1, [(319, 0)])
        page.evaluate("dispatchEvent(new Event('blur'))")
        expect_handled(handled, 1, [None])
        page.mouse.up()

        page.get_by_label("Unit 1 screen").tap(position={"x": 201, "y": 101})
        expect_handled(handled, 1, [(100, 50), None])
        for key in ("ArrowRight", "a", "b", "Home"):  # B would be a surprising way to calibrate.
            page.keyboard.press(key)
        expect_handled(handled, 1, [(110, 50), None, "+choose", "-choose"])

        page.keyboard.down(KEYS[1]["a"])
        expect_handled(handled, 1, [(110, 50)])
        page.close()
        expect_handled(handled, 1, [None])


@pytest.fixture(scope="module")
def colour_room():
    with Room(seed=1) as room:
        unit = room.add_unit("c6-lcd")
        room.run_until(lambda: unit.shows("set sail"))
        yield room


@pytest.mark.slow
def test_a_colour_screen_is_followed_with_its_words_and_its_backlight(colour_room, open_page):
    (unit,) = colour_room.units
    with PageServer(colour_room, speed=0) as server:
        page = open_page(server.url)
        for _ in range(3):
            server.call(lambda: server.live.step(300))
            shown = server.call(unit.display.values)
            eventually(lambda shown=shown: np.array_equal(canvas_colours(page, 1), shown))
        expect(page.locator(".spoken")).to_contain_text("Set sail")
        server.call(lambda: unit.display.light(0.25))
        expect(page.locator(".tft")).to_have_css("opacity", "0.8")


def test_only_what_changed_on_a_colour_screen_is_sent(colour_room):
    live = LiveRoom(colour_room)
    feed = Feed(live, live.handhelds)
    whole = len(json.dumps(list(feed.pictures())))
    assert whole < 10_000
    assert list(feed.pictures()) == []
    live.step(500)
    (update,) = feed.pictures()
    assert update["patch"]
    assert len(json.dumps(update)) < whole / 2
