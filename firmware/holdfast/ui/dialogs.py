"""The screens that every part uses: a notice, the way to menus, and the waits between them."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, leaves
from holdfast.ui.screen import Screen
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from holdfast.store.flash import FlashError
    from holdfast.typedefs import Flow, Steps, Until, Words
    from holdfast.ui.shell import Shell

    Result = TypeVar("Result")


class Notice(Screen):
    content = ("title", "text", "page", "waiting", "filled")
    page: "Words" = ""

    def __init__(
        self,
        title: "Words",
        text: "Words",
        choose: "Words" = Text.OK,
        back: "Words" = "",
        waiting: bool = False,
    ) -> None:
        self.title = title
        self.text = text
        self.choose = choose
        self.back = back
        self.waiting = waiting

    def run(self, ui: "Shell", until: "Until" = None, guarded: bool = False) -> "Flow[int]":
        """Return CHOOSE or BACK, or 0 once `until()` holds."""
        ui.show(self, guarded)
        while not (until and until()):
            action = yield
            if action == CHOOSE and self.choose:
                return CHOOSE
            if leaves(action) and (self.back or self.choose == Text.OK):
                return BACK
        return 0


def menus(ui: "Shell", *names: str) -> Scene:
    """Return a scene within which menus can be shown. A match has no room for them."""
    scene = Scene(ui, "holdfast.ui.menu", "holdfast.ui.led.menu", "holdfast.ui.pixel.menu", *names)
    if ui.surface.has_leds:
        scene.hold("holdfast.ui.led.icons", "holdfast.ui.led.icon_sprites")
        from holdfast.ui.led.menu import VIEWS
    else:
        from holdfast.ui.pixel.menu import VIEWS
    scene.draw_with(VIEWS)
    return scene


def flash_title(error: "FlashError") -> "Words":
    return Text.FLASH_FULL if error.full else Text.FLASH_FAULT


def joined(joint: int, items: "Sequence[Words]") -> "Words":
    """Put words in a row, by a text that joins two."""
    return items[0] if len(items) == 1 else (joint, items[0], joined(joint, items[1:]))


def linger(screen: Screen, to_ms: int, from_ms: int = 0) -> "Flow[int]":
    """Play a stretch of a screen's animation. Return the action that cut it short, or 0."""
    screen.age_ms = from_ms
    screen.dirty = True
    while screen.age_ms < to_ms or screen.speaking:
        if action := (yield):
            return action
    return 0


def breathe(ui: "Shell") -> "Flow[None]":
    """Leave the rest to the next pass, at once. Looking up one file is about enough for a pass."""
    ui.working = True
    yield


def work(ui: "Shell", steps: "Steps[Result]") -> "Flow[Result]":
    """Do long work, a step a pass, and return its result. Presses wait until it is done."""
    try:
        while True:
            next(steps)
            ui.working = True
            yield
    except StopIteration as done:
        result: Result = done.value
        return result
    finally:
        steps.close()  # MicroPython never would, so its files and code would stay


def await_computer(ui: "Shell") -> "Flow[None]":
    """Let the computer do the one thing that is due. Presses wait until it has."""
    station = ui.station
    computer = station.computer
    if station.session:
        computer.go_on(station.session)
    while computer.thinking:
        ui.working = True
        yield
    if computer.flash_error:
        raise computer.flash_error
