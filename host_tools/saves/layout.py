"""The bytes of a unit's files, written from the documented format and not from the firmware."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

MOST_FILE_BYTES = 128 * 1024
MOST_PLAYERS = 6

_VERSION = 1
_MOST_PAYLOAD_BYTES = 2048
_NAME_AT = 70  # in a peer, after its address, public key and secret
_SECRET_AT = 38
_END = 3  # the kind of a stream's last entry


class UnreadableError(ValueError):
    """The message finishes a sentence that begins with the file's name."""


def read_records(file: bytes) -> list[bytes]:
    """Return the payloads."""
    payloads: list[bytes] = []
    at = 0
    while at < len(file):
        length = int.from_bytes(file[at + 1 : at + 3])
        end = at + 3 + length
        if file[end : end + 4] != _check([file[at:end]]) or length > _MOST_PAYLOAD_BYTES:
            if file[0] != _VERSION:
                raise UnreadableError("is not a Holdfast file, or is damaged")
            cut = len(file) < end + 4 and length <= _MOST_PAYLOAD_BYTES
            raise UnreadableError("is damaged: it is cut short" if cut else "is damaged")
        if file[at] != _VERSION:
            raise UnreadableError(f"is from a newer Holdfast: its format is version {file[at]}")
        payloads.append(file[at + 3 : end])
        at = end + 4
    return payloads


def write_records(payloads: Iterable[bytes]) -> bytes:
    records = [bytes([_VERSION]) + len(payload).to_bytes(2) + payload for payload in payloads]
    return b"".join(record + _check([record]) for record in records)


def read_list(packed: bytes) -> list[bytes]:
    items = []
    at = 0
    while at < len(packed):
        end = at + 1 + packed[at]
        if not at + 1 < end <= len(packed):
            raise UnreadableError("is damaged: an entry is cut short")
        items.append(packed[at + 1 : end])
        at = end
    return items


def write_list(items: Iterable[bytes]) -> bytes:
    return b"".join(bytes([len(item)]) + item for item in items)


def _check(pieces: Iterable[bytes]) -> bytes:
    return zlib.crc32(b"".join(pieces)).to_bytes(4)


@dataclass(frozen=True)
class MatchFile:
    """The items of a match's header, and the records of events that follow it."""

    id: bytes
    terms: bytes
    side: int
    seed: bytes
    peer: bytes
    pieces: tuple[bytes, ...]

    @classmethod
    def read(cls, file: bytes) -> Self:
        if not file:
            raise UnreadableError("is empty")
        header, *pieces = read_records(file)
        try:
            match_id, terms, (side,), seed, peer = read_list(header)
        except ValueError:
            raise UnreadableError("is not a saved match") from None
        if len(match_id) != 4 or side > 1 or len(peer) < _NAME_AT:
            raise UnreadableError("is not a saved match")
        return cls(match_id, terms, side, seed, peer, tuple(pieces))

    @property
    def linked(self) -> bool:
        return any(self.peer[:_SECRET_AT])

    @property
    def peer_name(self) -> bytes:
        return self.peer[_NAME_AT:]

    def payloads(self) -> list[bytes]:
        header = write_list([self.id, self.terms, bytes([self.side]), self.seed, self.peer])
        return [header, *self.pieces]

    def events(self, tail: bytes = b"") -> list[bytes]:
        return read_list(b"".join(self.pieces) + self.newest_events(tail))

    def newest_events(self, tail: bytes) -> bytes:
        """Return what a tail file adds: nothing, if it is left over from before."""
        payload = b"".join(read_records(tail))
        return payload[4:] if payload[:4] == _check(self.payloads()) else b""

    def with_tail(self, tail: bytes) -> Self:
        newest = self.newest_events(tail)
        return replace(self, pieces=(*self.pieces, newest)) if newest else self

    def finished(self) -> bool:
        """Say whether this unit's stream has ended, so that it has nothing left to hide."""
        return any(event[:2] == bytes([self.side, _END]) for event in self.events())

    def without_secret(self) -> Self:
        return replace(self, peer=self.peer[:_SECRET_AT].ljust(_NAME_AT, b"\0") + self.peer_name)


def settings_file(language: str, welcomed: bool = True) -> bytes:
    """Return the usual settings in a language. Until `welcomed`, a unit offers the guided game."""
    return write_records([b"\1\3\0" + language.encode() + bytes([welcomed])])


def chosen_name(settings: bytes) -> str:
    """Take the file's payload. The name is empty if there is none that the unit would use."""
    parts = re.match(rb"(?s).[\1-\5]([ -~]{0,12})(\0|\Z)", settings)
    return parts[1].decode() if parts else ""


def chosen_language(settings: bytes) -> str:
    parts = re.match(rb"(?s)..[^\0]*\0([A-Za-z]{2})", settings)
    return parts[1].decode() if parts else ""


def player_names(file: bytes) -> dict[int, str]:
    """Return the names by the number that their records are kept under."""
    items = read_list(b"".join(read_records(file)))[:MOST_PLAYERS]
    return dict(filter(None, map(named_player, items)))


def named_player(item: bytes) -> tuple[int, str] | None:
    parts = re.fullmatch(rb"([0-5])([ -~]{1,12})", item)
    return (int(parts[1]), parts[2].decode()) if parts else None
