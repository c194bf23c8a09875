"""A unit's electronics: the process, wired to its parts, radio and flash."""

import ast
import re
import struct
from contextlib import suppress
from random import Random
from typing import Any, Protocol

from host_sim import wasm
from host_sim.air import Air
from host_sim.chips.radio import Radio
from host_sim.clock import NEVER, Clock
from host_sim.console import Console
from host_sim.errors import PeekError, UnitError
from host_sim.flash import Flash
from host_sim.parts import Parts
from host_sim.process import Process, Record, unix_command
from host_sim.reading import READ
from host_sim.standins import wire
from host_sim.timing import Tape
from host_tools.names.restoring import restored_error
from host_tools.names.table import NAMES_FILE, NO_NAMES, read_names
from host_tools.names.translating import translated
from host_tools.profile import Profile

MAX_PEEK_BYTES = 4000

_POWER_ON_RESET = 1
_SOFT_RESET = 5
_BOOT_US = (100_000, 110_000)  # from power-on or reset to main.py
_TICKS_WRAP_AFTER_US = (1_000_000, 30_000_000)
_WAITS = (wire.WAIT, wire.BUSY)
_STANDIN_FRAME = re.compile(r'  File "standins[./]boot\b.*\n')
_ANY_STANDIN_FRAME = re.compile(r'  File "standins[./].*\n')
_pack_order = struct.Struct(wire.ORDER).pack


class Terminal(Protocol):
    """What listens at a board's serial port."""

    def on_boot(self, soft: bool) -> bool: ...
    def on_output(self, data: bytes) -> None: ...
    def on_halt(self, traceback: str) -> None: ...


class Board:
    def __init__(
        self,
        profile: Profile,
        hardware: Profile,
        mac: bytes,
        flash: Flash,
        air: Air,
        clock: Clock,
        seed: str,
    ) -> None:
        self.profile = profile
        self.flash = flash
        self.parts = Parts(hardware, clock, seed)
        self.buttons = self.parts.buttons
        self.buttons.on_queued = self._plan_waking
        self.display = self.parts.display
        self.radio = Radio(mac, air, clock)
        self.process: Process | None = None
        self.powered = False
        self.patience_s = 10.0
        self.bits = 64
        self.heap_peaks: dict[str | None, int] = {}
        self.idle_allocs: dict[str | None, int] = {}
        self.tapes: list[Tape] | None = None
        self.wakes_at_us = NEVER
        self.screen: str | None = None
        self.names = NO_NAMES  # of the build that last started
        self.console = Console()
        self._terminal: Terminal | None = None
        self._taken_over = False  # by the terminal, whose exceptions are no crashes
        self._air = air
        self._clock = clock
        self._random = Random(f"{seed} boots")
        self._question: Record = (wire.WAIT, NEVER, b"")
        self._traceback = b""
        self._rtc_memory = b""
        self._cut_at_us = NEVER  # when the board will switch itself off

    @property
    def terminal(self) -> Terminal | None:
        return self._terminal

    @terminal.setter
    def terminal(self, terminal: Terminal | None) -> None:
        self._terminal = terminal
        self._plan_waking()

    @property
    def asleep(self) -> bool:
        return self.process is not None and self._question[0] == wire.SLEEP

    @property
    def halted(self) -> bool:
        return self.process is not None and self._question[0] == wire.HALT

    @property
    def busy(self) -> bool:
        """Whether the unit is starting, or in the midst of a flash operation or the like."""
        return self.process is not None and self._question[0] in (wire.BUSY, wire.RESET)

    @property
    def interruptible(self) -> bool:
        return self.process is not None and self._question[0] in (wire.WAIT, wire.SLEEP)

    @property
    def now_us(self) -> int:
        return self._clock.now_us

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in the code that is running."""
        self._take_over(wire.INTERRUPT, b"")

    def execute(self, job: bytes) -> None:
        """Give a halted unit a job for its REPL."""
        self._take_over(False, job)

    def soft_reset(self) -> None:
        self._boot(_SOFT_RESET)

    def power_on(self) -> None:
        self.powered = True
        self.parts.supply.switch_on(self._clock.now_us)
        self._boot(_POWER_ON_RESET)

    def power_off(self) -> None:
        self.powered = False
        self._rtc_memory = b""
        self._stop()
        self.parts.lose_power()

    @property
    def on_battery(self) -> bool:
        return self.parts.supply.on_battery

    @on_battery.setter
    def on_battery(self, on_battery: bool) -> None:
        self.parts.supply.on_battery = on_battery
        self._plan_waking()

    def resume(self, stop_after_us: int, others_quiet_until_us: int) -> None:
        """Answer the unit's question, now that its time has come, and run it to its next one."""
        kind, time_us, payload = self._question
        now_us = self._clock.now_us
        if now_us >= self._cut_at_us:
            self.power_off()
            return
        if kind == wire.RESET:
            self._boot(reset_cause=payload[0])
            return
        radio_until_us = min(others_quiet_until_us, self._air.next_arrival_us)
        if kind in _WAITS and self.buttons.next_change_us <= time_us:
            order = self._order(wire.EDGE, b"", now_us, radio_until_us, self.buttons.take_edge())
        else:
            if kind == wire.SLEEP:
                answer = struct.pack(wire.TIME, now_us)
            elif kind == wire.RTC_MEMORY:
                answer = self._rtc_memory = payload[1:] if payload else self._rtc_memory
            elif kind == wire.I2C_TRANSFER:
                answer = self.parts.supply.transfer(payload[1:], payload[0], now_us)
                if self.parts.supply.switched_off:
                    self.power_off()
                    return
            else:
                answer = b"" if kind == wire.WAIT else self.radio.answer(kind, payload)
                radio_until_us = min(radio_until_us, self._air.next_arrival_us)
            self.buttons.skip_to(now_us)
            stop_after_us = min(stop_after_us, self.buttons.next_change_us - 1, self._cut_at_us - 1)
            order = self._order(False, answer, stop_after_us, radio_until_us)
        if self.tapes:
            self.tapes[-1].orders += order
        self._note(self._exchange(order))

    def peek(self, expression: str, translate: bool = True) -> Any:
        source = translated(expression, self.names) if translate else expression
        return ast.literal_eval(self._peek(True, source.encode(), expression))

    def read_screen(self) -> list[str]:
        """Return each name that the screen declares, followed by a space and its literal value."""
        return self._peek(wire.READING, b"", READ).split("\n")[:-1]

    def _peek(self, how: int, source: bytes, expression: str) -> str:
        if self.process is None:
            raise PeekError(f"cannot peek at {expression}: the unit is not running")
        if len(source) > MAX_PEEK_BYTES:
            raise PeekError(f"an expression can be at most {MAX_PEEK_BYTES} bytes")
        if self.halted:
            self.buttons.skip_to(self._clock.now_us)
        # With the receive queue known for ever, any() asks no question of its own.
        kind, _, result = self._exchange(self._order(how, source, 0, NEVER))
        if kind == wire.PEEK_ERROR:
            error = restored_error(result.decode(), self.names, re.findall(r"\w+", expression))
            raise PeekError(f"{expression} raised {error}")
        return result.decode()

    def _take_over(self, kind: int, payload: bytes) -> None:
        self._taken_over = True
        now_us = self._clock.now_us
        self.buttons.skip_to(now_us)
        self._note(self._exchange(self._order(kind, payload, now_us, now_us)))

    def _order(
        self, kind: int, payload: bytes, stop_after_us: int, radio_until_us: int, moved_pin: int = 0
    ) -> bytes:
        parts = self.parts
        fields = _pack_order(
            kind,
            len(payload),
            stop_after_us,
            self.buttons.closed_pins,
            moved_pin,
            len(self.radio.queue),
            radio_until_us,
            self.display.listening,
            parts.supply.battery_mv,
            parts.supply.gauge_fault,
            *parts.stick_push,
            self.buttons.closed_keys,
            self.buttons.touch,
        )
        return fields + payload

    def _boot(self, reset_cause: int) -> None:
        self._stop(reset_cause)
        self.names = read_names(self.flash.read_file(NAMES_FILE))
        self.console.on_boot(self.names)
        self.radio.on_boot()
        self.buttons.skip_to(self._clock.now_us)
        settings = {
            "start_us": self._clock.now_us + self._random.randint(*_BOOT_US),
            "wrap_after_us": self._random.randint(*_TICKS_WRAP_AFTER_US),
            "entropy": self._random.randbytes(16).hex(),
            "reset_cause": reset_cause,
            "run_main": not self.terminal or self.terminal.on_boot(reset_cause == _SOFT_RESET),
            "mac": list(self.radio.mac),
            "kept_pins": self.parts.outputs.kept(configured=reset_cause == _SOFT_RESET),
            **self.parts.settings(self.profile, preload_all=self.bits == 32),
        }
        if self.tapes is not None:
            self.tapes.append(Tape(settings, self.flash.image(), self.names))
            self.buttons.on_contact = self.tapes[-1].contacts_us.append
            if self.profile.controls not in ("six", "keyboard"):
                self.buttons.on_release = self.tapes[-1].releases_us.append
        listeners = self._take_record, self._take_output
        if self.bits == 32:
            with wasm.bundle(self.flash.files()) as files:
                self.process = Process(wasm.command(), settings, files.fileno(), *listeners)
        else:
            self.process = Process(unix_command(), settings, self.flash.file.fileno(), *listeners)
        self._note(self._exchange(b""))

    def _stop(self, reset_cause: int = _POWER_ON_RESET) -> None:
        if self.process is not None:
            self.process.kill()
        self.process = None
        self.wakes_at_us = self._cut_at_us = NEVER
        self.screen = None
        self._traceback = b""
        self.console.on_stop()
        self._taken_over = False
        self.radio.reset()
        self.parts.release_pins(
            keep_held=reset_cause != _POWER_ON_RESET, keep_all=reset_cause == _SOFT_RESET
        )

    def _exchange(self, order: bytes) -> Record:
        assert self.process is not None
        try:
            return self.process.exchange(order, self.patience_s)
        except TimeoutError:
            self.process.interrupt()
            with suppress(TimeoutError, UnitError):
                self.process.exchange(b"", patience_s=1)
            problem = f"computed for {self.patience_s:g} s without sleeping: is it in a loop?\n"
            problem += self._traceback_text()
        except UnitError as error:
            problem = f"stopped: {error}\n{self.console.text[-1000:]}"
        self._stop()
        self._crash(f"Unit {self.radio.mac.hex(':')} {problem}")
        raise UnitError(self.console.crashes[-1])

    def _note(self, question: Record) -> None:
        self._question = question
        self.console.collect_crashes()
        self._plan_waking()
        if question[0] == wire.SLEEP:
            self.parts.sound.stop_samples(question[1])
        elif question[0] == wire.HALT:
            self.screen = None
            self._note_halt()

    def _note_halt(self) -> None:
        traceback = self._traceback_text()
        self._traceback = b""
        if traceback and not self._taken_over:
            self._crash(traceback)
        elif self.terminal and (traceback := _ANY_STANDIN_FRAME.sub("", traceback)):
            self.console.write(traceback.encode())
        if self.terminal:
            self.terminal.on_halt(traceback if self._taken_over else "")

    def _plan_waking(self) -> None:
        """Leave a waiting or sleeping unit alone until a button moves or its time is up."""
        if self.process is None:
            return
        kind, since_us, payload = self._question
        if kind in _WAITS:
            self.wakes_at_us = min(since_us, self.buttons.next_change_us)
        elif kind == wire.SLEEP:
            (until_us,) = struct.unpack(wire.TIME, payload)
            due_us = min(NEVER if until_us < 0 else until_us, self.buttons.next_change_us)
            self.wakes_at_us = max(since_us, due_us)
        else:
            self.wakes_at_us = NEVER if kind == wire.HALT else since_us
        if self.parts.supply.can_cut:
            asleep_since_us = since_us if kind == wire.SLEEP else NEVER
            # A serial port is a USB cable, which feeds the board.
            cut_at_us = NEVER if self.terminal else self.parts.supply.cut_at_us(asleep_since_us)
            self._cut_at_us = max(cut_at_us, self._clock.now_us)
            self.wakes_at_us = min(self.wakes_at_us, self._cut_at_us)

    def _take_record(self, kind: int, time_us: int, payload: bytes) -> None:
        if kind <= wire.SOUND:
            self.parts.take(kind, time_us, payload)
        elif kind == wire.SCREEN:
            self.screen = payload.decode() or None
        elif kind in (wire.HEAP, wire.IDLE):
            most = self.heap_peaks if kind == wire.HEAP else self.idle_allocs
            most[self.screen] = max(int(payload), most.get(self.screen, 0))
        else:
            self._traceback += payload

    def _traceback_text(self) -> str:
        return _STANDIN_FRAME.sub("", self._traceback.decode(errors="replace"))

    def _crash(self, report: str) -> None:
        self.console.add_crash(report)
        self._print(report.encode())

    def _take_output(self, output: bytes) -> None:
        self._print(output, may_hold_crashes=not self._taken_over)

    def _print(self, output: bytes, may_hold_crashes: bool = False) -> None:
        self.console.write(output, may_hold_crashes)
        if self.terminal:
            self.terminal.on_output(output)
