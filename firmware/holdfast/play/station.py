"""Everything about a unit but its screen: the radio, the lobby, and the match and its saves."""

from micropython import const

from holdfast.link import frames
from holdfast.link.peer import Peer, default_name
from holdfast.modules import Loaded
from holdfast.play.session import Header, Session
from holdfast.store.friends import Friends
from holdfast.store.journal import Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from holdfast.link.frames import Frame
    from holdfast.match.chance import Chance
    from holdfast.play.meeting import Meeting
    from holdfast.store.flash import Flash

    class Radio(Protocol):
        mac: bytes
        sender: bytes

        def power(self, on: bool) -> None: ...
        def send(self, mac: bytes, data: bytes) -> None: ...
        def receive(self) -> bytes | None: ...


_FRAMES_PER_PASS = const(4)
# After its last use the radio stays on for a peer that has yet to hear how the match ended.
_LINGER_MS = const(10_000)
_UNHEARD_LINGER_MS = const(600_000)
_LOOKUP_GAP_MS = const(200)


class Station:
    def __init__(self, radio: "Radio", flash: "Flash", chance: "Chance") -> None:
        self.name = default_name(radio.mac)
        self.flash = flash
        self.chance = chance
        self.friends = Friends(flash)
        self.lobby: Meeting | None = None
        self.session: Session | None = None
        self.flash_full = False  # the last match agreed on could not be saved
        self.awaited = False  # the unfinished match's peer has been heard asking for it
        self.radio = radio
        self._journal = Journal(flash, "linked")
        self._farewell = flash.read("farewell")  # the peer's address, then the frame
        self._linger_ms = 0
        self._lookup_ms = 0
        self.unfinished = self._read_header()

    def open_lobby(self, only: Peer | None = None) -> "Meeting":
        """Look for other units, or for just one."""
        if not self.lobby:
            self._lobby_code = Loaded("holdfast.play.meeting")
        lobby: Meeting = self.lobby or self._lobby_code.module.Meeting(self)
        lobby.only = only
        self.lobby = lobby
        return lobby

    def close_lobby(self) -> None:
        if self.lobby:
            self.lobby.close()
            self.lobby = None
            self._lobby_code.drop()

    def resume(self) -> "Iterator[None]":
        """Load the unfinished match, in steps. There is no session if its save is set aside."""
        session = None
        try:
            pieces = self._journal.read()
            session = Session(Header.unpack(next(pieces)), self._journal, self.radio.mac)
            yield from session.restore(pieces)
            session.settle()
            self.session = session
        except (OSError, ValueError) as error:
            self._journal.set_aside(error)
            self.unfinished = None
            if session:
                session.family.drop()

    def leave(self) -> None:
        """Stop playing. A match that is not over stays on flash, to be continued."""
        session = self.session
        if session:
            if session.match.ends[session.side] and not session.flash_full:
                self._close(session)
            session.family.drop()
            self.session = None

    def step(self, elapsed_ms: int) -> None:
        radio = self.radio
        session = self.session
        if self.lobby or (session and not session.closed):
            self._linger_ms = max(self._linger_ms, _LINGER_MS)
        self._linger_ms = max(self._linger_ms - elapsed_ms, 0)
        self._lookup_ms = max(self._lookup_ms - elapsed_ms, 0)
        radio.power(self._linger_ms > 0)
        for _ in range(_FRAMES_PER_PASS):
            data = radio.receive()
            if data is None:
                break
            frame = frames.parse(radio.sender, data)
            if frame:
                self._hear(frame)
        if self.lobby:
            self._step_lobby(self.lobby, elapsed_ms)
        if session and not session.closed:
            if session.done():
                self._close(session)
            elif data := session.step(elapsed_ms):
                radio.send(session.peer.mac, data)

    def _hear(self, frame: "Frame") -> None:
        session = self.session
        farewell = self._farewell
        if session and not session.closed and frame.id == session.match.id:
            session.hear(frame)
        elif frame.id == farewell[10:14] and frame.sender == farewell[:6]:
            if frame.kind == frames.SYNC:
                self.radio.send(frame.sender, farewell[6:])
            elif frame.kind == frames.FAREWELL:
                self._linger_ms = _LINGER_MS
        elif self.unfinished and frame.id == self.unfinished.id:
            self.awaited = True
        elif not (self.lobby and self.lobby.hear(frame)) and frame.kind == frames.SYNC:
            self._disown(frame)

    def _disown(self, frame: "Frame") -> None:
        """Tell a friend that its match is unknown here."""
        if self._lookup_ms:
            return
        self._lookup_ms = _LOOKUP_GAP_MS
        friend = Peer.unpack(self.friends.find(frame.sender))
        key = frames.Key(friend.secret)
        if friend.secret and key.signed(frame):
            refusal = key.sign(self.radio.mac, frames.REFUSE, frame.id, bytes((frames.UNKNOWN,)))
            self.radio.send(frame.sender, refusal)

    def _step_lobby(self, lobby: "Meeting", elapsed_ms: int) -> None:
        agreed = lobby.agreed
        try:
            lobby.save()
            if not agreed:
                lobby.step(elapsed_ms)
                return
            peer = agreed.peer
            # A plain Peer, since the lobby's own kind would keep its code loaded.
            friend = Peer.unpack(peer.pack())
            header = Header(agreed.id, agreed.terms, lobby.side(peer), self.chance.take(32), friend)
            self._journal.begin(header.pack())
        except OSError:
            self.flash_full = True
            lobby.agreed = None
            lobby.decline()
            return
        self.close_lobby()
        self.unfinished = header
        self.session = Session(header, self._journal, self.radio.mac)
        self.session.settle()

    def _close(self, session: Session) -> None:
        """Keep the match as the last one finished, and its last frame to answer the peer with."""
        if session.closed:
            return
        session.closed = True
        if not session.done():
            self._linger_ms = _UNHEARD_LINGER_MS
        self._farewell = session.peer.mac + session.frame(frames.FAREWELL)
        self.radio.send(session.peer.mac, self._farewell[6:])
        try:
            self.flash.write("farewell", self._farewell)
            self._journal.archive("last")
            self.unfinished = None
        except OSError:
            self.flash_full = True

    def _read_header(self) -> Header | None:
        try:
            pieces = self._journal.read()
            for piece in pieces:
                pieces.close()
                return Header.unpack(piece)
        except (OSError, ValueError) as error:
            self._journal.set_aside(error)
        return None
