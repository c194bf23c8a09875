"""A handheld as a script holds it: buttons to press, a screen to read, a power switch."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import wraps
from os import PathLike
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_sim.board import Board
from host_sim.buttons import Point
from host_sim.chips.tft import Tft
from host_sim.chips.touch_panel import TouchPanel
from host_sim.clock import Clock, to_us
from host_sim.drawing import draw
from host_sim.reading import LANGUAGE, READ, Reader, Reading
from host_sim.speech import Speech
from host_sim.standins import wire
from host_tools.art import FROM_A_UNIT
from host_tools.names.table import Names
from host_tools.wiring.usage import prompted_buttons

MAX_SCALE = 64
MAX_BATTERY_MV = 6000

P = ParamSpec("P")
T = TypeVar("T")


def _locked(method: Callable[Concatenate["Unit", P], T]) -> Callable[Concatenate["Unit", P], T]:
    """Keep a serial port's thread out of the room meanwhile."""

    @wraps(method)
    def locked(unit: "Unit", /, *args: P.args, **options: P.kwargs) -> T:
        with unit.lock:
            return method(unit, *args, **options)

    return locked


class Unit:
    def __init__(
        self, board: Board, clock: Clock, run: Callable[[float], None], reader: Reader
    ) -> None:
        self.mac = board.radio.mac
        self.profile = board.profile
        self.hardware = board.parts.hardware
        self.display = board.display
        self.controls = board.buttons.controls.names  # what press, tap, hold and set_button take
        self.power_chip = board.parts.supply.chip
        self.crashes = board.console.crashes
        self.radio_faults = board.radio.faults
        self.heap_peaks = board.heap_peaks  # bytes by screen, on a unit of 32 bits
        self.idle_allocs = board.idle_allocs  # likewise, the most that an idle pass allocated
        self.tapes = [] if board.tapes is None else board.tapes  # one for each taped power-on
        self.lock = clock.lock  # while it is held, no other thread runs the room
        self._board = board
        self._clock = clock
        self._run = run
        self._reader = reader
        self._text = (-1, "")

    def __repr__(self) -> str:
        return f"<Unit {self.mac.hex(':')} {self.screen if self.powered else 'off'}>"

    @_locked
    def tap(self, *buttons: str, hold_ms: float | None = None) -> None:
        """Queue a tap of each button in turn. They happen as the room runs."""
        self._board.buttons.tap(buttons, None if hold_ms is None else to_us(hold_ms))

    @property
    def tapping(self) -> bool:
        return self._clock.now_us < self._board.buttons.taps_end_us

    def press(self, *buttons: str) -> None:
        """Tap each button in turn, running the room until that is done."""
        self.tap(*buttons)
        self._finish_taps()

    def hold(self, button: str, ms: float) -> None:
        """Hold a button down and let go, running the room until that is done."""
        self.tap(button, hold_ms=ms)
        self._finish_taps()

    @_locked
    def set_button(self, button: str, down: bool) -> None:
        self._board.buttons.set(button, down)

    @_locked
    def tap_at(self, x: int, y: int, hold_ms: float | None = None) -> None:
        """Queue a touch of one pixel, after the taps that are already queued."""
        hold_us = None if hold_ms is None else to_us(hold_ms)
        self._board.buttons.stroke(self._touch_panel(), (x, y), (x, y), hold_us)

    def touch(self, x: int, y: int) -> None:
        """Tap a pixel, running the room until that is done."""
        self.tap_at(x, y)
        self._finish_taps()

    def drag(self, start: Point, end: Point, ms: float = 400) -> None:
        """Slide a finger from one pixel to another, running the room until it has lifted."""
        with self.lock:
            self._board.buttons.stroke(self._touch_panel(), start, end, to_us(ms))
        self._finish_taps()

    @_locked
    def set_touch(self, point: Point | None) -> None:
        """Put a finger on a pixel, move it there, or with None lift it."""
        self._board.buttons.set_touch(self._touch_panel(), point)

    @_locked
    def fail_touch(self, fault: str | None = "dead") -> None:
        """Make later touches "dead", "shifted", "mirrored" or "swapped". None mends the panel."""
        self._touch_panel().fail(fault)

    @_locked
    def push_stick(self, right: float = 0, down: float = 0) -> None:
        """Hold the thumb stick part of the way, from -1 to 1 on each axis, or let it go."""
        self._clock.require_stopped()
        if not (-1 <= right <= 1 and -1 <= down <= 1):
            raise ValueError(f"a push must be from -1 to 1, not {right} and {down}")
        self._board.parts.push_stick(right, down)

    @_locked
    def pixels(self) -> NDArray[np.bool_]:
        """Return what the panel shows, indexed by row and column. The array is read-only."""
        return self.display.pixels()

    @_locked
    def colours(self) -> NDArray[np.uint8]:
        """Return what the eye sees, indexed by row, column and sRGB channel."""
        return self.display.colours()

    @_locked
    def image(self, scale: int = 4) -> Image.Image:
        if not 1 <= scale <= MAX_SCALE:
            raise ValueError(f"scale must be from 1 to {MAX_SCALE}, not {scale}")
        return draw(self.display, scale)

    def save_png(self, path: str | PathLike[str], scale: int = 4) -> None:
        self.image(scale).save(path, format="PNG")

    @_locked
    def text(self) -> str:
        """Return the words on the panel, read from its pixels. LEDs have none."""
        from host_sim.ocr import read_coloured_text, read_text  # late: it loads the firmware's font

        display = self.display
        if self._text[0] != display.revision:
            if isinstance(display, Tft):
                self._text = display.revision, read_coloured_text(display.rgb565())
            elif display.kind == "oled":
                self._text = display.revision, read_text(self.pixels())
        return self._text[1]

    def shows(self, words: str) -> bool:
        return " ".join(words.split()) in " ".join(self.text().split())

    @_locked
    def reading(self) -> Reading:
        """Return what the screen declares: its actions and its content, on any display."""
        return self._reader.reading(self._board.read_screen() if self.screen else [])

    @_locked
    def speech(self) -> list[str]:
        """Return what a screen reader says. Firmware that declares nothing is read from pixels."""
        if not self.screen:
            return [self.text()]
        speech = Speech(self._reader.texts, FROM_A_UNIT, prompted_buttons(self.profile))
        return speech.lines(self.peek(READ), self.language)

    @property
    def language(self) -> str:
        """The code of the language on the screen, or "" if there is no screen."""
        return str(self.peek(LANGUAGE)) if self.screen else ""

    @property
    def screen(self) -> str | None:
        """The class name of the screen that is up; None while off, booting or crashed."""
        return self._board.screen

    @property
    def console(self) -> str:
        return self._board.console.text

    @property
    def radio_on(self) -> bool:
        return self._board.radio.on

    @property
    def frames_dropped(self) -> int:
        """How many frames have found the receive buffer full since the unit started."""
        return self._board.radio.dropped

    @property
    def asleep(self) -> bool:
        return self._board.asleep

    @property
    def busy(self) -> bool:
        """Whether it is starting, or in the midst of a flash operation."""
        return self._board.busy

    @property
    def tone_hz(self) -> int:
        """What the buzzer or speaker is sounding; 0 while it is silent."""
        tones = self.tones
        return tones[-1][1] if tones else 0

    @property
    @_locked
    def tones(self) -> deque[tuple[int, int]]:
        """The latest changes of pitch, as (time_ms, hz)."""
        return self._board.parts.sound.tones_until(self._clock.now_us)

    @property
    def on_battery(self) -> bool:
        """Clear this to plug in USB, on which a board cannot lose hold of its own power."""
        return self._board.on_battery

    @on_battery.setter
    @_locked
    def on_battery(self, on_battery: bool) -> None:
        self._clock.require_stopped()
        self._board.on_battery = on_battery

    @property
    def battery_mv(self) -> int:
        return self._board.parts.supply.battery_mv

    @battery_mv.setter
    @_locked
    def battery_mv(self, mv: float) -> None:
        self._clock.require_stopped()
        if not 0 <= mv <= MAX_BATTERY_MV:
            raise ValueError(f"battery_mv must be from 0 to {MAX_BATTERY_MV}, not {mv}")
        self._board.parts.supply.battery_mv = round(mv)

    @_locked
    def fail_gauge(self, reading: bool = True, opening: bool = False) -> None:
        """Make the gauge raise when read, or when opened too. With neither, it works again."""
        self._clock.require_stopped()
        self._board.parts.supply.gauge_fault = (
            wire.FAILS_TO_OPEN if opening else wire.FAILS_TO_READ if reading else 0
        )

    @_locked
    def peek(self, expression: str) -> Any:
        """Evaluate an expression among the globals of main.py, and return a copy of its value.

        It is written in the source's names, whatever the build has made of them.
        """
        return self._board.peek(expression)

    @property
    def names(self) -> Names:
        """The aliases of the build that last started, for code that is sent some other way."""
        return self._board.names

    @property
    def powered(self) -> bool:
        return self._board.powered

    @_locked
    def power_on(self) -> None:
        self._clock.require_stopped()
        if not self.powered:
            self._board.power_on()

    @_locked
    def power_off(self) -> None:
        """Cut the power this instant, even in the middle of a flash write."""
        self._clock.require_stopped()
        if self.powered:
            self._board.power_off()

    @_locked
    def install(self, files: Mapping[str, bytes]) -> None:
        """Replace the firmware with a build, keeping all else. A powered unit restarts."""
        was_powered = self.powered
        self.power_off()
        try:
            self._board.flash.install(files)
        finally:
            if was_powered:
                self.power_on()

    @_locked
    def files(self, folder: str = "") -> dict[str, bytes]:
        """Return the files that a power cut now would leave, by path without a leading slash."""
        return self._board.flash.files(folder)

    @_locked
    def write_file(self, path: str, data: bytes) -> None:
        self._require_off()
        self._board.flash.write_file(path, data)

    @_locked
    def remove_file(self, path: str) -> None:
        self._require_off()
        self._board.flash.remove_file(path)

    def fill_flash(self) -> None:
        """Take up every free block with files in /filler, which outlast a power cut."""
        self._tamper_with_flash("filler", "set_full(True)")

    def free_flash(self) -> None:
        """Give back what `fill_flash` took."""
        self._tamper_with_flash("filler", "set_full(False)")

    def fail_flash(self, reads: int = 0, writes: int = 0) -> None:
        """Make that many of the chip's next reads and writes fail, until the unit restarts."""
        if min(reads, writes) < 0:
            raise ValueError(f"a count must be 0 or more, not {min(reads, writes)}")
        self._tamper_with_flash("flash", f"fail({reads:d}, {writes:d})")

    @_locked
    def _tamper_with_flash(self, standin: str, call: str) -> None:
        if self._board.bits != 64:
            raise RuntimeError("a unit of 32 bits has no flash to fill or break")
        while self._board.busy:  # littlefs cannot be entered twice
            self._run(1)
        if self._board.process is None:
            raise RuntimeError("only a running unit can do this: call power_on() first")
        self._board.peek(f"__import__('machine')._load({standin!r}).{call}", translate=False)

    def _touch_panel(self) -> TouchPanel:
        if (panel := self._board.parts.touch_panel) is None:
            controls = self._board.buttons.controls
            raise ValueError(f"{self.hardware.name} has no touch screen: press {controls}")
        return panel

    def _require_off(self) -> None:
        if self.powered:
            raise RuntimeError("the unit is using its flash: call power_off() first")

    def _finish_taps(self) -> None:
        self._run(max(0, self._board.buttons.taps_end_us - self._clock.now_us) / 1000)
