"""Decides when the radio is on, and hands each frame to the lobby, the match or a saved match."""

from micropython import const

from holdfast.link import frames
from holdfast.link.frames import FAREWELL, HELLO, INVITE, SYNC
from holdfast.memory import Part
from holdfast.store.flash import FlashError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from holdfast.link.frames import Frame
    from holdfast.link.lobby import Lobby
    from holdfast.play.header import Header
    from holdfast.play.linked import LinkedSession
    from holdfast.store.flash import Flash

    class Radio(Protocol):
        mac: bytes
        sender: bytes
        strength_dbm: int

        def power(self, on: bool) -> None: ...
        def send(self, mac: bytes, data: bytes) -> None: ...
        def expect(self, elapsed_ms: int) -> None: ...
        def ping(self, mac: bytes) -> int | None: ...
        def receive(self) -> bytes | None: ...


_FRAMES_PER_PASS = const(4)
# After its last use the radio stays on for a peer that has yet to hear how the match ended.
_LINGER_MS = const(10_000)
_UNHEARD_LINGER_MS = const(600_000)
_LOOKUP_GAP_MS = const(1000)
_FIRST_LOOKUP_MS = const(200)  # so that a caller does not hold up the first screen
_ADDRESS_BYTES = const(6)
_FAREWELL_BYTES = const(256)


class Switchboard:
    def __init__(
        self, radio: "Radio", flash: "Flash", find_unfinished: "Callable[[], Header | None]"
    ) -> None:
        self.lobby: Lobby | None = None
        self.link: LinkedSession | None = None
        self.unfinished_id = b""  # of the saved match with a friend, as of the last look
        self.awaited = False  # that match's peer has been heard asking for it
        self._radio = radio
        self._flash = flash
        self._find_unfinished = find_unfinished
        saved = flash.read("farewell")[:_FAREWELL_BYTES]
        # The last frame of the last match with a friend, for a peer that has not heard it.
        self._farewell = frames.parse(saved[:_ADDRESS_BYTES], saved[_ADDRESS_BYTES:])
        self._lookup_ms = _FIRST_LOOKUP_MS
        self._linger_ms = _LINGER_MS if saved else 0

    def connect(self, link: "LinkedSession | None") -> None:
        """A match on this unit alone has no link, and switches the radio off."""
        self.link = link
        if not link:
            self._linger_ms = 0

    def linger(self) -> None:
        """Listen for a while, since a peer may be asking after a match that is finished or lost."""
        self._linger_ms = max(self._linger_ms, _LINGER_MS)

    def owes_peer(self) -> bool:
        """Say whether a peer is in the midst of a match, or has yet to hear how it ended."""
        link = self.link
        return self._linger_ms > _LINGER_MS or (link is not None and not link.closed)

    def listen(self, elapsed_ms: int) -> None:
        radio = self._radio
        link = self.link
        if self.lobby or link:
            self.linger()
        self._linger_ms = max(self._linger_ms - elapsed_ms, 0)
        self._lookup_ms = max(self._lookup_ms - elapsed_ms, 0)
        radio.power(self._linger_ms > 0)
        if self.lobby or (link and not link.closed and not link.match.alone):
            radio.expect(elapsed_ms)
        for _ in range(_FRAMES_PER_PASS):
            data = radio.receive()
            if data is None:
                break
            frame = frames.parse(radio.sender, data)
            if frame:
                self._hear(frame)
        if self.lobby:
            self.lobby.step(elapsed_ms)

    def speak(self, elapsed_ms: int) -> None:
        link = self.link
        if link and (data := link.due_frame(elapsed_ms)):
            self._radio.send(link.seats.peer.mac, data)

    def say_farewell(self) -> None:
        if link := self.link:
            if not link.done():
                self._linger_ms = _UNHEARD_LINGER_MS
            mac = link.seats.peer.mac
            data = link.frame(FAREWELL)
            self._farewell = frames.parse(mac, data)
            self._radio.send(mac, data)
            self._flash.write("farewell", mac + data)

    def _hear(self, frame: "Frame") -> None:
        link = self.link
        lobby = self.lobby
        farewell = self._farewell
        if farewell and farewell.sender != frame.sender:
            farewell = None
        if link and not link.closed and frame.id == link.match.id:
            link.hear(frame)
        elif frame.kind == HELLO:
            if link:
                link.hear_hello(frame)
            elif lobby:
                lobby.hear(frame, self._radio.strength_dbm)
        elif frame.version != frames.VERSION:
            return
        elif farewell and frame.id == farewell.id:
            self._hear_of_last_match(frame, farewell)
        elif lobby and frame.id != self.unfinished_id and lobby.hear(frame, 0):
            return
        elif frame.kind == SYNC:
            self._look_up(frame)
        elif frame.kind != INVITE:
            return
        elif link and link.hear_invitation(frame):
            # Any answer shows the peer that its offer of a rematch is being seen.
            if farewell and link.closed:
                self._radio.send(frame.sender, farewell.data)
        elif frame.id == self.unfinished_id or (farewell and frame.body[:4] == farewell.id):
            self._look_up(frame)

    def _hear_of_last_match(self, frame: "Frame", farewell: "Frame") -> None:
        if frame.kind == SYNC:
            self._radio.send(frame.sender, farewell.data)
        elif frame.kind == FAREWELL:
            self._linger_ms = _LINGER_MS
        if self.lobby:
            self.lobby.handshake.notice(frame.sender)

    def _look_up(self, frame: "Frame") -> None:
        """Take a call for a match that is not running."""
        if self._lookup_ms:
            return
        self._lookup_ms = _LOOKUP_GAP_MS
        try:
            with Part(
                "holdfast.play.callers",
                "holdfast.play.header",
                "holdfast.link.unpacking",
                "holdfast.store.friends",
                "holdfast.store.lists",
            ):
                from holdfast.play.callers import Call

                call = Call(frame, self._find_unfinished(), self._flash)
                self.awaited |= call.awaits_us
                if refusal := call.refusal(self._radio.mac):
                    self._radio.send(frame.sender, refusal)
        except FlashError:  # silence costs the peer only time, and a wrong answer the match
            return
