"""Write a build into a folder without ever destroying somebody's own file.

The folder holds a unit's files and nothing else, so it has no room for a manifest. Instead every
file written leaves a receipt in the user's cache, named by the hash of its path and content. Only
a file with a receipt is ever replaced or removed.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from host_tools.errors import UserError
from host_tools.paths import cache_dir

_LARGEST_FILE_BYTES = 2 * 1024 * 1024  # A unit's whole filesystem.


def write_build(files: Mapping[str, bytes], out_dir: Path) -> None:
    """Make `out_dir` hold exactly `files`. It must be new, empty or an earlier build."""
    try:
        out_dir.mkdir(parents=True, exist_ok=True)
        earlier = _earlier_build(files, out_dir, out_dir)
        for path in earlier:
            if path.is_dir():
                path.rmdir()
            else:
                path.unlink()
        for name, content in files.items():
            _keep_receipt(name, content)
            (out_dir / name).parent.mkdir(parents=True, exist_ok=True)
            (out_dir / name).write_bytes(content)
    except FileExistsError as error:
        raise UserError(f"{out_dir} is not a folder. Choose a new or empty folder.") from error
    except OSError as error:
        raise UserError(f"Cannot write the build to {out_dir}: {error.strerror}.") from error


def _earlier_build(files: Mapping[str, bytes], out_dir: Path, folder: Path) -> list[Path]:
    """List what `folder` holds, each folder after its contents. Refuse anything foreign."""
    found = []
    for path in sorted(folder.iterdir()):
        name = path.relative_to(out_dir).as_posix()
        if path.is_symlink():
            ours = False
        elif path.is_dir():
            contents = _earlier_build(files, out_dir, path)
            found += contents
            ours = bool(contents) or any(wanted.startswith(f"{name}/") for wanted in files)
        else:
            ours = _is_built_file(files, name, path)
        if not ours:
            raise UserError(
                f"{out_dir} holds {name}, which is not as a Holdfast build left it. "
                "Nothing was changed. Move that away, or choose a new or empty folder."
            )
        found.append(path)
    return found


def _is_built_file(files: Mapping[str, bytes], name: str, path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > _LARGEST_FILE_BYTES:
        return False
    content = path.read_bytes()
    return files.get(name) == content or _receipt(name, content).exists()


def _keep_receipt(name: str, content: bytes) -> None:
    receipt = _receipt(name, content)
    with suppress(OSError):  # Without it, a later build refuses the folder, which loses nothing.
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(name: str, content: bytes) -> Path:
    key = hashlib.sha256(name.encode(errors="replace") + b"\0" + content).hexdigest()
    return cache_dir() / "receipts" / key
