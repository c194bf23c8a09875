"""One running match: takes moves from players and the peer, and saves each before it is sent."""

from micropython import const

from holdfast.link import frames
from holdfast.link.sync import Sync
from holdfast.match import log, terms  # noqa: F401 - a match keeps its terms, so no part may own them
from holdfast.modules import Loaded

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.link.frames import Frame
    from holdfast.play.saves import Header
    from holdfast.store.journal import Journal

# In the journal an entry follows a byte that says whose it is: side 0's, side 1's, or this.
_HIDDEN = const(2)  # a seat, then the fleet or line that it seals
_SAVE_RETRY_MS = const(1000)


class Session:
    def __init__(self, header: "Header", journal: "Journal", mac: bytes) -> None:
        self.family = Loaded("holdfast.match." + header.terms.game.family)
        self.match: log.Match = self.family.module.MATCH(header.id, header.terms)
        self.side = header.side
        # Plain values, since a Peer would keep the lobby's code loaded.
        self.peer_mac = header.peer.mac
        self.peer_name = header.peer.name
        self.peer_record = header.peer.pack()
        self.secrets = log.Secrets(header.seed)
        self.sync = Sync(self.match, header.side)
        self.peer_version = frames.VERSION
        self.flash_full = False
        self.closed = False  # nothing more will be sent or taken
        self._journal = journal
        self._mac = mac
        self._key = frames.Key(header.peer.secret)
        self._unsaved: list[bytes] = []
        self._retry_ms = 0
        self._peer_left = False

    def restore(self, record: bytes) -> bool:
        """Take a record from the journal, if it is sound."""
        sound = len(record) > 1 and record[0] <= _HIDDEN and not self._take(record[0], record[1:])
        self._unsaved.clear()
        return sound

    def over(self) -> bool:
        """Say whether the match is over for this unit. The other may be playing on alone."""
        return self.match.ends[self.side] != 0 or self.match.over()

    def seat_name(self, seat: int) -> str:
        side = self.match.terms.side_of(seat)
        if len(self.match.terms.seats_of(side)) > 1:
            return f"Fleet {seat + 1}"
        return "You" if side == self.side else self.peer_name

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

    def hear(self, frame: "Frame") -> bool:
        """Say whether the frame was really the peer's."""
        if self.flash_full or frame.sender != self.peer_mac or not self._key.signed(frame):
            return False
        self.peer_version = frame.version
        fault = 0
        if frame.version != frames.VERSION:
            return False
        # Any other refusal is a late answer to the invitation.
        if frame.kind == frames.REFUSE and frame.body == bytes((frames.UNKNOWN,)):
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
        return True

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
