"""A copy of a unit's saves and profile on this computer, for as long as MicroPython is replaced."""

from pathlib import Path
from zipfile import ZipFile

from host_tools.errors import UserError
from host_tools.flash.remote import Remote
from host_tools.flash.survey import BOARD, SAVES, STAGING, Survey, read_tree
from host_tools.flash.update import put
from host_tools.paths import cache_dir


def keep(remote: Remote, found: Survey) -> None:
    if _archive(found).exists() and not found.installed:
        return  # The copy is fuller than the unit.
    tree = read_tree(remote, [BOARD, SAVES])
    files = {path: remote.read(path) for path, digest in tree.items() if digest}
    draft = _archive(found).with_suffix(".part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(draft, "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        draft.replace(_archive(found))
    except OSError as error:
        raise UserError(
            f"Cannot keep a copy of the unit's saves in {draft.parent}: {error.strerror}. "
            "Nothing was changed. Set HOLDFAST_CACHE to a folder that you can write to."
        ) from error


def restore(remote: Remote, found: Survey) -> bool:
    """Put back what a unit has lost, if a copy is waiting. Say whether there was any."""
    if not _archive(found).exists():
        return False
    lost = []
    if not found.installed:
        present = read_tree(remote, [BOARD, SAVES])
        with ZipFile(_archive(found)) as archive:
            lost = [path for path in archive.namelist() if path not in present]
            for path in lost:
                remote.call("make_folder", STAGING)
                put(remote, path, archive.read(path))
    _archive(found).unlink()
    return bool(lost)


def _archive(found: Survey) -> Path:
    return cache_dir() / "rescued" / f"{found.identity.serial}.zip"
