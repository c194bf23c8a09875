"""A match against another unit, which writes one of its two streams."""

from micropython import const

from holdfast.link import frames
from holdfast.link.frames import BUSY, FAREWELL, REACTION, REFUSE, SYNC, UNKNOWN
from holdfast.link.sync import Sync
from holdfast.match.log import DAMAGED, FORGOTTEN
from holdfast.memory import Part, let_go
from holdfast.play.session import (
    NO_SIGNAL,
    PEER_MOVED_ON,
    PEER_NEWER,
    PEER_PUT_ASIDE,
    Session,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from holdfast.link.frames import Frame
    from holdfast.play.family import Families
    from holdfast.play.header import Header
    from holdfast.store.journal import Journal

# A unit that has the match answers for it once a second, and says hello five times as often.
_UNANSWERED_HELLOS = const(25)
_REMATCH_MS = const(1500)
_REACTION_GAP_MS = const(5000)


class LinkedSession(Session):
    def __init__(
        self, header: "Header", journal: "Journal", families: "Families", mac: bytes
    ) -> None:
        super().__init__(header, journal, families)
        self._side = header.side
        self.sync = Sync(self.match, header.side)
        self._mac = mac
        self._key = frames.Key(header.peer.secret)
        self._peer_version = frames.VERSION
        self._peer_left = self._peer_put_aside = False
        self._hellos = 0  # since the peer was last heard in this match
        self._fetching: Generator[bool, None, None] | None = None
        self.rematch_ms = 0  # above 0 while the peer is offering one
        self.said_ms = self._heard_ms = 0  # until another reaction may be sent, and taken
        self._last_heard = b""

    def drop(self) -> None:
        if self._fetching:
            self._fetching.close()
        let_go(self, "sync")
        super().drop()  # last, since that drops this code too

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        self.rematch_ms = max(self.rematch_ms - elapsed_ms, 0)
        self.said_ms = max(self.said_ms - elapsed_ms, 0)
        self._heard_ms = max(self._heard_ms - elapsed_ms, 0)
        if self._fetching and not next(self._fetching, False):
            self._fetching = None

    def trouble(self) -> int:
        if self.flash_error or not self.sync.silent() or any(self.match.ends):
            return super().trouble()
        if self._peer_version != frames.VERSION:
            return PEER_NEWER
        if self._peer_put_aside:
            return PEER_PUT_ASIDE
        return PEER_MOVED_ON if self._hellos == _UNANSWERED_HELLOS else NO_SIGNAL

    def hear(self, frame: "Frame") -> None:
        """Take a frame that bears the id of this match."""
        if self.flash_error or not self._is_peers(frame):
            return
        self._peer_version = frame.version
        fault = self._hellos = 0
        if frame.version != frames.VERSION:
            return
        if frame.kind == REACTION:
            if frame.body not in (b"", self._last_heard) and not self._heard_ms:
                self.reaction = frame.body[0]
                self._last_heard = frame.body
                self._heard_ms = _REACTION_GAP_MS - 1000
            return
        self._peer_put_aside = frame.kind == REFUSE and frame.body == bytes((BUSY,))
        # Any other refusal is a late answer to the invitation.
        if frame.kind == REFUSE and frame.body == bytes((UNKNOWN,)):
            self._peer_left = True
            fault = 0 if self.match.ends[1 - self._side] else FORGOTTEN
        elif frame.kind in (SYNC, FAREWELL):
            fault = self.sync.receive(frame.body, self._take)
            if frame.kind == FAREWELL:
                self._peer_left = True
                if not (fault or self.match.ends[1 - self._side]):
                    fault = DAMAGED
            elif not self._fetching and self.sync.wanted() >= 0:
                self._fetching = self._fetch()
        if fault:
            self._peer_left = True
            self.end(fault)
        else:
            self.settle()

    def hear_hello(self, frame: "Frame") -> None:
        if frame.sender == self.seats.peer.mac:
            self._hellos = min(self._hellos + 1, _UNANSWERED_HELLOS)

    def hear_invitation(self, frame: "Frame") -> bool:
        """Say whether it offers a rematch: one that does quotes this match's id as its ticket."""
        offered = frame.body[:4] == self.match.id and self._is_peers(frame)
        if offered:
            self.rematch_ms = _REMATCH_MS
        return offered

    def due_frame(self, elapsed_ms: int) -> bytes | None:
        if self.sync.due(elapsed_ms) and not (self.flash_error or self._peer_left):
            return self.frame(SYNC)
        return None

    def frame(self, kind: int) -> bytes:
        return self._key.sign(self._mac, kind, self.match.id, self.sync.body())

    def reaction_frame(self, body: bytes) -> bytes:
        self.said_ms = _REACTION_GAP_MS
        return self._key.sign(self._mac, REACTION, self.match.id, body)

    def done(self) -> bool:
        """Say whether the two units have nothing left to tell each other."""
        ends = self.match.ends
        if self.flash_error or not ends[self._side]:
            return False
        return self._peer_left or (ends[1 - self._side] != 0 and self.sync.delivered())

    def _is_peers(self, frame: "Frame") -> bool:
        return frame.sender == self.seats.peer.mac and self._key.signed(frame)

    def _fetch(self) -> "Generator[bool, None, None]":
        with Part("holdfast.play.fetching"):
            from holdfast.play.fetching import fetch

            yield from fetch(self.journal, self._side, self.sync)

    def _apply(self, side: int, entry: bytes) -> int:
        refusal = super()._apply(side, entry)
        if side == self._side and not refusal:
            self.sync.wrote(entry)
        return refusal
