"""Builds that are made once and reused: the firmware, and the stand-ins under it."""

import hashlib
import os
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

from host_sim.standins import wire
from host_tools.build import build_files, compile_module
from host_tools.paths import cache_dir
from host_tools.profile import Profile

_STANDINS_DIR = Path(__file__).parent / "standins"
_WIRE_CONSTANT = re.compile(r"\b_?wire\.([A-Z][A-Z0-9_]*)")
_latest: dict[tuple[str, Path], tuple[object, dict[str, bytes]]] = {}


def firmware_files(profile: Profile, firmware_dir: Path) -> dict[str, bytes]:
    """Return the firmware's build, made again only if a source file has changed."""
    key = profile.model_dump_json(), firmware_dir.resolve()
    stamp = _stamp(firmware_dir)
    if key not in _latest or _latest[key][0] != stamp:
        _latest[key] = stamp, build_files(profile, firmware_dir)
    return _latest[key][1]


def compiled_standins() -> Path:
    """Return a folder with the `standins` package as .mpy, which loads in little heap."""
    modules = _compile_standins()
    folder = cache_dir() / f"standins-{hashlib.sha256(b''.join(modules.values())).hexdigest()[:16]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        (draft / "standins").mkdir()
        for name, code in modules.items():
            (draft / "standins" / name).write_bytes(code)
        try:
            draft.rename(folder)
        except OSError:  # another simulator got there first
            shutil.rmtree(draft)
    return folder


@cache
def _compile_standins() -> dict[str, bytes]:
    return {
        f"{path.stem}.mpy": compile_module(_lean_source(path), f"standins/{path.name}")
        for path in sorted(_STANDINS_DIR.glob("*.py"))
    }


def _lean_source(path: Path) -> str:
    """Put the values of `wire` in place of their names, which would take the firmware's heap."""
    source = "" if path.stem == "wire" else path.read_text("utf-8")
    return _WIRE_CONSTANT.sub(lambda name: repr(getattr(wire, name[1])), source)


def _stamp(folder: Path) -> set[tuple[str, int, int]]:
    stamp = set()
    for parent, _, names in os.walk(folder):
        if not parent.endswith("__pycache__"):
            for name in names:
                if not name.startswith("."):
                    status = Path(parent, name).stat()
                    stamp.add((f"{parent}/{name}", status.st_mtime_ns, status.st_size))
    return stamp
