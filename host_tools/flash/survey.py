"""What is on a board, and how much of it is Holdfast's."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from host_tools.flash.remote import Remote, RemoteError
from host_tools.flash.talk import printable
from host_tools.profile import Profile

MAIN = "main.py"
BOARD = "board.mpy"
PACKAGE = "holdfast"
SAVES = "data"
STAGING = "holdfast.new"  # exists only while an update is unfinished

Tree = dict[str, str | None]  # a file's SHA-256, or None for a folder, which follows its content

_IN_THE_WAY = ("board.py", "board")  # MicroPython would import these in place of board.mpy
_ENTRIES = TypeAdapter(list[tuple[str, str | None]])
_SCRIPT_BYTES = 4096


class Identity(BaseModel):
    machine: str  # such as "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"
    release: str
    bytecode: int
    serial: str = Field(pattern=r"^[0-9a-f]{0,64}$")
    names: list[str]

    @property
    def chip(self) -> str:
        return printable(self.machine.rpartition(" with ")[2]).lower().replace("-", "")

    @property
    def version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d{1,4}", self.release)[:2]))


@dataclass(frozen=True)
class Survey:
    identity: Identity
    tree: Tree  # all that lies where the firmware goes
    installed: bool  # it holds a Holdfast firmware, or most of one
    is_holdfast: bool  # that, or a first installation has begun
    in_the_way: list[str]  # files and folders of someone else's, which installing would remove
    bystanders: list[str]  # those that it would leave alone
    profile: Profile | None


def survey(remote: Remote) -> Survey:
    try:
        (identity,) = map(Identity.model_validate, remote.call("identify"))
    except ValueError:
        raise remote.garbled() from None
    names = identity.names
    tree = read_tree(remote, [MAIN, BOARD, PACKAGE, STAGING, *_IN_THE_WAY])
    installed = f"{PACKAGE}/version.mpy" in tree or f"{PACKAGE}/version.py" in tree
    is_holdfast = installed or STAGING in tree
    ours = {STAGING, SAVES, BOARD, PACKAGE} if is_holdfast else set()
    if is_holdfast and tree.get(MAIN) and _starts_holdfast(remote.read(MAIN, _SCRIPT_BYTES)):
        ours.add(MAIN)
    if "boot.py" in names and _only_comments(remote.read("boot.py", _SCRIPT_BYTES)):
        ours.add("boot.py")  # as MicroPython makes it
    theirs = [name for name in sorted(names) if name not in ours]
    return Survey(
        identity,
        tree,
        installed,
        is_holdfast,
        in_the_way=[name for name in theirs if name in tree],
        bystanders=[name for name in theirs if name not in tree],
        profile=_read_profile(remote, tree) if is_holdfast else None,
    )


def read_tree(remote: Remote, roots: Collection[str]) -> Tree:
    entries = [entry for root in roots for entry in remote.call("walk", root)]
    try:
        return dict(_ENTRIES.validate_python(entries))
    except ValidationError:
        raise remote.garbled() from None


def unit_name(remote: Remote) -> str | None:
    try:
        name = remote.run("from holdfast.console import unit_name; print(unit_name())")
    except RemoteError:
        return None
    return printable(name.decode(errors="replace").strip())[:40]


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


def _starts_holdfast(script: bytes) -> bool:
    return b"from holdfast.app import" in script or b"holdfast flash" in script


def _only_comments(script: bytes) -> bool:
    lines = script.splitlines()
    return len(script) < _SCRIPT_BYTES and all(line.strip()[:1] in b"#" for line in lines)
