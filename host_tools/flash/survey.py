"""What is on a board, and how much of it is Holdfast's."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from host_tools.errors import UserError, escaped
from host_tools.firmware import make_importable
from host_tools.flash.manifest import BOARD, MAIN, PACKAGE, SAVES, STAGING, Tree
from host_tools.flash.remote import Remote, RemoteError
from host_tools.names.table import NAMES_FILE, Names, read_names
from host_tools.profile import Profile
from host_tools.saves.layout import UnreadableError, chosen_name, read_records

_IN_THE_WAY = ("board.py", "board")  # MicroPython would import these in place of board.mpy
_ENTRIES = TypeAdapter(list[tuple[str, str | None]])
_SCRIPT_BYTES = 4096
_BATCH = 200
_MOST_PATHS = 2000


class Identity(BaseModel):
    machine: str  # such as "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"
    release: str
    bytecode: int
    serial: str = Field(pattern=r"^([0-9a-f]{2}){0,32}$")
    names: list[str]
    has_filesystem: bool = True

    @property
    def chip(self) -> str:
        """Each board's build has its own name for it, such as ESP32-PICO-D4 or ESP32-C3FH4."""
        name = escaped(self.machine.rpartition(" with ")[2]).lower().replace("-", "")
        family = re.match(r"esp32([chps][1-9]\d?)?", name)
        return family[0] if family else name

    @property
    def version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d{1,4}", self.release)[:2]))


@dataclass(frozen=True)
class Survey:
    identity: Identity
    tree: Tree  # all that lies where the firmware goes
    installed: bool  # it holds a Holdfast firmware, or most of one
    is_holdfast: bool  # that, or a first installation has begun
    bystanders: list[str]  # someone else's files and folders that installing leaves alone
    profile: Profile | None


def identify(remote: Remote) -> Identity:
    try:
        (identity,) = map(Identity.model_validate, remote.call("identify"))
    except ValueError:
        raise remote.garbled() from None
    return identity


def survey(remote: Remote) -> Survey:
    identity = identify(remote)
    tree = read_tree(remote, [MAIN, BOARD, PACKAGE, STAGING, *_IN_THE_WAY])
    installed = f"{PACKAGE}/version.mpy" in tree or f"{PACKAGE}/version.py" in tree
    is_holdfast = installed or STAGING in tree
    saves = read_tree(remote, [SAVES])
    has_saves = is_holdfast or any(saves[path] and _payload(remote, path) for path in saves)
    if saves.get(SAVES) or not has_saves:  # a file of that name, or another project's folder
        tree |= saves
    bystanders = sorted(set(identity.names) - tree.keys() - {SAVES})
    if "boot.py" in bystanders and _only_comments(remote.read("boot.py", _SCRIPT_BYTES)):
        bystanders.remove("boot.py")  # as MicroPython makes it
    profile = _read_profile(remote, tree) if is_holdfast else None
    return Survey(identity, tree, installed, is_holdfast, bystanders, profile)


def read_tree(remote: Remote, roots: Collection[str]) -> Tree:
    entries = [entry for root in roots for entry in _walk(remote, root)]
    try:
        return dict(_ENTRIES.validate_python(entries))
    except ValidationError:
        raise remote.garbled() from None


def _walk(remote: Remote, root: str) -> Iterator[object]:
    """In batches, since one long answer would be taken for a flood."""
    for start in range(0, _MOST_PATHS, _BATCH):
        yield from (batch := remote.call("walk", root, start, _BATCH))
        if len(batch) < _BATCH:
            return
    raise UserError(
        f"The board on {remote.port} has {_MOST_PATHS:,} files or more in /{root}. "
        "Move some away with mpremote, and run this again."
    )


def unit_name(remote: Remote, identity: Identity) -> str | None:
    """Worked out here, since the unit's own code would rename a damaged file."""
    if PACKAGE not in identity.names:
        return None
    make_importable()
    usual: str = import_module("holdfast.link.names").default_name(bytes.fromhex(identity.serial))
    return chosen_name(read_settings(remote)) or usual


def read_settings(remote: Remote) -> bytes:
    return _payload(remote, f"{SAVES}/settings")


def _payload(remote: Remote, path: str) -> bytes:
    """Return what a save holds, or nothing if the file is missing or is no sound save."""
    with suppress(RemoteError, UnreadableError):
        return b"".join(read_records(remote.read(path, _SCRIPT_BYTES)))
    return b""


def _read_profile(remote: Remote, tree: Tree) -> Profile | None:
    """Prefer what an unfinished update was bringing: it is the user's latest word."""
    folders = [f"/{STAGING}"] if f"{STAGING}/{BOARD}" in tree else []
    if BOARD in tree and not any(name in tree for name in _IN_THE_WAY):
        folders.append("/")
    for folder in folders:
        with suppress(RemoteError, ValueError):
            (profile,) = remote.call("profile", folder)
            return Profile.model_validate(profile)
    return None


def _only_comments(script: bytes) -> bool:
    lines = script.splitlines()
    return len(script) < _SCRIPT_BYTES and all(line.strip()[:1] in b"#" for line in lines)


def installed_names(remote: Remote) -> Names:
    """Return the aliases of the build that is on the unit, if it has any."""
    return read_names(remote.read(NAMES_FILE))
