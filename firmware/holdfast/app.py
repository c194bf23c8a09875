"""The handheld. One step is one pass of the loop."""

import time

from micropython import const

from holdfast import memory
from holdfast.handheld import Handheld
from holdfast.memory import Part
from holdfast.store.settings import DIM_S, SLEEP_MIN

_REST_MS = const(12)  # a sleep of 10 or less spins, instead of letting the CPU rest
# For a while after a press or some news, the rest is spun away in parts, which a press cuts short.
_ALERT_MS = const(10_000)
_ALERT_PARTS = const(3)
_HURRIED_PASS_MS = const(1)
_LONGEST_STEP_MS = const(1000)
_LEAST_SLEEP_IN_MATCH_MIN = const(10)  # the opponent may be thinking
_DIMMED = const(1)  # the settings' levels of brightness lie above this


class App(Handheld):
    def __init__(self) -> None:
        super().__init__()
        self.key = 0  # what the last pass took, and whether it painted
        self.painted = False
        self._collect_next = self._has_picture = self._sending = False
        try:
            with Part(
                "board",
                "holdfast.start",
                "holdfast.drivers.wiring.*",
                "holdfast.sizing",
                "holdfast.keys",
                "holdfast.drivers.restart",
                "holdfast.ui.pixel.theme",
            ):
                from holdfast import start

                start.build(self)
        except Exception as error:
            self._crash(error)
        self._last_ms = time.ticks_ms()

    def step(self) -> None:
        try:
            if self._collect_next and not self.buttons.has_news():
                self._collect_next = self.painted = False
                self.key = 0
                memory.collect()
                time.sleep_ms(_HURRIED_PASS_MS)
            else:
                self._pass()
        except Exception as error:  # not KeyboardInterrupt, which must reach the REPL
            self._crash(error)

    def _crash(self, error: Exception) -> None:
        # Both free memory, in case that is what ran out.
        if hasattr(self, "radio"):
            self.radio.shut_down()
        if hasattr(self, "ui"):
            self.ui.stop()
        from holdfast import crash

        crash.recover(self, error)

    def _pass(self) -> None:
        ui = self.ui
        now_ms = time.ticks_ms()
        elapsed_ms = min(time.ticks_diff(now_ms, self._last_ms), _LONGEST_STEP_MS)
        self._last_ms = now_ms
        if not (ui.surface.owes_picture() and self.station.busy()):  # long work waits for it
            self.station.step(elapsed_ms)
        self.key = self.buttons.poll(elapsed_ms)
        self.battery_watch.step(elapsed_ms)
        self.painted = painted = ui.step(self.key, elapsed_ms)
        options = self.station.settings.options
        level = _DIMMED if ui.idle_ms > 1000 * options[DIM_S] else self._brightness()
        # Until the first picture, setting the display up would only send it a blank one.
        self._has_picture |= painted
        sending = self._has_picture and self.display.show(painted, level, elapsed_ms)
        # A tile or a step of thought leaves about as much garbage as a packet does.
        light = ui.surface.owes_picture() or self.station.computer.thinking is not None
        memory.count_pass(ui.busy and not light, painted, self.radio.packets + light, self.key > 0)
        self.radio.packets = 0
        player_waits = sending or ui.busy or ui.owes_picture()
        shown, self._sending = painted or self._sending, sending
        self._collect_next = self._has_picture and memory.collection_due(shown, player_waits)
        if painted or player_waits or self._collect_next:
            time.sleep_ms(_HURRIED_PASS_MS)
        else:
            self._rest(_ALERT_PARTS if ui.idle_ms < _ALERT_MS else 1)
        # Going dark takes a frame, and an LED chain misses one that follows another too soon.
        if self.may_sleep and ui.idle_ms > 60_000 * options[SLEEP_MIN]:
            awaited = self.station.switchboard.owes_peer()
            if not awaited or ui.idle_ms > 60_000 * _LEAST_SLEEP_IN_MATCH_MIN:
                self._sleep()

    def _rest(self, parts: int) -> None:
        for _ in range(parts):
            time.sleep_ms(_REST_MS // parts)
            if self.buttons.has_news():
                return

    def _brightness(self) -> int:
        return _DIMMED + self.station.settings.brightness

    def _sleep(self) -> None:
        with Part("board", "holdfast.keys", "holdfast.sleeping", "holdfast.drivers.sleep"):
            from holdfast import sleeping

            sleeping.sleep(self, self._brightness())
        self._last_ms = time.ticks_ms()  # The ticks cannot measure a sleep of many days.
