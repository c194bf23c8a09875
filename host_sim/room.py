"""A room: some units, the air between them, and one clock."""

import fcntl
import tempfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import IO, Self

from host_sim.air import LEAST_LATENCY_US, Air
from host_sim.board import Board
from host_sim.builds import firmware_files
from host_sim.clock import NEVER, Clock, to_us
from host_sim.flash import Flash
from host_sim.one_core import on_one_core
from host_sim.reading import Reader
from host_sim.unit import Unit
from host_tools.catalogue import all_texts, english
from host_tools.errors import UserError
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import DEFAULT_BOARD, Profile, load_profile
from host_tools.saves.layout import settings_file

_MAC_PREFIX = b"\x24\x6f\x28"


class Room:
    """The same seed and the same presses give the same pixels.

    With `state_dir`, the units keep their flash and their addresses there. A unit that
    computes for `patience_s` of the wall clock without sleeping counts as stuck.
    """

    def __init__(
        self,
        seed: int = 0,
        loss: float = 0.0,
        state_dir: str | Path | None = None,
        firmware_dir: str | Path = FIRMWARE_DIR,
        patience_s: float = 10.0,
    ) -> None:
        self.seed = seed
        self.units: list[Unit] = []
        self._clock = Clock()
        self.air = Air(self._clock, Random(f"{seed} air"), Random(f"{seed} signal"))
        self.air.loss = loss
        self._state_dir = None if state_dir is None else Path(state_dir)
        self._firmware_dir = Path(firmware_dir)
        self._patience_s = patience_s
        self._boards: list[Board] = []
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch every unit off and let go of its flash."""
        self._cleanup.close()

    @property
    def now_ms(self) -> int:
        return self._clock.now_us // 1000

    def add_unit(
        self,
        board: str | Path | Profile = DEFAULT_BOARD,
        powered: bool = True,
        bits: int = 64,
        hardware: str | Path | Profile | None = None,
        blank: bool = False,
        taped: bool = False,
        language: str | None = "en",
    ) -> Unit:
        """Build the firmware for a board profile, and put a unit with it in the room.

        `hardware` is what is really wired, if that is not what the firmware's profile says.
        A `blank` unit has MicroPython and no firmware.
        A unit of 32 bits measures its heap. It needs Node, and forgets its saves when it restarts.
        A `taped` unit records each power-on, for `host_sim.timing`.
        A new unit has ordinary settings in its `language`. With None it is fresh from the factory.
        """
        with self._clock.lock:
            self._clock.require_stopped()
        if bits not in (32, 64):
            raise ValueError(f"bits must be 32 or 64, not {bits!r}")
        profile = _as_profile(board)
        wired = profile if hardware is None else _as_profile(hardware)
        firmware = {} if blank else firmware_files(profile, self._firmware_dir)
        reader = Reader(english(self._firmware_dir), all_texts(self._firmware_dir))
        name = f"unit-{len(self.units) + 1}"
        with ExitStack() as cleanup:
            flash = Flash(cleanup.enter_context(self._open_flash(name)), name)
            # A unit with a past must not draw the keys and match ids of its last run again.
            seed = f"{self.seed} {name} {zlib.crc32(flash.image())}"
            flash.install(firmware)
            # Other firmware has no use for Holdfast's settings.
            if language and reader.texts and not blank and not flash.files("data"):
                flash.write_file("data/settings", settings_file(language))
            mac = self._mac_for(name)
            electronics = Board(profile, wired, mac, flash, self.air, self._clock, seed)
            cleanup.callback(electronics.power_off)
            self._cleanup.enter_context(cleanup.pop_all())
        electronics.patience_s = self._patience_s
        electronics.bits = bits
        electronics.tapes = [] if taped else None
        unit = Unit(electronics, self._clock, self.run, reader)
        self._boards.append(electronics)
        self.units.append(unit)
        if powered:
            unit.power_on()
        return unit

    def run(self, ms: float) -> None:
        """Let this much virtual time pass."""
        clock = self._clock
        with clock.lock:
            clock.require_stopped()
            end_us = clock.now_us + to_us(ms)
            clock.running = True
            try:
                with on_one_core(board.process.pid for board in self._boards if board.process):
                    self._run_units(end_us)
            finally:
                clock.running = False
            clock.now_us = end_us
            self.air.deliver_until(end_us)

    def run_until(
        self, predicate: Callable[[], object], timeout_ms: float = 10_000, every_ms: float = 20
    ) -> None:
        """Run until `predicate()` is true, asking it every so often."""
        step_us = to_us(every_ms)
        if not step_us:
            raise ValueError("every_ms must be more than 0")
        deadline_us = self._clock.now_us + to_us(timeout_ms)
        while not predicate():
            if self._clock.now_us >= deadline_us:
                crashes = "".join(f"\n{unit.crashes[-1]}" for unit in self.units if unit.crashes)
                raise TimeoutError(f"still waiting after {timeout_ms} ms: {self.units}{crashes}")
            self.run(min(step_us, deadline_us - self._clock.now_us) / 1000)

    def _run_units(self, end_us: int) -> None:
        """Always resume the unit that is furthest behind: nothing can still reach its past."""
        clock, air = self._clock, self.air
        while True:
            earliest = None
            earliest_us = runner_up_us = NEVER
            for board in self._boards:
                if board.wakes_at_us < earliest_us:
                    earliest, earliest_us, runner_up_us = board, board.wakes_at_us, earliest_us
                elif board.wakes_at_us < runner_up_us:
                    runner_up_us = board.wakes_at_us
            if earliest is None or earliest_us > end_us:
                return
            clock.now_us = earliest_us
            if air.next_arrival_us <= earliest_us:
                air.deliver_until(earliest_us)
            earliest.resume(end_us, runner_up_us + LEAST_LATENCY_US)

    def _open_flash(self, name: str) -> IO[bytes]:
        if self._state_dir is None:
            return tempfile.TemporaryFile()
        path = self._state_dir / f"{name}.flash"
        try:
            # A unit's flash holds its keys. A folder that has other uses keeps its mode.
            self._state_dir.mkdir(0o700, parents=True, exist_ok=True)
            if all(entry.name.startswith("unit-") for entry in self._state_dir.iterdir()):
                self._state_dir.chmod(0o700)
            path.touch(0o600)
            path.chmod(0o600)
            file = path.open("r+b")
        except OSError as error:
            raise UserError(
                f"cannot use {path}: {error.strerror}. Choose another folder."
            ) from None
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise UserError(
                f"another simulator is using {self._state_dir}: stop it, or choose another folder"
            ) from None
        return file

    def _mac_for(self, name: str) -> bytes:
        random = Random(f"{self.seed} {name} address")
        mac = b""
        while not mac or any(unit.mac == mac for unit in self.units):
            # A chip owns four addresses in a row, the first being its station's.
            mac = _MAC_PREFIX + (4 * random.getrandbits(22)).to_bytes(3)
        if self._state_dir is None:
            return mac
        # Saves know friends by address, so a kept unit keeps its own whatever the seed.
        path = self._state_dir / f"{name}.mac"
        if not path.exists():
            path.write_bytes(mac)
        path.chmod(0o600)
        if len(kept := path.read_bytes()) != len(mac):
            raise UserError(f"{path} is not a 6-byte address: delete it to get a new one")
        return kept


def _as_profile(board: str | Path | Profile) -> Profile:
    return board if isinstance(board, Profile) else load_profile(board)
