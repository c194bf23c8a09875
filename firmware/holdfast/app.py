"""Builds the parts from the board profile. One step is one pass of the loop."""

import os
import time

from micropython import const

from holdfast.drivers.radio import Radio
from holdfast.modules import Loaded, unload

_PASS_MS = const(11)  # a shorter sleep would spin instead of letting the CPU rest
_HURRIED_PASS_MS = const(1)
_LONGEST_STEP_MS = const(1000)
_DIM_AFTER_MS = const(45_000)
_SLEEP_AFTER_MS = const(120_000)


class App:
    def __init__(self) -> None:
        with Loaded("board") as board:
            profile = board.PROFILE
        # The radio claims its memory before the heap can grow into it, so the bulk of the code
        # is imported afterwards. LEDs stay dark until then, or the two might brown out the supply.
        radio = Radio(profile["radio"]["channel"], profile["radio"]["txpower"])
        seed = os.urandom(32)  # truly random only while the radio is on
        radio.power(False)

        from holdfast.drivers import wiring
        from holdfast.match.chance import Chance
        from holdfast.play.station import Station
        from holdfast.store.flash import Flash
        from holdfast.ui import stages
        from holdfast.ui.shell import Shell

        self._display = display = wiring.display(profile)
        self._buttons = wiring.buttons(profile)
        self._may_sleep = profile["sleep"]
        self.station = Station(radio, Flash("/data"), Chance(seed))
        self.ui = Shell(self.station, display, wiring.buzzer(profile), wiring.battery(profile))
        unload("holdfast.drivers.wiring")
        self.ui.start(stages.flow(self.ui, self._buttons.held()))
        self._last_ms = time.ticks_ms()

    def step(self) -> None:
        ui = self.ui
        now_ms = time.ticks_ms()
        elapsed_ms = min(time.ticks_diff(now_ms, self._last_ms), _LONGEST_STEP_MS)
        self._last_ms = now_ms
        self.station.step(elapsed_ms)
        drawn = ui.step(self._buttons.poll(elapsed_ms), elapsed_ms)
        # A dimmed display is at 1, below every setting.
        level = 1 if ui.idle_ms > _DIM_AFTER_MS else 1 + self.station.settings.brightness
        behind = self._display.show(drawn, level, elapsed_ms)
        if self._may_sleep and ui.idle_ms > _SLEEP_AFTER_MS and not self.station.expects_peer():
            self.station.radio.power(False)
            while self._display.show(False, 0, 0):
                pass
            self._buttons.sleep_until_pressed()
            ui.idle_ms = 0
        time.sleep_ms(_HURRIED_PASS_MS if behind or ui.busy else _PASS_MS)
