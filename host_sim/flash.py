"""A unit's flash as the host sees it: a littlefs image with the board's geometry."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import IO

from littlefs import LittleFS, LittleFSError

from host_tools.errors import UserError
from host_tools.flash.filesystem import formatted, over, walk, write
from host_tools.flash.manifest import PACKAGE, SAVES, STAGING, digest, owners_files, with_manifest
from host_tools.flash.talk import say

_IMAGE_BYTES = 2 * 1024 * 1024
_FILLER = "filler"  # what `Unit.fill_flash` leaves


class Flash:
    def __init__(self, file: IO[bytes], unit: str) -> None:
        self.file = file
        self._unit = unit

    def image(self) -> bytes:
        return os.pread(self.file.fileno(), _IMAGE_BYTES + 1, 0)

    def files(self, folder: str = "") -> dict[str, bytes]:
        with self._mounted(self.image()) as filesystem:
            return {path: data for path, data in walk(filesystem, folder) if data is not None}

    def read_file(self, path: str) -> bytes:
        """A file that cannot be read is empty."""
        with (
            suppress(UserError, LittleFSError, OSError),
            self._mounted(self.image()) as filesystem,
            filesystem.open(path, "rb") as file,
        ):
            return bytes(file.read())
        return b""

    def write_file(self, path: str, data: bytes) -> None:
        with self._mounted(self.image(), save=True) as filesystem:
            _write(filesystem, path, data)

    def remove_file(self, path: str) -> None:
        if path.lstrip("/") not in self.files():
            raise FileNotFoundError(f"no file {path!r} on the unit")
        with self._mounted(self.image(), save=True) as filesystem:
            filesystem.remove(path)

    def install(self, firmware: Mapping[str, bytes]) -> None:
        """Replace the last build. An owner's file in the way of this one gets another name."""
        firmware = with_manifest(firmware) if firmware else {}
        # MicroPython imports a source file in place of the compiled one.
        taken = {*firmware, *(re.sub(r"\.mpy$", ".py", path) for path in firmware)}
        old = {}
        moved = {}
        if old_image := self.image():
            with self._mounted(old_image) as filesystem:
                old = dict(walk(filesystem))
        with self._mounted(_fresh_image(tuple(sorted(firmware.items()))), save=True) as filesystem:
            for path in _kept(old):
                if (data := old[path]) is None:
                    filesystem.makedirs(path, exist_ok=True)
                elif data != firmware.get(path):
                    name = path
                    while name in taken or (name != path and name in old):
                        name += ".mine"
                    _write(filesystem, name, data)
                    if name != path:
                        moved[path] = name
        for path, name in moved.items():
            say(f"{self._unit}: your {path} was in the firmware's way, and is now {name}.")

    @contextmanager
    def _mounted(self, image: bytes, save: bool = False) -> Iterator[LittleFS]:
        """Work on a copy of an image, so that a failure leaves the flash as it was."""
        filesystem = over(bytearray(image.ljust(_IMAGE_BYTES, b"\xff")), writing=save)
        try:
            filesystem.mount()
        except LittleFSError:
            message = f"{self.file.name} is not a unit's flash: move it away to start afresh"
            raise UserError(message) from None
        yield filesystem
        if save:
            os.pwrite(self.file.fileno(), filesystem.context.buffer, 0)


def _kept(old: dict[str, bytes | None]) -> list[str]:
    tree = {path: None if data is None else digest(data) for path, data in old.items()}
    owners = owners_files(tree, lambda path, count: (old[path] or b"")[:count])
    return [
        path
        for path, data in old.items()
        if (top := path.split("/")[0]) != _FILLER
        and (top == SAVES or path in owners or (data is None and top not in (PACKAGE, STAGING)))
    ]


@lru_cache(maxsize=32)  # every shipped board
def _fresh_image(files: tuple[tuple[str, bytes], ...]) -> bytes:
    filesystem = formatted(_IMAGE_BYTES)
    for path, data in files:
        _write(filesystem, path, data)
    return bytes(filesystem.context.buffer)


def _write(filesystem: LittleFS, path: str, data: bytes) -> None:
    try:
        write(filesystem, path, data)
    except LittleFSError as error:
        raise UserError(f"cannot write {path} to the unit's 2 MiB flash: {error}") from None
