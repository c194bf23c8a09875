"""Runs the screens: hands each action to the current flow, and has what changed drawn.

A flow is a generator. It shows a screen, and gets each pass's action, or 0, from `yield`.
"""

from micropython import const

from holdfast import memory
from holdfast.keys import A
from holdfast.store.settings import TURNED, VOLUME
from holdfast.ui.guard import Guard
from holdfast.ui.schemes.scheme import Scheme
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from holdfast.play.station import Station
    from holdfast.typedefs import Flow, Inputs, Views
    from holdfast.ui.surface import Surface

    class Buzzer(Protocol):
        def play(self, tune: bytes, volume: int) -> None: ...
        def step(self, elapsed_ms: int) -> None: ...

    class Battery(Protocol):
        def millivolts(self) -> int: ...


_DOZE_MS = const(90_000)  # well before any sleep
_AGE_WRAP_MS = const(1 << 28)


class Shell:
    def __init__(
        self,
        station: "Station",
        inputs: "Inputs",
        surface: "Surface",
        buzzer: "Buzzer | None",
        battery: "Battery | None",
    ) -> None:
        self.station = station
        self.inputs = inputs
        self.surface = surface
        self.scheme_code = memory.Part()
        self.controls = Scheme(inputs)  # until the first flow adopts the one that suits the board
        self.buzzer = buzzer
        self.battery = battery
        self.guard = Guard()
        self.screen = Screen()
        self.key = 0  # of this pass, for the wiring test
        self.may_pause = False
        self.working = False  # a flow sets this on each pass after which it can take no action
        self.busy = False  # there is work for the next pass
        self.idle_ms = 0  # since the last press or the last news
        self.dozed = False  # the unit has lain idle, since this was last cleared
        self._asked = True  # what the flow does now, the player has asked for

    def use(self, controls: Scheme) -> None:
        self.controls = controls
        self.surface.catalogue.signs = controls.signs
        self.surface.forget()

    def start(self, flow: "Flow[object]") -> None:
        self._flow = flow
        next(flow)

    def stop(self) -> None:
        """Drop the flow and its parts, whatever state they are in."""
        try:
            self._flow.close()
        except Exception:  # there is no flow yet, or its clean-up is broken too
            return

    def interrupt(self, flow: "Flow[object]") -> None:
        """Run a flow to its end, and then go on as before."""
        self.start(self._interrupt(flow, self._flow, self.screen, self.working))

    def _interrupt(
        self, flow: "Flow[object]", interrupted: "Flow[object]", screen: Screen, working: bool
    ) -> "Flow[None]":
        try:
            yield from flow
        except BaseException:  # the crash handler counts on the memory of both flows
            interrupted.close()
            raise
        self.bring_back(screen)
        self.working = working
        self._flow = interrupted
        yield

    def show(self, screen: Screen, guarded: bool = False) -> None:
        """For a moment, a screen that the player did not ask for takes only moves.

        So does a `guarded` one, where a press cannot be taken back.
        """
        if screen is not self.screen:
            self.surface.forget()
        self.screen = screen
        self.controls.begin()
        self.guard.reset(not self._asked, guarded)
        screen.age_ms = 0
        screen.dirty = True

    def bring_back(self, screen: Screen) -> None:
        """Show a screen as it was before something broke in."""
        age_ms = screen.age_ms
        self.show(screen, True)
        screen.age_ms = age_ms

    def sound(self, tune: bytes) -> None:
        """Play a tune. Whatever is worth hearing also brightens a dimmed display."""
        self.idle_ms = 0
        if self.buzzer and self.station.settings.sound:
            self.buzzer.play(tune, self.station.settings.options[VOLUME])

    def read(self) -> dict[str, object]:
        """Return what the screen declares, for a program that plays or speaks it."""
        screen = self.screen
        reading: dict[str, object] = {"screen": type(screen).__name__}
        reading["ready"] = not self.guard.left_ms
        reading["extras"] = list(screen.extras)
        reading["prompts"] = list(screen.prompts)
        for name in ("age_ms", "moves", "columns", "choose", "back", "turn") + screen.content:
            value = getattr(screen, name)
            reading[name] = value() if callable(value) else value
        reading.update(self.controls.read(screen))
        return reading

    def step(self, key: int, elapsed_ms: int) -> bool:
        """Say whether there is a new picture to show."""
        before = self.screen
        before.age_ms = (before.age_ms + elapsed_ms) % _AGE_WRAP_MS
        self.idle_ms = 0 if key else min(self.idle_ms + elapsed_ms, _AGE_WRAP_MS)
        self.dozed |= self.idle_ms > _DOZE_MS
        self.key = key
        if key:
            turned = key < A and self.station.settings.options[TURNED] and self.controls.has_arrows
            self.controls.press((key - 1 ^ 1) + 1 if turned else key)
        if not (self.working and self.surface.owes_picture()):  # long work waits for it
            action = self._action(elapsed_ms)  # first, since that may interrupt the flow
            self._flow.send(action)
        if self.buzzer:
            self.buzzer.step(elapsed_ms)
        station = self.station
        used_flash = station.flash.used
        station.flash.used = False
        self.busy = self.working or used_flash or bool(self.controls.waiting) or station.busy()
        screen = self.screen
        if screen.dirty:
            screen.declare()
            self.controls.prompt(screen)
        if screen is not before and type(screen) is not Screen:  # which is blank, between two
            memory.count_new_screen()
        # A pass that has used the flash or changed screens has done enough, and the next one draws.
        return screen is before and not used_flash and self.surface.draw(screen)

    def owes_picture(self) -> bool:
        return self.screen.dirty or self.surface.owes_picture()

    def _action(self, elapsed_ms: int) -> int:
        controls = self.controls
        screen = self.screen
        action = 0 if self.working else controls.next_action(screen, elapsed_ms)
        action = self.surface.step(screen, action, elapsed_ms)
        action = self.guard.check(action, screen, controls, elapsed_ms)
        if not self.working:
            self._asked = action > 0
        self.working = False
        return action


class Scene(memory.Part):
    """A part that shows screens, and has their views drawn for as long as it lasts."""

    def __init__(self, ui: Shell, *names: str) -> None:
        super().__init__(*names)
        self._ui = ui
        self._views_before = len(ui.surface.views)

    def draw_with(self, views: "Views") -> None:
        self._ui.surface.views.append(views)

    def drop(self) -> None:
        ui = self._ui
        del ui.surface.views[self._views_before :]
        ui.surface.forget()
        ui.screen = Screen()  # the last one would keep its code alive
        super().drop()
