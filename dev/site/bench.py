"""Measure the play page against its limits: `make site-bench`."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from playwright.sync_api import Browser, Page

from dev.site.chromium import find_chromium, launched
from dev.site.server import serving, write_site

_DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}, "locale": "en"}
_STARTS = 5
_SLOWDOWN = 4
_SLICE_S = 0.004
_HOLD_MS = 5000
_LEFT_ALONE_MS = 12_000
_WATCH_S = 10
_ASLEEP_AFTER_S = 125
# Notes when the first unit's menu is drawn with another row lit, and when a key goes down and up.
_WATCH = """
window.drawn = [];
const draw = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...image) {
  draw.apply(this, image);
  this.canvas.dataset.drawn = "";
  if (!window.watching || !this.canvas.closest("[data-unit='1']")) return;
  const edge = this.getImageData(2, 22, 1, 160).data;
  const lit = edge.findIndex((red, at) => at % 4 === 0 && red > 128);
  if (lit >= 0 && lit !== window.lit) drawn.push(performance.now());
  if (lit >= 0) window.lit = lit;
};
for (const type of ["keydown", "keyup"]) addEventListener(type, (e) => window[type] = e.timeStamp);
"""

Figure = tuple[str, float, int]  # with its limit


@click.command()
def command() -> None:
    """Measure the play page in Chromium, on a server that compresses nothing."""
    sent: list[int] = []
    with TemporaryDirectory() as folder, launched(find_chromium()) as browser:
        write_site(Path(folder))
        with serving(Path(folder), sent) as address:
            figures = [*_starting(browser, address, sent), *_playing(browser, address)]
    missed = [name for name, value, most in figures if value > most]
    for name, value, most in figures:
        verdict = f"of {most:,}: {'missed' if name in missed else 'holds'}"
        click.echo(f"{name:46} {value:12,.1f} {verdict}")
    raise SystemExit(int(bool(missed)))


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_context(**_DESKTOP).new_page()
    page.add_init_script(_WATCH)
    page.goto(address)
    _wait_for_both(page, "Welcome")
    return page


def _wait_for_both(page: Page, words: str) -> None:
    page.locator(".spoken", has_text=words).nth(1).wait_for(state="attached")
    page.locator("[data-drawn]").nth(1).wait_for()


def _starting(browser: Browser, address: str, sent: list[int]) -> Iterator[Figure]:
    sizes, times = [], []
    for _ in range(_STARTS):
        sent.clear()
        page = _open(browser, address)
        sizes.append(sum(sent))
        times.append(page.evaluate("performance.now()"))
        page.context.close()
    yield "kB before both first screens", max(sizes) / 1000, 1500
    yield "ms to both first screens", max(times), 3000


def _playing(browser: Browser, address: str) -> Iterator[Figure]:
    page = _open(browser, address)
    for key in ("b", "o"):
        page.keyboard.press(key)
    _wait_for_both(page, "Play the computer")
    page.reload()
    _wait_for_both(page, "Set sail")
    page.wait_for_timeout(_LEFT_ALONE_MS)
    yield "% of a core, both titles moving", _load(browser, page), 15
    for key in ("a", "p"):
        page.keyboard.press(key)
    page.wait_for_timeout(_LEFT_ALONE_MS)
    yield "% of a core, both in a menu", _load(browser, page), 10
    usual, _, _ = _hold_a_key(page)
    with _slowed(browser):
        drawn, down, up = _hold_a_key(page)
    lost = 100 - 100 * len(drawn) / len(usual)
    yield f"% of a held key's moves lost, {_SLOWDOWN} times slower", lost, 15
    yield "ms to its first move", drawn[0] - down, 150
    yield "ms from letting go to its last move", max(drawn[-1] - up, 0), 150
    page.wait_for_timeout(1000 * _ASLEEP_AFTER_S)
    yield "% of a core, both asleep", _load(browser, page), 5


def _hold_a_key(page: Page) -> tuple[list[float], float, float]:
    """Return when each move was drawn, and when the key went down and up."""
    page.evaluate("watching = true; drawn.length = 0")
    page.keyboard.down("ArrowDown")
    time.sleep(_HOLD_MS / 1000)
    page.keyboard.up("ArrowDown")
    time.sleep(1)
    drawn, down, up = page.evaluate("[drawn, keydown, keyup]")
    return drawn, down, up


def _processes(browser: Browser) -> list[dict[str, Any]]:
    session = browser.new_browser_cdp_session()
    processes: list[dict[str, Any]] = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return processes


def _load(browser: Browser, page: Page) -> float:
    """Of all of the browser's processes. Watching for game pads alone takes it about 2 %."""
    before = sum(process["cpuTime"] for process in _processes(browser))
    page.wait_for_timeout(1000 * _WATCH_S)
    after = sum(process["cpuTime"] for process in _processes(browser))
    return float(100 * (after - before) / _WATCH_S)


@contextmanager
def _slowed(browser: Browser) -> Iterator[None]:
    """Stop the pages' processes most of the time, since DevTools' throttle leaves workers out."""
    pids = [process["id"] for process in _processes(browser) if process["type"] == "renderer"]
    done = threading.Event()

    def stutter() -> None:
        while not done.is_set():
            for sign, slices in ((signal.SIGSTOP, _SLOWDOWN - 1), (signal.SIGCONT, 1)):
                for pid in pids:
                    with suppress(ProcessLookupError):
                        os.kill(pid, sign)
                time.sleep(slices * _SLICE_S)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
