"""The handheld. One step is one pass of the loop."""

import time

from micropython import const

from holdfast.modules import unload

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.drivers.buttons import Buttons
    from holdfast.drivers.leds import Leds
    from holdfast.drivers.oled import Oled
    from holdfast.play.station import Station
    from holdfast.ui.shell import Shell

_PASS_MS = const(11)  # a shorter sleep would spin instead of letting the CPU rest
_HURRIED_PASS_MS = const(1)
_LONGEST_STEP_MS = const(1000)
_DIM_AFTER_MS = const(45_000)
_SLEEP_AFTER_MS = const(120_000)


class App:
    display: "Oled | Leds"
    buttons: "Buttons"
    may_sleep: bool
    station: "Station"
    ui: "Shell"

    def __init__(self) -> None:
        self.started_ms = self._last_ms = time.ticks_ms()
        try:
            from holdfast import start

            start.build(self)
            unload("holdfast.start")
        except Exception as error:
            self._crash(error)
        self._last_ms = time.ticks_ms()

    def step(self) -> None:
        try:
            self._pass()
        except Exception as error:  # not KeyboardInterrupt, which must reach the REPL
            self._crash(error)

    def _crash(self, error: Exception) -> None:
        if hasattr(self, "ui"):
            self.ui.stop()  # which frees memory, in case that is what ran out
        from holdfast import crash

        crash.recover(self, error)

    def _pass(self) -> None:
        ui = self.ui
        now_ms = time.ticks_ms()
        elapsed_ms = min(time.ticks_diff(now_ms, self._last_ms), _LONGEST_STEP_MS)
        self._last_ms = now_ms
        self.station.step(elapsed_ms)
        drawn = ui.step(self.buttons.poll(elapsed_ms), elapsed_ms)
        # A dimmed display is at 1, below every setting.
        level = 1 if ui.idle_ms > _DIM_AFTER_MS else 1 + self.station.settings.brightness
        behind = self.display.show(drawn, level, elapsed_ms)
        if self.may_sleep and ui.idle_ms > _SLEEP_AFTER_MS and not self.station.expects_peer():
            self.station.radio.power(False)
            while self.display.show(False, 0, 0):
                pass
            self.buttons.sleep_until_pressed()
            ui.idle_ms = 0
        time.sleep_ms(_HURRIED_PASS_MS if behind or ui.busy else _PASS_MS)
