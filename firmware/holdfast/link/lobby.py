"""Puts the handshake on the air: says hello, works out keys, and signs and checks its frames."""

from binascii import crc32

from micropython import const

from holdfast.link.frames import BROADCAST, HELLO, INVITE, Key
from holdfast.link.handshake import Handshake
from holdfast.link.neighbours import Neighbour, Neighbours
from holdfast.link.peer import Peer
from holdfast.link.unpacking import clean_name, unpack_terms
from holdfast.match.log import digest
from holdfast.match.terms import Terms
from holdfast.memory import Part

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.link.frames import Frame
    from holdfast.typedefs import Steps

_REPEAT_MS = const(200)
# Every unit has to read every hello, so in a crowd each says it less often.
_NEIGHBOURS_A_REPEAT = const(8)


class Lobby:
    """`me.secret` is this unit's private key. Its public key is worked out if it is empty."""

    def __init__(
        self,
        me: Peer,
        send: "Callable[[bytes, bytes], None]",
        random_bytes: "Callable[[int], bytes]",
        recall: "Callable[[Peer], bytes]",
    ) -> None:
        self.me = me
        self.near = Neighbours()
        self.handshake = Handshake(lambda: random_bytes(4), unpack_terms)
        self.only: Neighbour | None = None  # while set, other units neither see nor invite this one
        self.work = None if me.public else self._multiply(me)
        self._send = send
        self._recall = recall
        self._anyone = Key(b"")
        self._due_ms = 0
        self._state_told = self.handshake.state
        self._repeats_to_hello = 0

    def invite(self, peer: Neighbour, terms: Terms) -> None:
        """The unit may have dropped off the list while the player chose the game."""
        known = self.near.find(peer.mac)
        if known and known.same_unit(peer):
            peer = known
        elif not self.handshake.invitation:
            self.near.caller = peer.mac
            self.near.make_room(peer.mac, 0, None)
            self.near.add(peer, peer.strength_dbm)
        self.handshake.invite(peer, terms)

    def offer_rematch(self, friend: Peer, last_id: bytes, terms: Terms) -> None:
        """A friend who is still at the summary has no ticket, so the last match's id serves."""
        self.only = peer = self._neighbour(friend)
        peer.ticket = last_id
        self.invite(peer, terms)

    def close(self) -> None:
        self.handshake.back_out()
        self._send_outbox()
        if self.work:
            self.work.close()

    def step(self, elapsed_ms: int) -> None:
        if self.work:
            try:
                next(self.work)
            except StopIteration:
                self.work = None
                self._due_ms = 0
        self.handshake.wait(elapsed_ms)
        self._due_ms -= elapsed_ms
        if (self._due_ms <= 0 or self.handshake.state != self._state_told) and self.me.public:
            self._due_ms = _REPEAT_MS
            self._state_told = self.handshake.state
            self._repeat()
        self._send_outbox()

    def hear(self, frame: "Frame", strength_dbm: int) -> bool:
        """Take a frame that is for no running match. Say whether it was for the lobby."""
        peer = self.near.find(frame.sender)
        if frame.kind == HELLO:
            self._hear_hello(peer, frame, strength_dbm)
            return True
        if frame.kind == INVITE and frame.body[:4] == self.handshake.ticket:
            if peer:
                self._pair(peer)
            else:
                self.near.caller = frame.sender
        if peer and peer.secret and Key(peer.secret).signed(frame):
            return self.handshake.hear(peer, frame.kind, frame.id, frame.body)
        return False

    def _partner(self) -> Neighbour | None:
        invitation = self.handshake.invitation
        return invitation.peer if invitation else self.only

    def _repeat(self) -> None:
        me = self.me
        partner = self._partner()
        self.near.review(_REPEAT_MS, partner)
        self._repeats_to_hello -= 1
        receiver = partner.mac if partner else b""
        if self._repeats_to_hello < 0 and not self.only:
            self._repeats_to_hello = len(self.near.ranked) // _NEIGHBOURS_A_REPEAT
            receiver = BROADCAST
        if receiver:
            body = me.public + me.name.encode()
            self._send(receiver, self._anyone.sign(me.mac, HELLO, self.handshake.ticket, body))
        self.handshake.repeat()

    def _send_outbox(self) -> None:
        outbox = self.handshake.outbox
        while outbox:
            peer, kind, id, body = outbox.pop(0)
            if peer.secret:
                self._send(peer.mac, Key(peer.secret).sign(self.me.mac, kind, id, body))
            elif kind == INVITE:
                self._pair(peer)

    def _hear_hello(self, peer: Neighbour | None, frame: "Frame", strength_dbm: int) -> None:
        check = crc32(frame.data) >> 2  # which keeps it a small integer
        if not (peer and peer.hello_check == check):
            peer = self._greet(peer, frame, strength_dbm)
        if peer:
            peer.hello_check = check
            self.near.heard(peer, strength_dbm)
            self.handshake.notice(peer.mac)

    def _greet(self, peer: Neighbour | None, frame: "Frame", strength_dbm: int) -> Neighbour | None:
        public = frame.body[:32]
        if len(public) < 32 or public == self.me.public or not self._anyone.signed(frame):
            return None
        name = clean_name(frame.body[32:])
        if not (peer and peer.public == public):
            if self.only or not self.near.make_room(frame.sender, strength_dbm, self._partner()):
                return None
            peer = self._neighbour(Peer(frame.sender, public, name))
            self.near.add(peer, strength_dbm)
        if peer.name != name or peer.version != frame.version:
            self.near.revision += 1
        peer.name = name
        peer.version = frame.version
        peer.ticket = frame.id
        return peer

    def _neighbour(self, heard: Peer) -> Neighbour:
        peer = Neighbour(heard.mac, heard.public, heard.name, heard.secret or self._recall(heard))
        peer.friend = bool(peer.secret)
        peer.side = int(peer.public > self.me.public)
        return peer

    def _pair(self, peer: Neighbour) -> None:
        """Start on the secret to share with a unit, unless there is one."""
        if not (peer.secret or self.work):
            self.work = self._multiply(peer)

    def _multiply(self, peer: Peer) -> "Steps[None]":
        me = self.me
        with Part("holdfast.link.x25519"):
            from holdfast.link import x25519

            point = yield from x25519.multiply(me.secret, peer.public or x25519.BASE_POINT)
        if peer is me:
            me.public = point
            for other in self.near.ranked:  # who were heard before there was a key to compare
                other.side = int(other.public > point)
        elif any(point):  # zero comes of a key that a listener could use too
            low, high = sorted((me.public, peer.public))
            peer.secret = digest(point + low + high)
