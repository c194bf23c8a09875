"""Finding other units, pairing with one, and agreeing on a match.

Every frame is sent again until it is answered, and an invitation lives only while it is repeated.
An invitation quotes a ticket from the guest's latest hello, so an old one cannot be replayed.
"""

from micropython import const

from holdfast.link import frames
from holdfast.link.frames import Key
from holdfast.link.peer import Peer, clean_name
from holdfast.match.log import digest
from holdfast.match.terms import Terms
from holdfast.modules import Loaded

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from holdfast.link.frames import Frame

NO_ANSWER = const(5)  # beside the reasons that a refusal can carry

_NEAR_MOST = const(10)
_REPEAT_MS = const(200)
_GONE_MS = const(5000)
_PATIENCE_MS = const(8000)
_REMATCH_PATIENCE_MS = const(60_000)  # a friend who is still reading the summary sends no hello


class Neighbour(Peer):
    """A unit whose hellos are heard."""

    ticket = b""
    version = frames.VERSION
    friend = False  # paired before now
    quiet_ms = 0
    refused = b""  # the id of the invitation last turned down


class Invitation:
    def __init__(self, peer: Neighbour, id: bytes, terms: Terms) -> None:
        self.peer = peer
        self.id = id
        self.terms = terms
        self.accepted = False
        self.quiet_ms = 0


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
        self.near: list[Neighbour] = []
        self.sent: Invitation | None = None
        self.offer: Invitation | None = None
        self.agreed: Invitation | None = None
        self.refusal = 0  # why the last invitation came to nothing
        self.mismatched: Peer | None = None  # who invited under other rules, until that is shown
        self._mismatch_id = b""
        self.only: Peer | None = None  # while set, other units neither see nor invite this one
        self.revision = 0  # grows when the list of those near changes
        self.work = None if me.public else self._multiply(me)
        self._send = send
        self._random_bytes = random_bytes
        self._recall = recall
        self._ticket = random_bytes(4)
        self._anyone = Key(b"")
        self._due_ms = 0

    def invite(self, peer: Peer, terms: Terms) -> None:
        offer = self.offer
        if offer and offer.peer.same_unit(peer) and offer.terms.packed == terms.packed:
            self.accept()
            return
        self.decline()
        self.sent = Invitation(self._meet(peer), self._random_bytes(4), terms)
        self.refusal = self._due_ms = 0

    def accept(self) -> None:
        if self.offer:
            self.offer.accepted = True
            self.refusal = self._due_ms = 0

    def decline(self) -> None:
        """Turn down the invitation received, and take back the one sent."""
        if self.offer:
            self._refuse(self.offer.peer, self.offer.id, frames.DECLINED)
            self.offer.peer.refused = self.offer.id
            self._forget_offer(0)
        if self.sent:
            self._refuse(self.sent.peer, self.sent.id, frames.UNKNOWN)
            self.sent = None

    def close(self) -> None:
        if not self.agreed:
            self.decline()
        if self.work:
            self.work.close()

    def step(self, elapsed_ms: int) -> None:
        if self.work:
            try:
                next(self.work)
            except StopIteration:
                self.work = None
                self._due_ms = 0
        self._due_ms -= elapsed_ms
        for peer in self.near:
            peer.quiet_ms += elapsed_ms
        offer = self.offer
        if offer:
            offer.quiet_ms += elapsed_ms
            if offer.quiet_ms > (_PATIENCE_MS if offer.accepted else _GONE_MS):
                self._forget_offer(NO_ANSWER)
        if self._due_ms <= 0 and self.me.public:
            self._due_ms = _REPEAT_MS
            self._repeat()

    def _repeat(self) -> None:
        me = self.me
        hello = self._anyone.sign(me.mac, frames.HELLO, self._ticket, me.public + me.name.encode())
        self._send(self.only.mac if self.only else frames.BROADCAST, hello)
        offer = self.offer
        sent = self.sent
        if offer and offer.accepted:
            self._tell(offer.peer, frames.ACCEPT, offer.id)
        if sent and sent.peer.quiet_ms > (_REMATCH_PATIENCE_MS if self.only else _PATIENCE_MS):
            self.sent = sent = None
            self.refusal = NO_ANSWER
        if sent and self._paired(sent.peer) and sent.peer.ticket:
            self._tell(sent.peer, frames.INVITE, sent.id, sent.peer.ticket + sent.terms.packed)
        for peer in self.near:
            if peer.quiet_ms > _GONE_MS and not self._involved(peer):
                self.near.remove(peer)
                self.revision += 1
                break

    def hear(self, frame: "Frame") -> bool:
        """Take a frame that is for no running match. Say whether it was for the lobby."""
        if frame.kind == frames.HELLO:
            if len(frame.body) >= 32 and self._anyone.signed(frame):
                self._greet(frame)
            return True
        for peer in self.near:
            if peer.mac != frame.sender:
                continue
            if frame.kind == frames.INVITE and frame.body[:4] == self._ticket:
                self._paired(peer)
            if peer.secret and Key(peer.secret).signed(frame):
                return self._obey(peer, frame)
        return False

    def _greet(self, frame: "Frame") -> None:
        heard = Peer(frame.sender, frame.body[:32], clean_name(frame.body[32:]))
        if heard.public == self.me.public or (self.only and not self.only.same_unit(heard)):
            return
        peer = self._meet(heard)
        if peer.name != heard.name or peer.version != frame.version:
            self.revision += 1
        peer.name = heard.name
        peer.version = frame.version
        peer.ticket = frame.id
        peer.quiet_ms = 0

    def _obey(self, peer: Neighbour, frame: "Frame") -> bool:
        kind = frame.kind
        sent = self.sent if self.sent and self.sent.peer is peer else None
        offer = self.offer if self.offer and self.offer.peer is peer else None
        if kind == frames.INVITE:
            self._consider(peer, frame)
        elif sent and sent.id == frame.id:
            if kind == frames.ACCEPT:
                self.agreed = sent
            elif kind == frames.REFUSE and frame.body:
                self.sent = None
                self.refusal = frame.body[0]
        elif offer and offer.id == frame.id:
            if kind == frames.REFUSE:
                peer.refused = offer.id
                self._forget_offer(frames.UNKNOWN)
            elif kind == frames.SYNC and offer.accepted:
                self.agreed = offer
        elif kind == frames.ACCEPT:
            self._refuse(peer, frame.id, frames.UNKNOWN)
        else:
            return False
        return True

    def _consider(self, peer: Neighbour, frame: "Frame") -> None:
        offer = self.offer
        sent = self.sent
        if offer and offer.peer is peer and offer.id == frame.id:
            offer.quiet_ms = 0
        elif frame.id == peer.refused:
            self._refuse(peer, frame.id, frames.DECLINED)
        elif frame.body[:4] != self._ticket:
            return
        elif (offer and offer.peer is not peer) or (sent and sent.peer is not peer):
            self._refuse(peer, frame.id, frames.BUSY)
        elif offer:
            # One of the two is stale. Under a new ticket only the live one comes back.
            if not offer.accepted:
                self._forget_offer(0)
        elif not (sent and self.side(peer) == 0):  # when two cross, side 0's stands
            terms = Terms.unpack(frame.body[4:])
            if not (terms and terms.people_of(0) and terms.people_of(1)):
                self._refuse(peer, frame.id, frames.OTHER_RULES)
                self.refusal = frames.OTHER_RULES
                if frame.id != self._mismatch_id:
                    self._mismatch_id = frame.id
                    self.mismatched = peer
            else:
                self.offer = Invitation(peer, frame.id, terms)
                if sent:
                    self.accept()
            self.sent = None

    def side(self, peer: Peer) -> int:
        """Return the side that this unit takes against a peer."""
        return int(self.me.public > peer.public)

    def _meet(self, heard: Peer) -> Neighbour:
        for peer in self.near:
            if peer.same_unit(heard):
                return peer
        new = Neighbour(heard.mac, heard.public, heard.name, heard.secret or self._recall(heard))
        new.friend = bool(new.secret)
        if len(self.near) == _NEAR_MOST:
            # A friend takes a stranger's place; a stranger waits for one to fall free.
            spare = [peer for peer in self.near if not (peer.friend or self._involved(peer))]
            if not (new.friend and spare):
                return new
            self.near.remove(spare[-1])
        self.near.append(new)
        self.revision += 1
        return new

    def _involved(self, peer: Neighbour) -> bool:
        return any(item and item.peer is peer for item in (self.sent, self.offer))

    def _forget_offer(self, refusal: int) -> None:
        if self.offer and self.offer.accepted:
            self.refusal = refusal
        self.offer = None
        self._ticket = self._random_bytes(4)

    def _refuse(self, peer: Peer, id: bytes, reason: int) -> None:
        if peer.secret:
            self._tell(peer, frames.REFUSE, id, bytes((reason,)))

    def _tell(self, peer: Peer, kind: int, id: bytes, body: bytes = b"") -> None:
        self._send(peer.mac, Key(peer.secret).sign(self.me.mac, kind, id, body))

    def _paired(self, peer: Peer) -> bool:
        """Say whether a secret is shared with the peer, and start on one if not."""
        if not (peer.secret or self.work):
            self.work = self._multiply(peer)
        return bool(peer.secret)

    def _multiply(self, peer: Peer) -> "Generator[None, None, None]":
        me = self.me
        with Loaded("holdfast.link.x25519") as x25519:
            point = yield from x25519.multiply(me.secret, peer.public or x25519.BASE_POINT)
        if peer is me:
            me.public = point
        elif any(point):  # zero comes of a key that a listener could use too
            low, high = sorted((me.public, peer.public))
            peer.secret = digest(point + low + high)
