"""Wins and losses. A result and the id of its match go to flash in one write."""

import struct
from collections import namedtuple

from micropython import const

from holdfast.store.flash import WAS_DAMAGED
from holdfast.store.lists import read_list, write_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import NamedTuple

    from holdfast.store.flash import Flash

    class Tally(NamedTuple):
        subject: bytes  # its key, after the kind
        wins: int
        losses: int
        fewest: int

else:
    Tally = namedtuple("Tally", ("subject", "wins", "losses", "fewest"))

# The first byte of a tally's key, and what the rest of it is.
BY_GAME = b"\0"  # its id
BY_LEVEL = b"\1"  # of the computer
BY_FRIEND = b"\2"  # an address and a name
BY_SEAT = b"\3"  # in a match that is passed round
_RUN = b"\4"  # a key of a level or a friend; it counts only the latest run of wins or losses

_TALLY = ">HHB"  # wins, losses, and the fewest shots of a win or else 0
_KEY_AT = const(5)
_KEY_BYTES = const(19)
_FRIEND_KEY_BYTES = const(7)  # without the name, which may change
_KEPT_OF_A_KIND = const(40)
_COUNT_MOST = const(9999)


class Records:
    def __init__(self, flash: "Flash") -> None:
        self._flash = flash
        items = read_list(flash, "records")
        if items and (len(items[0]) < 2 or any(len(item) <= _KEY_AT + 1 for item in items[1:])):
            flash.set_aside("records", ValueError(WAS_DAMAGED))
            items = []
        head = items[0] if items else bytes(2)
        self.streak: int = struct.unpack_from(">h", head)[0]  # of wins, or below 0 of losses
        self.counted = [head[at : at + 4] for at in range(2, len(head), 4)]
        self._tallies = items[1:]  # the latest first

    def tallies(self, kind: bytes) -> list[Tally]:
        return [
            Tally(item[_KEY_AT + 1 :], *struct.unpack_from(_TALLY, item))
            for item in self._tallies
            if item[_KEY_AT] == kind[0]
        ]

    def add(self, keys: list[bytes], won: bool, shots: int) -> None:
        streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.streak = min(max(streak, -_COUNT_MOST), _COUNT_MOST)
        for key in keys:
            self.tally(key[:_KEY_BYTES], won, shots)

    def run(self, rival: bytes) -> int:
        """Return how many wins in a row there are against a rival, or below 0 how many losses."""
        for tally in self.tallies(_RUN):
            if tally.subject == rival[:_FRIEND_KEY_BYTES]:
                return tally.wins - tally.losses
        return 0

    def extend_run(self, rival: bytes, won: bool) -> None:
        key = _RUN + rival[:_FRIEND_KEY_BYTES]
        if (self.run(rival) > 0) != won:
            self._tallies = [item for item in self._tallies if item[_KEY_AT:] != key]
        self.tally(key, won, 0)

    def reset(self) -> None:
        self.streak = 0
        self._tallies = []

    def save(self) -> None:
        head = struct.pack(">h", self.streak) + b"".join(self.counted)
        write_list(self._flash, "records", [head] + self._tallies)

    def tally(self, key: bytes, won: bool, shots: int) -> None:
        """Count a result under one key, and leave the streak alone."""
        length = _FRIEND_KEY_BYTES if key[:1] == BY_FRIEND else _KEY_BYTES
        wins = losses = fewest = 0
        kin: list[bytes] = []
        others: list[bytes] = []
        for item in self._tallies:
            if item[_KEY_AT:][:length] == key[:length]:
                wins, losses, fewest = struct.unpack_from(_TALLY, item)
            else:
                (kin if item[_KEY_AT] == key[0] else others).append(item)
        if shots and not 0 < fewest <= shots:
            fewest = shots
        counts = min(wins + won, _COUNT_MOST), min(losses + (not won), _COUNT_MOST), fewest
        self._tallies = [struct.pack(_TALLY, *counts) + key] + kin[: _KEPT_OF_A_KIND - 1] + others
