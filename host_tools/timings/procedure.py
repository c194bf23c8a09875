"""The steps of `holdfast timings`, in order."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path

from host_tools import firmware, yardstick
from host_tools.build import compile_module
from host_tools.catalogue import english, key_numbers, numbered
from host_tools.errors import UserError
from host_tools.flash.choice import choose_ports
from host_tools.flash.remote import Remote, RemoteError, connect
from host_tools.flash.survey import installed_names, read_tree
from host_tools.flash.talk import say
from host_tools.names.table import Names
from host_tools.names.translating import translated_together
from host_tools.saves.layout import settings_file
from host_tools.timings.figures import Figure, Samples, figures
from host_tools.timings.listening import PATIENCE_S, gather

SCRATCH = "holdfast_timings"  # on the unit: the script, and the saves of its matches
# The shots or attacks of both sides together.
MOVES_ALONE = {"classic": 40, "admiral": 16}
MOVES_LINKED = 40

_SCRIPT_DIR = Path(__file__).with_name("unit")
_TIME_YARDSTICK = """
from time import ticks_diff, ticks_us
started_us = ticks_us()
yardstick()
print("yardstick", ticks_diff(ticks_us(), started_us))
"""


def take_timings(ports: Sequence[str]) -> dict[str, Figure]:
    """Raise NotMeasuredError if a unit cannot finish."""
    with ExitStack() as stack:
        remotes = [stack.enter_context(_borrow(port)) for port in ports or choose_ports(None)]
        names = {remote: installed_names(remote) for remote in remotes}
        addresses = {remote: _address(remote) for remote in remotes}
        samples: dict[Remote, Samples] = {remote: {} for remote in remotes}

        def play(game: str, moves: int, peers: Sequence[bytes]) -> None:
            name = firmware.games()[game].name
            say(f"Playing {name} against {'each other' if any(peers) else 'the Hard computer'}")
            jobs = {}
            for remote, peer in zip(remotes, peers, strict=True):
                _install(remote, _compile_script(names[remote]))
                invites = addresses[remote] < peer
                friend = _usual_name(peer) if peer else ""
                arguments = f"/{SCRATCH}", name, moves, friend, invites, PATIENCE_S * 1000
                jobs[remote] = f"from {SCRATCH}.leg import run; run{arguments!a}"
            gather(jobs, samples, names)

        say("Timing the yardstick. Leave the buttons alone; Ctrl-C stops.")
        source = Path(yardstick.__file__).read_text("utf-8")
        gather(dict.fromkeys(remotes, source + _TIME_YARDSTICK), samples, names)
        for game, moves in MOVES_ALONE.items():
            play(game, moves, [b""] * len(remotes))
        if len(remotes) == 2:
            play("classic", MOVES_LINKED, [addresses[remote] for remote in reversed(remotes)])
    return figures(list(samples.values()))


def _compile_script(names: Names) -> dict[str, bytes]:
    """Compile here, since the unit has no RAM to spare."""
    keys = key_numbers(english())
    sources = {
        path.stem: numbered(path.read_text("utf-8"), path.name, keys)
        for path in _SCRIPT_DIR.glob("[a-z]*.py")
    }
    return {
        f"{name}.mpy": compile_module(source, f"{name}.py")
        for name, source in translated_together(sources, names).items()
    }


@contextmanager
def _borrow(port: str) -> Iterator[Remote]:
    """Stop a unit's game. Afterwards, whatever happened, tidy up and restart it."""
    if (remote := connect(port)) is None:
        raise _no_holdfast(port)
    with remote:
        _check_version(remote)
        try:
            yield remote
        finally:
            with suppress(UserError):  # The cable is out. The next run tidies up.
                _clear(remote)


def _no_holdfast(port: str) -> UserError:
    return UserError(f"No Holdfast answers on {port}. Run 'holdfast flash' first.")


def _check_version(remote: Remote) -> None:
    try:
        answer = remote.run("from holdfast.version import VERSION; print(VERSION)")
    except RemoteError:
        raise _no_holdfast(remote.port) from None
    firmware.make_importable()
    ours = import_module("holdfast.version").VERSION
    if (theirs := answer.decode(errors="replace").strip()) != ours:
        raise UserError(
            f"The unit on {remote.port} has Holdfast {theirs[:20]}, and this is {ours}. "
            "Run 'holdfast flash' first."
        )


def _address(remote: Remote) -> bytes:
    answer = remote.run("import machine; print(machine.unique_id().hex())")
    try:
        return bytes.fromhex(answer.decode())
    except ValueError:
        raise remote.garbled() from None


def _usual_name(address: bytes) -> str:
    """Return what a unit calls itself while its owner's settings are out of reach."""
    firmware.make_importable()
    return str(import_module("holdfast.link.names").default_name(address))


def _clear(remote: Remote) -> None:
    remote.start_afresh()
    for path in read_tree(remote, [SCRATCH]):
        remote.call("remove", path)


def _install(remote: Remote, script: dict[str, bytes]) -> None:
    _clear(remote)
    remote.call("make_folder", SCRATCH)
    # Without settings, the firmware would open on its welcome.
    for name, content in (script | {"settings": settings_file("en")}).items():
        remote.write(f"{SCRATCH}/{name}", content, None)
    remote.start_afresh()  # so that the firmware starts in an empty heap
