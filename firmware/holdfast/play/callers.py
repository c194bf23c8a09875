"""Answers a call for a match that is not running: it is put aside, unknown here, or a rematch."""

from micropython import const

from holdfast.link import frames
from holdfast.link.frames import BUSY, DECLINED, REFUSE, SYNC, UNKNOWN
from holdfast.link.unpacking import unpack_peer
from holdfast.store.friends import Friends

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.link.frames import Frame
    from holdfast.play.header import Header
    from holdfast.store.flash import Flash


class Call:
    def __init__(self, frame: "Frame", unfinished: "Header | None", flash: "Flash") -> None:
        saved = unfinished if unfinished and unfinished.id == frame.id else None
        peer = saved.peer if saved else unpack_peer(Friends(flash).find(frame.sender))
        self._frame = frame
        self._put_aside = saved is not None
        self._key = frames.Key(peer.secret)
        self._genuine = bool(peer.secret) and self._key.signed(frame)
        self.awaits_us = self._genuine and saved is not None and saved.playable()

    def refusal(self, mac: bytes) -> bytes:
        """Return the frame to answer with, if any."""
        if not self._genuine:
            return b""
        if self._frame.kind == SYNC:
            reason = BUSY if self._put_aside else UNKNOWN
        elif self._put_aside:  # a host that has yet to hear the yes would take any refusal for a no
            return b""
        else:
            reason = DECLINED
        return self._key.sign(mac, REFUSE, self._frame.id, bytes((reason,)))
