"""Reads a saved match on the host, written from the documented format and not from the firmware."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class SavedMatch:
    id: bytes
    terms: bytes
    streams: tuple[list[bytes], list[bytes]]

    def hash_of(self, side: int, count: int) -> int | None:
        """Return the running hash of a stream's first entries, or None if it is shorter."""
        running = 0
        for entry in self.streams[side][:count]:
            running = zlib.crc32(entry, running) & 0x3FFFFFFF
        return running if count <= len(self.streams[side]) else None


def read_match(file: bytes) -> SavedMatch:
    """Read a finished match, or raise ValueError."""
    header, *pieces = _payloads(file)
    match_id, terms, *_ = _fields(header)
    streams: tuple[list[bytes], list[bytes]] = ([], [])
    for record in _fields(b"".join(pieces)):
        if record[0] < len(streams):
            streams[record[0]].append(record[1:])
    return SavedMatch(match_id, terms, streams)


def _payloads(file: bytes) -> Iterator[bytes]:
    while file:
        end = 3 + int.from_bytes(file[1:3])
        if file[0] != 1 or file[end : end + 4] != struct.pack(">I", zlib.crc32(file[:end])):
            raise ValueError("the save is damaged, or not of format version 1")
        yield file[3:end]
        file = file[end + 4 :]


def _fields(data: bytes) -> Iterator[bytes]:
    while data:
        if not 0 < data[0] < len(data):
            raise ValueError("the save is damaged: an entry is cut short")
        yield data[1 : 1 + data[0]]
        data = data[1 + data[0] :]
