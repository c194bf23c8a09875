"""Sea Battle and Battleship Express for a pair of ESP32 handhelds.

The build gives each module a short name, and packs them into one file, since littlefs is slow to
find a path. A unit never frees a name, and a module's path is one too. So each is imported as `_`,
from a mount that has no other file, and is then given its own name.
"""

import builtins
import io
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

_STATUS = {True: (0x8000,) * 10}  # of a file
_BUFFER_SIZE_REQUEST = const(11)
_BUFFER_BYTES = const(248)


class _Pack(io.IOBase):
    """The one open file. A module is read to its end before another is looked for."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._file: Any = None  # littlefs spoils an open file whose read has failed

    def find(self, name: str) -> object:
        """A short name is letters for its package, then its row, then an underscore."""
        try:
            file = self._file = self._file or open(self._folder + "/modules", "rb")  # noqa: SIM115
            file.seek(4 * int(name.strip("_ABCDEFGHIJKLMNOPQRSTUVWXYZ")))
            file.seek(int.from_bytes(file.read(4), "big"))
            path = file.readline().decode()
            return self if path == "\n" else open(self._folder + path[:-1], "rb")
        except (OSError, ValueError):  # which callers would take for trouble with a save
            self._file = None
            raise ImportError("no module named '" + name + "'")

    def readinto(self, buffer: bytearray) -> int:
        try:
            return int(self._file.readinto(buffer))
        except OSError as error:
            self._file = None
            raise ImportError(error)

    def ioctl(self, request: int, argument: int) -> int:
        return _BUFFER_BYTES if request == _BUFFER_SIZE_REQUEST else 0


class _Mount:
    def __init__(self, pack: _Pack) -> None:
        self._pack = pack
        self._plain_import: Callable[..., ModuleType] = __import__
        self._wanted = ""

    def load(
        self, name: str, scope: None = None, _: None = None, names: None = None, level: int = 0
    ) -> object:
        """Stands in for `__import__`."""
        if name in sys.modules or not name.endswith("_") or name.endswith("__"):
            return self._plain_import(name, scope, None, names, level)
        self._wanted = name
        try:
            module = self._plain_import("_")
            # These two say nothing now, and a table shrinks only if it is made anew.
            members = module.__dict__.copy()
            del members["__name__"], members["__file__"]
            module.__dict__.clear()
            module.__dict__.update(members)
        except BaseException:
            sys.modules.pop(name, None)
            raise
        return module

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        # An import takes any exception from here for a missing file. So this must not allocate,
        # nor have an `if`, `and` or `or`: MicroPython raises a pending Ctrl-C where code branches.
        return _STATUS[path == "/_.mpy"]

    def open(self, path: str, mode: str) -> object:
        sys.modules[self._wanted] = sys.modules.pop("_")
        return self._pack.find(self._wanted)


def _stop_writing_file_times() -> None:
    """A board mounts its flash with them. Nothing needs them, and they cost reads and erases."""
    flash = sys.modules.get("flashbdev")
    for filesystem, path in vfs.mount():
        if flash and path == "/" and isinstance(filesystem, vfs.VfsLfs2):
            timeless = vfs.VfsLfs2(flash.bdev, mtime=False)  # type: ignore[abstract]
            vfs.umount("/")
            vfs.mount(timeless, "/")


if __file__.endswith(".mpy"):
    import vfs

    _stop_writing_file_times()
    del _stop_writing_file_times
    _mount = _Mount(_Pack(__path__))  # type: ignore[arg-type]
    vfs.mount(_mount, "/h")
    sys.path.insert(0, "/h")
    builtins.__import__ = _mount.load  # type: ignore[assignment]
