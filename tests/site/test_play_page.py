import json

import pytest
from playwright.sync_api import expect

from dev.site.server import SUB_PATH, serving, write_site
from host_cli.site import assembly
from host_tools.catalogue import all_texts, english
from host_tools.profile import shipped_boards
from support.page import eventually

pytestmark = pytest.mark.slow

TOUCH = {"has_touch": True, "is_mobile": True}
# What scrolls, is too small for a thumb, leaves the window or overlaps.
FAULTS = """async () => {
    for (const _ of "123") await new Promise(requestAnimationFrame);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["scrolls"] : [];
    const all = [...document.querySelectorAll("button, a, .display")];
    const parts = all.filter((part) => part.checkVisibility());
    const boxes = parts.map((part) => part.getBoundingClientRect());
    boxes.forEach((a, i) => {
        const name = parts[i].ariaLabel ?? parts[i].textContent;
        if (Math.min(a.width, a.height) < 44) faults.push(`${name} is small`);
        const margins = [a.left, a.top, innerWidth - a.right, innerHeight - a.bottom];
        if (Math.min(...margins) < 0) faults.push(`${name} is off`);
        for (const b of boxes.slice(0, i)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name} overlaps`);
        }
    });
    return faults;
}"""
A_PAD = """
window.pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({})) };
navigator.getGamepads = () => [null, pad];
dispatchEvent(new Event("gamepadconnected"));
"""
RACE_THE_CLOCK = """() => {
    const now = performance.now.bind(performance);
    let gained = 0;
    performance.now = () => now() + (self.racing ? (gained += 100) : gained);
    const wait = setTimeout;
    self.setTimeout = (call, ms) => wait(call, self.racing ? 0 : ms);
    self.racing = true;
}"""


def opened(profile, address):
    page = profile.new_page()
    page.goto(address)
    hears(page, "Holdfast")
    return page


def hears(page, words, place=0):
    expect(page.locator(".spoken").nth(place)).to_contain_text(words)


def choose(page, *rows):
    for row in rows:
        while not (heard := page.locator(".spoken p").nth(2).text_content()).startswith(row):
            page.keyboard.press("ArrowDown")
            expect(page.locator(".spoken p").nth(2)).not_to_have_text(heard)
        page.keyboard.press("a")
        expect(page.locator(".spoken p").nth(2)).not_to_have_text(heard)


def main_menu(page):
    hears(page, "Set sail")
    page.keyboard.press("a")
    hears(page, "Play a friend")


def turn_the_sound_off(page):
    main_menu(page)
    choose(page, "Settings", "Sound")
    hears(page, "Sound, Off")


def expect_the_sound_off(page):
    main_menu(page)
    choose(page, "Settings")
    page.keyboard.press("ArrowDown")
    hears(page, "Sound, Off")


def test_two_colour_handhelds_open_and_the_named_keys_follow_the_one_in_use(
    new_profile, play_address
):
    page = opened(new_profile(), play_address)
    expect(page.locator(".tft")).to_have_count(2)
    hears(page, "Set sail", 1)
    page.get_by_role("switch", name="Sound").click()
    page.keyboard.press("Enter")
    hears(page, "Play a friend, 1 of 7")
    expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()

    page.get_by_role("button", name="Boards").click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    page.keyboard.press("p")
    hears(page, "Play a friend, 1 of 7", 1)
    page.get_by_label("Unit 2 screen").click()
    page.keyboard.press("a")
    for place in (0, 1):
        hears(page, "A: Invite", place)


def said(key, language):
    return all_texts()[language][list(english()).index(key)]


@pytest.mark.parametrize(("locale", "language"), [("fr-CA", "fr"), ("es", "es"), ("ja-JP", "en")])
def test_a_new_handheld_offers_the_guided_game_in_the_browsers_language(
    new_profile, play_address, locale, language
):
    page = new_profile(newcomer=True, locale=locale).new_page()
    page.goto(play_address + "?unit=1")
    hears(page, said("ASK_LEARN", language))
    expect(page.locator(".spoken")).to_have_attribute("lang", language)


def test_a_chosen_language_is_kept_until_everything_is_erased(new_profile, play_address):
    page = new_profile(newcomer=True, locale="de-AT").new_page()
    page.goto(play_address + "?unit=1")
    hears(page, said("WELCOME", "de"))
    page.keyboard.press("b")
    hears(page, "2 von 7")
    choose(page, said("SETTINGS", "de"), said("LANGUAGE", "de"), "Español")
    hears(page, said("SETTINGS", "es"))

    page.reload()
    hears(page, said("SET_SAIL", "es"))
    expect(page.locator(".spoken")).to_have_attribute("lang", "es")
    page.keyboard.press("a")
    hears(page, "1 de 7")
    choose(page, said("SETTINGS", "es"), said("ERASE_ALL", "es"))
    page.wait_for_timeout(500)  # A grave question takes no answer sooner.
    choose(page, said("ERASE_ALL", "es"))
    page.wait_for_timeout(500)
    page.keyboard.press("a")
    hears(page, " of 4")
    page.reload()
    hears(page, said("WELCOME", "de"))


def test_a_board_is_chosen_by_its_address_and_keeps_the_saves(new_profile, play_address):
    page = opened(new_profile(), play_address + "?unit=1&board=<i>nonesuch")
    expect(page.get_by_role("alert")).to_contain_text("no board called “<i>nonesuch”")
    turn_the_sound_off(page)
    page.get_by_role("button", name="Boards").click()
    expect(page.locator("#boards li")).to_have_count(len(shipped_boards()))
    page.get_by_role("link", name="Cardputer").click()
    expect(page).to_have_url(play_address + "?unit=1&board=cardputer")
    page.goto(play_address + "?unit=1&board=ODROID-GO")
    expect_the_sound_off(page)


def test_a_unit_is_one_tabs_alone_and_can_move_to_another(new_profile, play_address):
    profile = new_profile()
    page = opened(profile, play_address)
    turn_the_sound_off(page)
    intruder = opened(profile, play_address + "?unit=1")
    expect(intruder.locator(".unit h2")).to_have_text(["Unit 3"])
    expect(intruder.get_by_role("alert")).to_contain_text("Unit 1 and its saves are open in")

    with profile.expect_page() as popup:
        page.get_by_role("link", name="Move to its own tab").first.click()
    expect(page.locator(".unit h2")).to_have_text(["Unit 2"])
    expect(popup.value.locator(".unit h2")).to_have_text(["Unit 1"])
    expect_the_sound_off(popup.value)


def test_it_works_offline_and_takes_a_new_version_with_its_saves(
    new_profile, tmp_path, monkeypatch
):
    def kept_releases():
        return page.evaluate("caches.keys()")

    write_site(tmp_path)
    with serving(tmp_path) as address:
        page = opened(new_profile(), address)
        turn_the_sound_off(page)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert not manifest["errors"]
        assert page.request.get(address + json.loads(manifest["data"])["icons"][0]["src"]).ok

        (tmp_path / SUB_PATH).rename(tmp_path / "old")
        assets = assembly.play_assets() | {"news.txt": b"new"}
        monkeypatch.setattr(assembly, "play_assets", lambda: assets)
        write_site(tmp_path)
        page.reload()
        expect_the_sound_off(page)
        eventually(lambda: len(kept_releases()) == 2)
        newest = kept_releases()[-1]
        eventually(
            lambda: page.evaluate(
                "navigator.serviceWorker.ready.then((r) => !r.installing && !r.waiting)"
            )
        )
        page.goto(address + "no/such/page")
        expect(page).to_have_url(address)
    page.goto(address + "?board=devkit-stick&board=cyd")
    assert page.locator("script").get_attribute("src").split("/")[0] in newest
    hears(page, "Holdfast", 1)
    page.goto(address)
    expect_the_sound_off(page)


def test_a_hosts_page_for_a_wrong_address_leads_back(new_profile, play_address):
    page = new_profile().new_page()
    lost = page.request.get(play_address + "404.html").text()
    page.route("**/astray", lambda route: route.fulfill(status=404, body=lost))
    page.goto(play_address + "far/astray")
    expect(page.get_by_role("link")).to_have_attribute("href", play_address)


@pytest.mark.parametrize(
    "board", ["odroid-go", "cardputer", "cyd", "m5-core", "s3-matrix", "max7219-32x8"]
)
def test_a_handheld_fills_a_phone_or_a_tablet(new_profile, play_address, board):
    profile = new_profile(viewport={"width": 390, "height": 664}, **TOUCH)
    page = opened(profile, f"{play_address}?board={board}")
    for width, height in ((390, 664), (320, 568), (568, 320), (844, 340), (820, 1100), (1180, 740)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == [], (width, height)
    names = {"cardputer": "Enter", "cyd": "screen", "m5-core": "B", "s3-matrix": "BOOT"}
    page.get_by_label(f"Unit 1 {names.get(board, 'A')}", exact=True).tap()
    hears(page, "of 7")


def test_a_game_pad_works_by_its_buttons_and_its_stick(new_profile, play_address):
    page = opened(new_profile(), play_address)
    page.evaluate(A_PAD)
    page.evaluate("pad.buttons[0].pressed = true")
    hears(page, "Play a friend")
    page.evaluate("pad.buttons[0].pressed = false; pad.axes[1] = -1")
    hears(page, "Settings")
    page.evaluate("pad.axes[1] = 0")
    expect(page.locator(".down")).to_have_count(0)


def test_a_unit_sleeps_wakes_and_is_switched_off_and_on(new_profile, play_address):
    page = opened(new_profile(), play_address + "?unit=1")
    main_menu(page)
    (worker,) = page.workers
    worker.evaluate(RACE_THE_CLOCK)
    expect(page.get_by_text("Asleep")).to_be_visible()
    worker.evaluate("self.racing = false")
    page.keyboard.press("a")
    expect(page.get_by_text("Asleep")).to_be_hidden()
    page.wait_for_timeout(500)
    page.keyboard.press("ArrowDown")
    hears(page, "Play the computer, 2 of 7")

    for _ in range(2):
        page.get_by_role("switch", name="Unit 1 power").click()
    hears(page, "Set sail")


def test_firmware_that_keeps_failing_is_told_and_restarts_at_a_press(new_profile, play_address):
    def without_words(route):
        build = route.fetch().json()
        del build["files"]["holdfast/text/en.bin"]
        route.fulfill(json=build)

    page = new_profile().new_page()
    page.route("**/build.json", without_words)
    page.goto(play_address + "?unit=1")
    expect(page.get_by_text("The firmware crashed")).to_be_visible()
    expect(page.get_by_label("Unit 1 console")).to_contain_text("OSError")
    with page.expect_worker():
        page.keyboard.press("a")


def test_a_unit_stands_still_while_the_browser_cannot_save(new_profile, play_address):
    page = opened(new_profile(), play_address + "?unit=1")
    main_menu(page)
    choose(page, "Settings")
    page.keyboard.press("ArrowDown")
    hears(page, "Sound, On")
    page.workers[0].evaluate("indexedDB.open = () => { throw new Error('full'); }; null")
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("waits until the browser can save")
    hears(page, "Sound, On")
    page.workers[0].evaluate("delete indexedDB.open")
    hears(page, "Sound, Off")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    expect_the_sound_off(page)


def test_without_locks_it_plays_and_says_that_nothing_is_kept(new_profile, play_address):
    profile = new_profile()
    profile.add_init_script("delete Navigator.prototype.locks")
    page = opened(profile, play_address)
    expect(page.get_by_role("alert")).to_contain_text("cannot keep saves")
    turn_the_sound_off(page)
    for _ in range(2):
        page.get_by_role("switch", name="Unit 1 power").click()
    expect_the_sound_off(page)
    assert page.evaluate("indexedDB.databases()") == []
