"""The simulator as a program: from profiles to a served page, until a signal ends it."""

import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from host_sim import Room
from host_sim.serial_port import SerialPort
from host_sim.web.server import PageServer, listen
from host_tools.build import BuildError, build_files
from host_tools.interpreter import find_micropython
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import Profile

# The page stands still for this long before firmware that never sleeps is halted.
_PATIENCE_S = 3


def run_simulator(
    profiles: Sequence[Profile],
    *,
    port: int,
    seed: int,
    on_ready: Callable[[str, list[str]], None],
    state_dir: Path | None = None,
    watch: bool = False,
    firmware_dir: Path = FIRMWARE_DIR,
) -> None:
    """Serve one unit for each profile, and give `on_ready` the address and the serial ports."""
    with suppress(KeyboardInterrupt), _signals_interrupt_once(), ExitStack() as stack:
        # What can be refused comes first, before anything in `state_dir` is touched.
        listener = stack.enter_context(listen(port))
        find_micropython()
        first_firmware_dir = firmware_dir
        try:
            build_files(profiles[0], firmware_dir)
        except BuildError:
            if not watch:
                raise
            # The units start blank, so that there is a page to show the error on.
            first_firmware_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            (first_firmware_dir / "main.py").touch()

        room = Room(
            seed=seed, state_dir=state_dir, firmware_dir=first_firmware_dir, patience_s=_PATIENCE_S
        )
        stack.enter_context(room)
        for profile in profiles:
            room.add_unit(profile, powered=False)
        server = PageServer(room, listener, watch=firmware_dir if watch else None)
        for handheld in server.live.handhelds.values():
            handheld.switch(on=True)
        serial_ports = [stack.enter_context(SerialPort(unit, speed=0)).path for unit in room.units]
        stack.enter_context(server)
        on_ready(server.url, serial_ports)
        server.wait()


@contextmanager
def _signals_interrupt_once() -> Iterator[None]:
    """Every way of asking to stop acts as Ctrl-C, and a second cannot cut the clean-up short."""
    interrupted = False

    def interrupt(*_details: object) -> None:
        nonlocal interrupted
        if not interrupted:
            interrupted = True
            raise KeyboardInterrupt

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Ignored under nohup.
        numbers.append(signal.SIGHUP)
    earlier = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
