"""One running match: takes moves from players and the peer, and saves each before it is sent."""

from micropython import const

from holdfast.link import frames
from holdfast.link.peer import Peer
from holdfast.link.sync import Sync
from holdfast.match import log
from holdfast.match.terms import Terms
from holdfast.modules import Loaded
from holdfast.store.flash import DAMAGED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from holdfast.link.frames import Frame
    from holdfast.store.journal import Journal

# In the journal an entry follows a byte that says whose it is: side 0's, side 1's, or this.
_HIDDEN = const(2)  # a seat, then the fleet or line that it seals
_SAVE_RETRY_MS = const(1000)


class Header:
    """What a match starts from, and the first thing in its journal."""

    def __init__(self, id: bytes, terms: Terms, side: int, seed: bytes, peer: Peer) -> None:
        self.id = id
        self.terms = terms
        self.side = side
        self.seed = seed
        self.peer = peer

    def pack(self) -> bytes:
        side = bytes((self.side,))
        return log.frame_entries([self.id, self.terms.packed, side, self.seed, self.peer.pack()])

    @classmethod
    def unpack(cls, packed: bytes) -> "Header":
        """Raise ValueError, with a reason for the player, unless this unit can play the match."""
        fields = log.split_entries(packed)
        if len(fields) != 5 or len(fields[0]) != 4 or fields[2][0] > 1 or len(fields[4]) < 70:
            raise ValueError(DAMAGED)
        terms = Terms.unpack(fields[1])
        if terms is None:
            raise ValueError("has other rules")
        return cls(fields[0], terms, fields[2][0], fields[3], Peer.unpack(fields[4]))


class Session:
    def __init__(self, header: Header, journal: "Journal", mac: bytes) -> None:
        self.family = Loaded("holdfast.match." + header.terms.game.family)
        self.match: log.Match = self.family.module.MATCH(header.id, header.terms)
        self.side = header.side
        self.peer = header.peer
        self.secrets = log.Secrets(header.seed)
        self.sync = Sync(self.match, header.side)
        self.flash_full = False
        self.closed = False  # nothing more will be sent or taken
        self._journal = journal
        self._mac = mac
        self._key = frames.Key(header.peer.secret)
        self._unsaved: list[bytes] = []
        self._retry_ms = 0
        self._peer_left = False

    def restore(self, pieces: "Iterator[bytes]") -> "Iterator[None]":
        """Fold the rest of a journal, a piece per step, or raise ValueError."""
        for piece in pieces:
            for record in log.split_entries(piece):
                if len(record) < 2 or record[0] > _HIDDEN or self._take(record[0], record[1:]):
                    raise ValueError(DAMAGED)
            self._unsaved.clear()
            yield
        for seat, seal in enumerate(self.match.seals):
            if seal and self.match.owns(self.side, seat) and seat not in self.secrets.hidden:
                raise ValueError(DAMAGED)

    def over(self) -> bool:
        """Say whether the match is over for this unit. The other may be playing on alone."""
        return self.match.ends[self.side] != 0 or self.match.over()

    def seat_name(self, seat: int) -> str:
        terms = self.match.terms
        side = terms.side_of(seat)
        if len(terms.seats_of(side)) > 1:
            return f"Fleet {seat + 1}"
        return "You" if side == self.side else self.peer.name

    def hide(self, seat: int, secret: bytes) -> None:
        """Commit a seat to its fleet or line."""
        self._take(_HIDDEN, bytes((seat,)) + secret)
        self.settle()

    def move(self, entry: bytes) -> bool:
        """Make a player's move, if it is legal."""
        legal = not self._take(self.side, entry)
        self.settle()
        return legal

    def end(self, reason: int) -> None:
        """Close this unit's stream, unless it is closed."""
        self.move(self.match.end_entry(self.side, reason, self.secrets))

    def hear(self, frame: "Frame") -> None:
        if self.flash_full or frame.sender != self.peer.mac or not self._key.signed(frame):
            return
        fault = 0
        if frame.kind == frames.REFUSE:
            self._peer_left = True
            fault = 0 if self.match.ends[1 - self.side] else log.FORGOTTEN
        elif frame.kind in (frames.SYNC, frames.FAREWELL):
            fault = self.sync.receive(frame.body, self._take)
            if frame.kind == frames.FAREWELL:
                self._peer_left = True
                if not (fault or self.match.ends[1 - self.side]):
                    fault = log.DAMAGED
        if fault:
            self._peer_left = True
            self.end(fault)
        else:
            self.settle()

    def step(self, elapsed_ms: int) -> bytes | None:
        """Let time pass. Return a frame for the peer, if one is due."""
        if self.flash_full:
            self._retry_ms -= elapsed_ms
            if self._retry_ms <= 0:
                self.settle()
        elif self.sync.due(elapsed_ms) and not self._peer_left:
            return self.frame(frames.SYNC)
        return None

    def frame(self, kind: int) -> bytes:
        return self._key.sign(self._mac, kind, self.match.id, self.sync.body())

    def done(self) -> bool:
        """Say whether the two units have nothing left to tell each other."""
        ends = self.match.ends
        if self.flash_full or not ends[self.side]:
            return False
        return self._peer_left or (ends[1 - self.side] != 0 and self.sync.delivered())

    def settle(self) -> None:
        """Write the entries that need no player, then save all that is new in one write."""
        while entry := self.match.owed(self.side, self.secrets):
            if self._take(self.side, entry):
                # Only a save that was tampered with makes a unit's own answer impossible.
                self._take(self.side, self.match.end_entry(self.side, log.DAMAGED, self.secrets))
        try:
            if self._unsaved:
                self._journal.append(log.frame_entries(self._unsaved))
                self._unsaved.clear()
            self.flash_full = False
        except OSError:
            self.flash_full = True
            self._retry_ms = _SAVE_RETRY_MS

    def _take(self, side: int, entry: bytes) -> int:
        if side == _HIDDEN:
            self.secrets.hidden[entry[0]] = entry[1:]
        else:
            refusal = self.match.apply(side, entry)
            if refusal:
                return refusal
            if side == self.side:
                self.sync.wrote(entry)
        self._unsaved.append(bytes((side,)) + entry)
        return 0
