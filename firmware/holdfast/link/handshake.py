"""Agreeing on a match: a state machine with no radio, clock or flash.

            invite             hears accept
    IDLE ----------> INVITING -------------> AGREED
      |  hears invite         accept          ^ hears sync
      +-------------> INVITED ------> JOINING +

Backing out, a refusal or silence leads from any state to IDLE. An invitation or an acceptance lives
only while it is repeated, so a refusal that is lost costs only time.
"""

from micropython import const

from holdfast.link.frames import ACCEPT, BUSY, DECLINED, INVITE, OTHER_RULES, REFUSE, SYNC, UNKNOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.link.neighbours import Neighbour
    from holdfast.match.terms import Terms

IDLE = const(0)
INVITING = const(1)
INVITED = const(2)  # the player is being asked
JOINING = const(3)  # the player has said yes
AGREED = const(4)

NO_ANSWER = const(5)  # beside the reasons that a refusal can carry

_INVITED_PATIENCE_MS = const(5000)
_PATIENCE_MS = const(8000)


class Invitation:
    def __init__(self, peer: "Neighbour", id: bytes, terms: "Terms") -> None:
        self.peer = peer
        self.id = id
        self.terms = terms


class Handshake:
    def __init__(
        self, new_id: "Callable[[], bytes]", read_terms: "Callable[[bytes], Terms | None]"
    ) -> None:
        self.state = IDLE
        self.invitation: Invitation | None = None  # in every state but IDLE
        # An invitation must quote this, so one that has been answered cannot come back.
        self.ticket = new_id()
        self.failure: tuple[Neighbour, int] | None = None  # with whom and why, until it is shown
        self.unplayable: bytes | None = None  # the terms, if this unit is the one that failed them
        self.outbox: list[tuple[Neighbour, int, bytes, bytes]] = []  # receiver, kind, id, body
        self._new_id = new_id
        self._read_terms = read_terms
        self._quiet_ms = 0

    def invite(self, peer: "Neighbour", terms: "Terms") -> None:
        """An invitation that has just come in goes first, and is taken if it is the same."""
        invitation = self.invitation
        if not invitation:
            self._enter(INVITING, Invitation(peer, self._new_id(), terms))
        elif invitation.peer is peer and invitation.terms.packed == terms.packed:
            self.accept(invitation)

    def accept(self, shown: Invitation) -> None:
        """Say yes to the invitation that the player saw, unless it has gone."""
        if self.state == INVITED and shown is self.invitation:
            self._enter(JOINING, shown)

    def back_out(self) -> None:
        """Take back the invitation sent, or turn down the one received."""
        if invitation := self.invitation:
            reason = DECLINED if INVITED <= self.state <= JOINING else UNKNOWN
            self._refuse_for_good(invitation.peer, invitation.id, reason)
            self._end(0)

    def repeat(self) -> None:
        """Say again whatever awaits an answer."""
        if invitation := self.invitation:
            peer = invitation.peer
            if self.state == INVITING:
                body = peer.ticket + invitation.terms.packed
                self.outbox.append((peer, INVITE, invitation.id, body))
            elif self.state == JOINING:
                self.outbox.append((peer, ACCEPT, invitation.id, b""))

    def wait(self, elapsed_ms: int) -> None:
        if IDLE < self.state < AGREED:
            self._quiet_ms += elapsed_ms
            if self._quiet_ms > (_INVITED_PATIENCE_MS if self.state == INVITED else _PATIENCE_MS):
                self._end(NO_ANSWER)

    def notice(self, mac: bytes) -> None:
        """Note that a unit is still there. A guest may take any time to decide."""
        if self.state == INVITING and self.invitation and self.invitation.peer.mac == mac:
            self._quiet_ms = 0

    def hear(self, peer: "Neighbour", kind: int, id: bytes, body: bytes) -> bool:
        """Take a frame that the peer has signed. Say whether it had to do with meeting."""
        invitation = self.invitation
        if invitation and invitation.peer is peer and invitation.id == id:
            self._hear_answer(invitation, kind, body)
        elif kind == INVITE:
            self._hear_invitation(peer, id, body)
        elif kind == ACCEPT:
            self._refuse(peer, id, UNKNOWN)
        else:
            return False
        return True

    def _hear_answer(self, invitation: Invitation, kind: int, body: bytes) -> None:
        state = self.state
        if kind == INVITE:
            self._quiet_ms = 0
        elif kind == REFUSE and body and state != AGREED:
            invitation.peer.refused = invitation.id + bytes((DECLINED,))
            self._end(body[0] if DECLINED <= body[0] <= UNKNOWN else NO_ANSWER)
        elif state == INVITING and kind in (ACCEPT, SYNC):
            # A guest that restarts after saying yes goes straight to the match.
            self._enter(AGREED, invitation)
        elif state == JOINING and kind == SYNC:
            self._enter(AGREED, invitation)

    def _hear_invitation(self, peer: "Neighbour", id: bytes, body: bytes) -> None:
        current = self.invitation
        if peer.refused[:4] == id:
            self._refuse(peer, id, peer.refused[4])
        elif body[:4] != self.ticket:
            return
        elif current and current.peer is not peer:
            self._refuse(peer, id, BUSY)
        elif self.state == INVITED:
            # One of the two is stale. Under a new ticket only the live one comes back.
            self._end(UNKNOWN)
        elif self.state == IDLE or (self.state == INVITING and peer.side == 0):
            self._consider(peer, id, body[4:])

    def _consider(self, peer: "Neighbour", id: bytes, packed: bytes) -> None:
        """When two invitations cross, side 0's stands, and side 1 gets here."""
        own = self.invitation
        terms = self._read_terms(packed)
        if not (terms and terms.people_of(0) and terms.people_of(1)):
            self._refuse_for_good(peer, id, OTHER_RULES)
            self.failure = peer, OTHER_RULES
            self.unplayable = packed
        elif own and own.terms.packed == terms.packed:
            self._enter(JOINING, Invitation(peer, id, terms))
        else:
            self._enter(INVITED, Invitation(peer, id, terms))

    def _enter(self, state: int, invitation: Invitation) -> None:
        self.state = state
        self.invitation = invitation
        self.failure = None
        self._quiet_ms = 0

    def _end(self, reason: int) -> None:
        if self.invitation and reason:
            self.failure = self.invitation.peer, reason
            self.unplayable = None
        self.state = IDLE
        self.invitation = None
        self.ticket = self._new_id()

    def _refuse_for_good(self, peer: "Neighbour", id: bytes, reason: int) -> None:
        peer.refused = id + bytes((reason,))
        self._refuse(peer, id, reason)

    def _refuse(self, peer: "Neighbour", id: bytes, reason: int) -> None:
        self.outbox.append((peer, REFUSE, id, bytes((reason,))))
