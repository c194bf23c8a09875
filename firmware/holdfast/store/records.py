"""Wins, losses and medals. A result and the id of its match go to flash in one write."""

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

# The first byte of a tally's key, and what the rest of it is. On flash, the player's number is in
# the upper half of that byte.
BY_GAME = b"\0"  # its id
BY_LEVEL = b"\1"  # of the computer
BY_FRIEND = b"\2"  # an address and a name
BY_SEAT = b"\3"  # in a match that is passed round
_RUN = b"\4"  # a key of a level or a friend; it counts only the latest run of wins or losses
_OWN = b"\5"  # with _STREAK, a run like that over all; with _MEDALS, a bit for each in the wins
_STREAK = b"s"
_MEDALS = b"m"

_TALLY = ">HHB"  # wins, losses, and the fewest shots of a win or else 0
_KEY_AT = const(5)
_KEY_BYTES = const(19)
_FRIEND_KEY_BYTES = const(7)  # without the name, which may change
_KEPT_BY_KIND = b"\x3c\x3c\x28\x3c\x18\x3c"  # of all players together
_COUNT_MOST = const(9999)


class Records:
    """It reads and counts for one `player` at a time."""

    def __init__(self, flash: "Flash", player: int = 0) -> None:
        self._flash = flash
        self.player = player
        items = read_list(flash, "records")
        if items and (len(items[0]) < 2 or any(len(item) <= _KEY_AT + 1 for item in items[1:])):
            flash.set_aside("records", ValueError(WAS_DAMAGED))
            items = []
        head = items[0] if items else bytes(2)
        self._first_streak: int = struct.unpack_from(">h", head)[0]  # the first player's
        self.counted = [head[at : at + 4] for at in range(2, len(head), 4)]
        self._tallies = items[1:]  # the latest first

    def tallies(self, kind: bytes) -> list[Tally]:
        return [
            Tally(item[_KEY_AT + 1 :], *struct.unpack_from(_TALLY, item))
            for item in self._tallies
            if item[_KEY_AT] == self.player << 4 | kind[0]
        ]

    def find(self, key: bytes) -> Tally:
        key = self._stored(key)
        for item in self._tallies:
            if _is_under(item, key):
                return Tally(key[1:], *struct.unpack_from(_TALLY, item))
        return Tally(key[1:], 0, 0, 0)

    def streak(self) -> int:
        """Return how many wins in a row there are, or below 0 how many losses."""
        return self._run_of(_OWN + _STREAK) if self.player else self._first_streak

    def run(self, rival: bytes) -> int:
        """Return the streak against one level or one friend."""
        return self._run_of(_RUN + rival[:_FRIEND_KEY_BYTES])

    def medals(self) -> int:
        return self.find(_OWN + _MEDALS).wins

    def award(self, medals: int) -> None:
        if medals & ~self.medals():
            self._put(_OWN + _MEDALS, medals | self.medals(), 0, 0)

    def add(self, game: bytes, rival: bytes, won: bool, shots: int) -> None:
        """Take the keys of a game and of its level or friend."""
        streak = _longer(self.streak(), won)
        if self.player:
            self._put_run(_OWN + _STREAK, streak)
        else:
            self._first_streak = streak
        self._put_run(_RUN + rival[:_FRIEND_KEY_BYTES], _longer(self.run(rival), won))
        self.tally(game, won, shots)
        self.tally(rival, won, shots)

    def tally(self, key: bytes, won: bool, shots: int) -> None:
        """Count a result under one key, and leave the streak alone."""
        _, wins, losses, fewest = self.find(key)
        if shots and not 0 < fewest <= shots:
            fewest = shots
        self._put(key, min(wins + won, _COUNT_MOST), min(losses + (not won), _COUNT_MOST), fewest)

    def reset(self) -> None:
        self._first_streak *= self.player > 0
        self._tallies = [item for item in self._tallies if item[_KEY_AT] >> 4 != self.player]

    def save(self) -> None:
        head = struct.pack(">h", self._first_streak) + b"".join(self.counted)
        write_list(self._flash, "records", [head] + self._tallies)

    def _stored(self, key: bytes) -> bytes:
        return bytes((self.player << 4 | key[0],)) + key[1:_KEY_BYTES]

    def _run_of(self, key: bytes) -> int:
        tally = self.find(key)
        return tally.wins - tally.losses

    def _put_run(self, key: bytes, run: int) -> None:
        self._put(key, max(run, 0), max(-run, 0), 0)

    def _put(self, key: bytes, wins: int, losses: int, fewest: int) -> None:
        kind = key[0]
        key = self._stored(key)
        kin = [struct.pack(_TALLY, wins, losses, fewest) + key]
        others: list[bytes] = []
        for item in self._tallies:
            if item[_KEY_AT] & 15 != kind:
                others.append(item)
            elif not _is_under(item, key):
                kin.append(item)
        self._tallies = kin[: _KEPT_BY_KIND[kind]] + others


def _is_under(item: bytes, key: bytes) -> bool:
    if item[_KEY_AT] != key[0]:
        return False
    length = _FRIEND_KEY_BYTES if key[0] & 15 == BY_FRIEND[0] else _KEY_BYTES
    return item[_KEY_AT : _KEY_AT + length] == key[:length]


def _longer(run: int, won: bool) -> int:
    return min(max(run, 0) + 1, _COUNT_MOST) if won else max(min(run, 0) - 1, -_COUNT_MOST)
