"""Times a unit's passes as an ESP32 would take them, by replaying one of its power-ons.

The simulator spends no virtual time on computing. But a unit is a pure function of its flash and
its orders, so it can be run again alone, with a stopwatch, as often as it takes to shut noise out.
"""

import os
import re
import struct
import time
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from host_sim.errors import UnitError
from host_sim.process import HEAP_KIB, run_alone, unix_command
from host_sim.standins import wire
from host_tools import yardstick
from host_tools.names.restoring import restored
from host_tools.names.table import Names

REPLAYS = 5
CHOOSE = 5  # a pass's `key` is the action that a press led to, and the moves are below this one
FAILED = re.compile("Traceback|MemoryError|Warning:|MicroPython ended")  # in what a replay printed

_STOPWATCH_KIB = 28  # what it takes itself
_MOST_PASSES = 1_000_000  # about three hours
_VIRTUAL = ("began", "slept", "ended", "last_byte", "exempt_wait")
_MEASURED = ("work", "exempt", "until_send", "work_calls", "exempt_calls")
_COLLECTIONS = ("work_collections", "exempt_collections")
_FLAGS = ("key", "drawn", "busy", "changed", "fired", "telling", "thinking", "under_way")
_ROW = np.dtype(
    [
        (name, "<i8")
        for name in (*_VIRTUAL, *_MEASURED, *_COLLECTIONS, "entries", "shots", "probe_us")
    ]
    + [(name, "u1") for name in (*_FLAGS, "dirty", "at_contact")]
    + [("screen", "S16")]
)


class Run(NamedTuple):
    rows: NDArray[np.void]
    yardstick_us: int
    leak_ns: int  # of a wrapper's cost, into each call of a stand-in
    collection_us: int  # with only the stand-ins on the heap


@dataclass
class Tape:
    """All that reached a unit from outside during one power-on."""

    settings: dict[str, object]
    flash: bytes
    names: Names
    orders: bytearray = field(default_factory=bytearray)
    contacts_us: list[int] = field(default_factory=list)  # when each press began
    releases_us: list[int] = field(default_factory=list)  # and ended, on a board that acts then

    def replay(
        self, module: str, heap_kib: int, files: dict[str, IO[bytes]], **settings: object
    ) -> str:
        """Run the unit again under that stand-in, with no peeks. Return what it printed."""
        with TemporaryFile() as orders, TemporaryFile() as flash:
            os.pwrite(orders.fileno(), self.orders, 0)
            os.pwrite(flash.fileno(), self.flash, 0)
            files = files | {"orders": orders, "flash": flash}
            command = unix_command(module, heap_kib)
            done = run_alone(command, self.settings | settings, files, self.names)
        ending = f"MicroPython ended with status {done.returncode}" if done.returncode else ""
        return restored(done.stdout.decode(errors="replace"), self.names) + ending


def time_passes(tape: Tape, replays: int = REPLAYS, rest_s: float = 0) -> "list[Passes]":
    """Return the passes with their least times, by the quickest yardstick, and then two checks.

    One is by the yardstick as it ran beside each pass. The other takes off each least time its gap
    to the next least. On a steady host all three agree. Rest between short replays, or one slow
    moment of a shared host may spoil them all.
    """
    runs = []
    for _ in range(replays):
        runs.append(_timed_run(tape))
        time.sleep(rest_s)
    if any(not np.array_equal(run.rows["ended"], runs[0].rows["ended"]) for run in runs):
        raise UnitError("the firmware did not repeat itself, given the same orders")
    probes_us = _least(runs, "probe_us")
    probed = np.flatnonzero(probes_us)
    beside_us = yardstick.STEPS * np.interp(range(len(probes_us)), probed, probes_us[probed])
    quickest_us = min(run.yardstick_us for run in runs)
    return [
        Passes(tape, runs, quickest_us, _least),
        Passes(tape, runs, beside_us, _least),
        Passes(tape, runs, quickest_us, _least_less_gap),
    ]


class Passes:
    """Arrays with an item for each pass, the first being the start. Times are in milliseconds.

    `began`, `slept`, `ended` and `last_byte` are moments of virtual time, and `exempt_wait` is what
    of it went on loading, saving or starting the radio. `work` and `exempt` are device time.
    """

    def __init__(
        self,
        tape: Tape,
        runs: list[Run],
        yardstick_us: NDArray[np.float64] | int,
        host_us: Callable[[list[Run], str], NDArray[np.int64]],
    ) -> None:
        rows = runs[0].rows
        leak_us = max(min(run.leak_ns for run in runs), 0) / 1000
        standins_us = min(run.collection_us for run in runs)
        self.scale = scale = yardstick.DEVICE_MS / yardstick_us  # device-ms in a host's microsecond

        def device_ms(name: str, foreign_us: NDArray[np.float64] | int = 0) -> NDArray[np.float64]:
            return np.asarray((host_us(runs, name) - foreign_us).clip(0) * scale)

        self.work, self.exempt = (
            device_ms(
                name, leak_us * rows[f"{name}_calls"] + standins_us * rows[f"{name}_collections"]
            )
            for name in ("work", "exempt")
        )
        self.cpu = self.work + self.exempt
        self.until_send = np.minimum(device_ms("until_send"), self.cpu)
        self.began, self.slept, self.ended, self.last_byte, self.exempt_wait = (
            rows[name] / 1000 for name in _VIRTUAL
        )
        self.key, self.drawn, self.busy, self.changed = (rows[name] for name in _FLAGS[:4])
        self.fired, self.telling, self.thinking, self.under_way = (
            rows[name] for name in _FLAGS[4:]
        )
        self.drawn_anew = (self.drawn > 0) & (rows["dirty"] == 0)  # and not as it was a while ago
        self.hurried = self.ended - self.slept < 2  # the pass left work for the next
        self.entries, self.shots = rows["entries"], rows["shots"]
        self.screen = rows["screen"].astype(str)
        self.contacts = np.array(tape.contacts_us) / 1000
        self._releases = np.array(tape.releases_us or tape.contacts_us) / 1000
        self._at_contact = rows["at_contact"]

    def __len__(self) -> int:
        return len(self.began)

    def contact_before(self, index: int) -> float:
        """Return when the player did what a pass took."""
        times = self.contacts if self._at_contact[index] else self._releases
        return float(times[np.searchsorted(times, self.slept[index]) - 1])

    def shown_by(self, index: int) -> int:
        """Return the pass that sends the last byte of what a pass has drawn."""
        while index + 1 < len(self) and self.hurried[index] and self._sends_more(index + 1):
            index += 1
        return index

    def device_ms(self, since: float, last: int) -> float:
        """Return the time from a moment to the last bus byte of a pass, computing included."""
        first = max(int(np.searchsorted(self.began, since, "right")) - 1, 0)
        # The moment may fall anywhere in the first pass, whose computing is spread over it.
        left = (self.ended[first] - since) / (self.ended[first] - self.began[first])
        cpu = self.cpu[first] * left + self.cpu[first + 1 : last + 1].sum()
        return float((self.last_byte[last] or self.slept[last]) - since + cpu)

    def _sends_more(self, index: int) -> bool:
        return bool(self.last_byte[index] and not self.drawn[index])


def _least(runs: list[Run], name: str) -> NDArray[np.int64]:
    return np.asarray(np.min([run.rows[name] for run in runs], axis=0))


def _least_less_gap(runs: list[Run], name: str) -> NDArray[np.int64]:
    two_least = np.sort([run.rows[name] for run in runs], axis=0)[:2]
    return np.asarray(two_least[0] - np.ptp(two_least, axis=0))


def _timed_run(tape: Tape) -> Run:
    with TemporaryFile() as passes, Path(os.devnull).open("wb") as records:
        passes.truncate(_MOST_PASSES * _ROW.itemsize)
        output = tape.replay(
            "stopwatch",
            HEAP_KIB + _STOPWATCH_KIB,
            {"passes": passes, "records": records},
            yardstick=Path(yardstick.__file__).read_text("utf-8"),
        )
        if FAILED.search(output):
            raise UnitError(f"a replay failed:\n{output[-2000:]}")
        passes.seek(0)
        calibration = passes.read(struct.calcsize(wire.CALIBRATION))
        figures = struct.unpack(wire.CALIBRATION, calibration)
        rows = np.memmap(passes, _ROW, "r", len(calibration), _MOST_PASSES - 1)
        return Run(np.array(rows[: bisect_left(rows, True, key=_is_blank)]), *figures)


def _is_blank(row: np.void) -> bool:
    return not row["ended"]
