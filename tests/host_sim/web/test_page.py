import numpy as np
import pytest
from playwright.sync_api import expect

from host_sim.web import PageServer, listen
from support.browser import KEYS, canvas_pixels
from support.page import ECHO_FIRMWARE, button_log, eventually, expect_buttons, let_run

MARKUP = "<img src=x onerror=alert(1)>"


def test_both_key_sets_work_at_once_and_the_canvases_follow(server, room, open_page):
    page = open_page(server.url)
    let_run(server, 200)
    page.keyboard.down(KEYS[2]["b"])
    page.keyboard.down(KEYS[2]["b"])  # The keyboard's own repeat.
    for button in ("up", "up", "left", "down", "right", "b", "a"):
        page.keyboard.press(KEYS[1][button])
    expect_buttons(server, 1, "+up -up +up -up +left -left +down -down +right -right +b -b +a -a")
    assert button_log(server, 2) == "+b"

    let_run(server, 100)
    first, second = (server.call(unit.pixels) for unit in room.units)
    assert first.sum() > second.sum() > 0
    eventually(lambda: np.array_equal(canvas_pixels(page, 1), first))
    eventually(lambda: np.array_equal(canvas_pixels(page, 2), second))

    page.evaluate("dispatchEvent(new Event('blur'))")
    expect_buttons(server, 2, "+b -b")

    # On a Dvorak keyboard, C is where I is on the usual one.
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyI', key: 'c'}))")
    expect(page.get_by_label("Unit 2 Up")).to_have_text("C")
    expect_buttons(server, 2, "+b -b +up")
    # The key that is named A is the A button, wherever it lies.
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyQ', key: 'a'}))")
    eventually(lambda: button_log(server, 1).endswith("-a +a"))


@pytest.mark.slow
def test_mouse_and_focus_press_buttons_and_the_panels_work(server, room, open_page):
    page = open_page(server.url)
    let_run(server, 200)
    page.get_by_label("Unit 2 B", exact=True).hover()
    page.mouse.down()
    let_run(server, 500)
    assert button_log(server, 2) == "+b"
    page.mouse.move(0, 0)
    page.mouse.up()
    page.get_by_label("Unit 2 Left").press("Enter")
    page.get_by_label("Unit 2 A", exact=True).press("Space")
    page.get_by_label("Unit 2 Down").evaluate("button => button.click()")
    expect_buttons(server, 2, "+b -b +left -left +a -a +down -down")

    power = page.get_by_role("switch", name="Unit 2 power")
    power.click()
    expect(power).not_to_be_checked()
    assert server.call(lambda: [unit.powered for unit in room.units]) == [True, False]
    assert not canvas_pixels(page, 2).any()
    power.click()
    eventually(lambda: canvas_pixels(page, 2).any())

    page.get_by_label("Packet loss").press("ArrowRight")
    eventually(lambda: server.call(lambda: room.air.loss) == 0.05)
    server.call(lambda: room.air.inject(room.units[0].mac, room.units[1].mac, b"12345"))
    cells = page.locator("#air td")
    expect(cells).to_contain_text([" s", "Unit 1", "Unit 2", "", "5", ""])


def test_a_units_own_address_fits_a_phone_and_takes_touches(server, room, open_page, monkeypatch):
    monkeypatch.setattr(type(room.units[1]), "text", lambda _unit: MARKUP)
    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
    page = open_page(server.url + "unit/2", **phone)
    let_run(server, 200)
    expect(page.locator(".unit h2")).to_have_text(["Unit 2"])
    expect(page.get_by_label("Unit 2 screen")).to_have_accessible_description(MARKUP)
    expect(page.locator(".shell")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.get_by_label("Unit 2 Right").tap()
    page.keyboard.press(KEYS[1]["a"])
    page.keyboard.press(KEYS[1]["up"])
    expect_buttons(server, 2, "+right -right +a -a +up -up")
    assert button_log(server, 1) == ""


@pytest.mark.slow
def test_the_page_reconnects_with_its_buttons_released(room, open_page):
    with PageServer(room, speed=4) as first:
        page = open_page(first.url)
        page.keyboard.down(KEYS[1]["a"])
        expect_buttons(first, 1, "+a")
        expect(page.locator(".down")).to_have_count(1)
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    expect(page.locator(".down")).to_have_count(0)

    room.units[0].set_button("a", False)
    with PageServer(room, listen(first.port), speed=4) as second:
        expect(page.locator("#connection")).to_have_text("Live")
        page.keyboard.press(KEYS[1]["b"])
        expect_buttons(second, 1, "+a -a +b -b")
        expect(page.locator(".unit")).to_have_count(2)


@pytest.mark.slow
def test_watching_shows_syntax_errors_and_tracebacks_as_text(room, firmware_dir, open_page):
    main = firmware_dir / "main.py"
    main.write_text("\n\ndef broken(:\n")
    with PageServer(room, speed=4, watch=firmware_dir) as server:
        page = open_page(server.url)
        expect(page.get_by_role("alert")).to_contain_text("main.py, line 3: SyntaxError")

        main.write_text(f"raise ValueError({MARKUP!r})\n")
        console = page.get_by_label("Unit 1 console")
        expect(console).to_contain_text(f"ValueError: {MARKUP}")
        expect(console).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()
        expect(page.get_by_text("The firmware crashed")).to_have_count(2)

        main.write_text(ECHO_FIRMWARE)
        expect(page.get_by_text("The firmware crashed")).to_have_count(0)
        eventually(lambda: canvas_pixels(page, 1).any())
