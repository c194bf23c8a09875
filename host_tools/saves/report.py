"""What `pull` works out about a unit, beyond its files."""

import json
import platform
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from host_tools.errors import escaped
from host_tools.firmware import make_importable
from host_tools.flash.remote import Remote, RemoteError
from host_tools.flash.survey import Survey, read_settings
from host_tools.saves.layout import chosen_language

_COUNTED_FROM = {"records", "last", "linked", "local", "tail/linked-tail", "tail/local-tail"}


def describe(remote: Remote, found: Survey) -> str:
    """Return the facts for a bug report. They hold no name, address or key."""
    make_importable()
    version = "unreadable"
    with suppress(RemoteError, ValueError):
        (version,) = remote.call("version")
    lines = [
        f"Holdfast on the unit: {version}",
        f"Holdfast on the computer: {import_module('holdfast.version').VERSION}",
        f"Computer: {platform.platform()}, Python {platform.python_version()}",
        f"MicroPython: {found.identity.release}, {found.identity.machine}",
        f"Free memory, in bytes: {remote.free_bytes}",
        f"Language: {chosen_language(read_settings(remote)) or 'not chosen'}",
        f"Profile: {json.dumps(found.profile.normalized()) if found.profile else 'unreadable'}",
    ]
    return "".join(f"{escaped(line)}\n" for line in lines)


def up_to_date_records(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the file of records as the unit will next write it, from its own code on a copy."""
    make_importable()
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tail").mkdir()
        for path in files.keys() & _COUNTED_FROM:
            (folder / path).write_bytes(files[path])
        flash = import_module("holdfast.store.flash").Flash(name)
        families = import_module("holdfast.games.registry").load
        station = import_module("holdfast.play.station").Station(None, flash, None, families)
        list(import_module("holdfast.play.arrears").catch_up(station))
        untold = import_module("holdfast.store.notes").untold(flash)
        is_sound = all(file != "records" for file, _reason in untold)
        records = folder / "records"
        return {"records": records.read_bytes()} if is_sound and records.exists() else {}
