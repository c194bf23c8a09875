"""Files of checked, versioned records. A file that is damaged is set aside.

A record is a version byte, a two-byte length, the payload, and a CRC-32 of those three.
littlefs commits a file as a whole when it is closed, so a power cut leaves the old content or the
new, or a new file empty.
"""

import os
import struct
from binascii import crc32
from errno import ENOENT

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable

_VERSION = const(1)
_LONGEST_BYTES = const(2048)
_ASIDE_MOST = const(9)
UNTOLD = "untold"  # the file of notes

# Errors of littlefs that MicroPython has no name for.
_FULL = const(28)
_CORRUPT = const(84)

# Why a file is set aside, as its note on flash has it.
WAS_DAMAGED = "was damaged"
NEWER = "is from a newer Holdfast"


class FlashError(Exception):
    """The flash is full or has failed. That says nothing about the file, which is as it was."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.errno)
        self.full = cause.errno == _FULL


class Flash:
    """A method raises FlashError if it cannot do its job."""

    def __init__(self, folder: str) -> None:
        self.folder = folder + "/"
        self.used = False  # since this was last cleared; a pass that has used it has done enough
        self.unsaved_notes: set[bytes] = set()  # for which there was no room
        self._in_the_way: set[str] = set()  # files to set aside before anything replaces them

    def records(self, name: str) -> "Generator[bytes, None, None]":
        """Yield each payload in a file, or raise ValueError with what is wrong with it."""
        self.used = True
        try:
            with open(self.folder + name, "rb") as file:
                while head := file.read(3):
                    length = int.from_bytes(head[1:], "big")
                    payload = file.read(min(length, _LONGEST_BYTES))
                    if file.read(4) != _check(head, payload):
                        raise ValueError(WAS_DAMAGED)
                    if head[0] != _VERSION:
                        raise ValueError(NEWER)
                    yield payload
        except OSError as error:
            if error.errno == _CORRUPT:
                raise ValueError(WAS_DAMAGED)
            if error.errno != ENOENT:
                raise FlashError(error)

    def read(self, name: str) -> bytes:
        """Return the payload of a file of one record: empty if it is missing or set aside."""
        try:
            return b"".join(self.records(name))
        except ValueError as error:
            self.set_aside(name, error)
            return b""

    def write(self, name: str, payload: bytes, append: bool = False) -> None:
        self.write_records(name, (payload,), append)

    def write_records(self, name: str, payloads: "Iterable[bytes]", append: bool = False) -> None:
        self.used = True
        self._make_way(name)
        # Made first: to run out of memory with the file open would leave it cut short.
        records = [_record(payload) for payload in payloads]
        try:
            self._write(self.folder + name, records, "ab" if append else "wb")
        except OSError as error:
            raise FlashError(error)

    def _write(self, path: str, records: list[bytes], mode: str) -> None:
        try:
            file = open(path, mode)  # noqa: SIM115 - only opening can find a folder missing
        except OSError as error:
            if error.errno != ENOENT:
                raise
            if not self.exists(""):
                os.mkdir(self.folder[:-1])
            if not self.exists(folder := path[len(self.folder) : path.rfind("/") + 1]):
                os.mkdir(self.folder + folder[:-1])
            file = open(path, mode)  # noqa: SIM115
        with file:
            for record in records:
                file.write(record)

    def exists(self, name: str) -> bool:
        try:
            os.stat(self.folder + name)
        except OSError as error:
            if error.errno != ENOENT:
                raise FlashError(error)
            return False
        return True

    def rename(self, name: str, new_name: str) -> None:
        self._make_way(new_name)
        try:
            os.rename(self.folder + name, self.folder + new_name)
        except OSError as error:
            raise FlashError(error)

    def remove(self, name: str) -> None:
        try:
            os.remove(self.folder + name)
        except OSError as error:
            if error.errno != ENOENT:
                raise FlashError(error)

    def move_away(self, name: str) -> None:
        """Rename a file to the first free one of NAME.1 to NAME.9, or else over the last."""
        self._in_the_way.add(name)
        try:
            self._make_way(name)
        except FlashError:  # a write to it will try again
            return

    def _make_way(self, name: str) -> None:
        if name in self._in_the_way:
            number = 1
            while number < _ASIDE_MOST and self.exists(f"{name}.{number}"):
                number += 1
            if self.exists(name):
                self.rename(name, f"{name}.{number}")
            self._in_the_way.remove(name)

    def set_aside(self, name: str, error: ValueError) -> None:
        """Move a file away, with a note of why that outlasts a power cut."""
        note = f"{name} {error}".encode()
        try:
            notes = self.notes()
            if note not in notes:
                self.write(UNTOLD, note, bool(notes))
        except FlashError:
            self.unsaved_notes.add(note)
        self.move_away(name)

    def notes(self) -> list[bytes]:
        """Return the saved notes of files that were set aside, or none if those are damaged."""
        try:
            return list(self.records(UNTOLD))
        except ValueError:
            return []


def _record(payload: bytes) -> bytes:
    head = struct.pack(">BH", _VERSION, len(payload))
    return b"".join((head, payload, _check(head, payload)))


def _check(head: bytes, payload: bytes) -> bytes:
    return struct.pack(">I", crc32(payload, crc32(head)))
