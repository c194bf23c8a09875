"""Builds the parts from the board profile. One step is one pass of the loop."""

import os
import time

from micropython import const

from holdfast.drivers.buttons import Buttons
from holdfast.drivers.radio import Radio
from holdfast.modules import Loaded

_PASS_MS = const(11)  # a shorter sleep would spin instead of letting the CPU rest
_HURRIED_PASS_MS = const(1)
_LONGEST_STEP_MS = const(1000)


class App:
    def __init__(self) -> None:
        with Loaded("board") as board:
            profile = board.PROFILE
        # The radio claims its memory before the heap can grow into it, so the bulk of the code
        # is imported afterwards.
        radio = Radio(profile["radio"]["channel"], profile["radio"]["txpower"])
        seed = os.urandom(32)  # truly random only while the radio is on
        radio.power(False)

        from holdfast.drivers.oled import Oled
        from holdfast.match.chance import Chance
        from holdfast.play.station import Station
        from holdfast.store.flash import Flash
        from holdfast.ui import stages
        from holdfast.ui.shell import Shell

        wiring = profile["display"]
        self._display = Oled(wiring["sda"], wiring["scl"], wiring["address"])
        self._buttons = Buttons(profile["buttons"])
        self.station = Station(radio, Flash("/data"), Chance(seed))
        self.ui = Shell(self.station, self._display.family, self._display.frame)
        self.ui.start(stages.flow(self.ui))
        self._flushed = True
        self._last_ms = time.ticks_ms()

    def step(self) -> None:
        now_ms = time.ticks_ms()
        elapsed_ms = min(time.ticks_diff(now_ms, self._last_ms), _LONGEST_STEP_MS)
        self._last_ms = now_ms
        self.station.step(elapsed_ms)
        if self.ui.step(self._buttons.poll(elapsed_ms), elapsed_ms) or not self._flushed:
            self._flushed = self._display.flush()
        time.sleep_ms(_PASS_MS if self._flushed and not self.ui.busy else _HURRIED_PASS_MS)
