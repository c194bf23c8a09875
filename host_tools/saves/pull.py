"""Copies a unit's files into a new folder. Their names and content are only ever data."""

import re
import shutil
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from host_tools.errors import UserError
from host_tools.flash.choice import choose_ports
from host_tools.flash.manifest import SAVES, digest
from host_tools.flash.remote import MAX_FILE_BYTES, Remote, connect_to_unit
from host_tools.flash.survey import installed_names, read_tree, survey, unit_name
from host_tools.flash.talk import say
from host_tools.names.restoring import restored_log
from host_tools.names.table import NO_NAMES
from host_tools.saves.keys import without_secrets
from host_tools.saves.layout import MOST_FILE_BYTES, UnreadableError, player_names
from host_tools.saves.readable import crash_text, house_text, records_text
from host_tools.saves.report import describe, up_to_date_records

MOST_FILES = 200
MOST_BYTES_IN_ALL = MAX_FILE_BYTES

_HOLDFAST_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}(\.[1-9])?")
# A name that means a plain file of its own on every system. Windows keeps some for devices.
_SAFE_NAME = re.compile(
    r"(?i)(?!(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$))"
    r'[^\\:*?"<>|]{1,255}(?<![. ])'
)


def pull(port: str | None, out_dir: Path, with_keys: bool) -> Path:
    """Return the folder that was made."""
    (port,) = choose_ports(port)
    most_bytes = MOST_BYTES_IN_ALL if with_keys else MOST_FILE_BYTES
    with connect_to_unit(port) as remote:
        found = survey(remote)
        files = _fetch(remote, _list_files(remote, with_keys), most_bytes)
        if not (files or found.is_holdfast):
            raise UserError(f"The board on {port} has no Holdfast saves.")
        unit = unit_name(remote, found.identity) or "unit"
        report = describe(remote, found)
        names = installed_names(remote) if "crash" in files else NO_NAMES
    texts = _texts(files)
    if "crash.txt" in texts:
        texts["crash.txt"] = restored_log(texts["crash.txt"], names)
    crashes = texts.get("crash.txt", "damaged\n" if "crash" in files else "empty\n")
    texts["report.txt"] = f"{report}Crash log:\n{crashes}"
    if not with_keys:
        files = {_flat(name): file for name, file in files.items()}
    copies = files if with_keys else without_secrets(files)
    if withheld := ", ".join(sorted(files.keys() - copies.keys())):
        say(f"Left out, as they may hold keys or fleets: {withheld}. --with-keys copies them.")
    # Of two names that clash, the first keeps its own: ours, then the one in lower case.
    ordered = [(name, text.encode()) for name, text in texts.items()]
    ordered += sorted(copies.items(), reverse=True)
    folder = _store(ordered, out_dir, unit, private=with_keys)
    say(f"Copied from {unit} on {port}: {', '.join(sorted({*copies, *texts}))}.")
    return folder


def _flat(name: str) -> str:
    """Put a tail beside its match."""
    return name.removeprefix("tail/") if re.search("-(tail|mark|note)", name) else name


def _list_files(remote: Remote, with_keys: bool) -> dict[str, str]:
    """Return the SHA-256 of each file with a safe name."""
    tree = read_tree(remote, [SAVES])
    found = {path.removeprefix(f"{SAVES}/"): tree[path] for path in tree if path != SAVES}
    if len(found) > MOST_FILES:
        raise _too_much(remote, f"{MOST_FILES} files")
    digests = {}
    for name, sha256 in sorted(found.items()):
        if not sha256:
            continue
        is_safe = name.isprintable() and all(map(_SAFE_NAME.fullmatch, name.split("/")))
        if is_safe and (with_keys or _HOLDFAST_NAME.fullmatch(_flat(name))):
            digests[name] = sha256
        elif with_keys:
            say(f"Left out '{name[:60]}': the name is not safe on every computer.")
        else:
            say(f"Left out '{name[:60]}': Holdfast gives no file such a name.")
    return digests


def _fetch(remote: Remote, digests: dict[str, str], most_bytes: int) -> dict[str, bytes]:
    files = {}
    fetched_bytes = 0
    for name, sha256 in digests.items():
        file = remote.read(f"{SAVES}/{name}", most_bytes + 1)
        fetched_bytes += len(file)
        if fetched_bytes > MOST_BYTES_IN_ALL:
            raise _too_much(remote, f"{MOST_BYTES_IN_ALL:,} bytes")
        if len(file) > most_bytes:
            say(f"Left out {name}: it has over {most_bytes:,} bytes.")
        elif digest(file) == sha256:
            files[name] = file
        else:
            raise remote.garbled()
    return files


def _too_much(remote: Remote, limit: str) -> UserError:
    return UserError(
        f"The board on {remote.port} has over {limit} in /{SAVES}, which is more than Holdfast "
        "writes. Nothing was copied. Use mpremote to look at them."
    )


def _texts(files: dict[str, bytes]) -> dict[str, str]:
    texts = {}
    try:
        files = files | up_to_date_records(files)
    except OSError as error:
        raise UserError(f"Cannot write to the temporary folder: {error.strerror}.") from error
    writers: dict[str, Callable[[bytes], str]] = {
        "crash": crash_text,
        "house": house_text,
        "records": partial(records_text, names=_players(files)),
    }
    for name, to_text in writers.items():
        if name in files:
            try:
                texts[f"{name}.txt"] = to_text(files[name])
            except UnreadableError as error:
                say(f"There is no {name}.txt, as {name} {error}.")
    return texts


def _players(files: dict[str, bytes]) -> dict[int, str]:
    try:
        return player_names(files.get("players", b""))
    except UnreadableError as error:
        say(f"The players go by their numbers, as players {error}.")
        return {}


def _store(files: list[tuple[str, bytes]], out_dir: Path, unit: str, private: bool) -> Path:
    stem = "-".join([*re.findall(r"[a-z0-9]+", unit.lower()), date.today().isoformat()])
    folder = None
    try:
        out_dir.mkdir(parents=True, exist_ok=True)
        folder = _new_folder(out_dir, stem, 0o700 if private else 0o777)
        for name, content in files:
            for parent in reversed(Path(name).parents):
                (folder / parent).mkdir(0o700, exist_ok=True)
            free = name
            while (folder / free).exists():
                free += ".mine"
            if free != name:
                say(f"The unit's {name} is copied as {free}, since its name is taken.")
            (folder / free).touch(0o600 if private else 0o666)
            (folder / free).write_bytes(content)
    except OSError as error:
        if folder:  # Half a copy would pass for a whole one.
            shutil.rmtree(folder, ignore_errors=True)
        raise UserError(
            f"Cannot write to {out_dir}: {error.strerror}. Choose another folder with --out."
        ) from error
    return folder


def _new_folder(parent: Path, stem: str, mode: int) -> Path:
    suffixes = (f"-{number}" for number in count(2))
    folder = parent / stem
    while True:
        try:
            folder.mkdir(mode)
        except FileExistsError:
            folder = parent / (stem + next(suffixes))
        else:
            return folder
