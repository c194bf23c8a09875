"""Finding a friend: who is near, and invitations both ways."""

from micropython import const

from holdfast.link import frames
from holdfast.link.handshake import IDLE, INVITED, INVITING
from holdfast.memory import Part
from holdfast.play.meeting import Meeting
from holdfast.store.choices import WITH_A_FRIEND
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE
from holdfast.ui.dialogs import Notice, breathe
from holdfast.ui.menu import Menu
from holdfast.ui.parts import TERMS
from holdfast.ui.replacing import may_replace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.link.handshake import Handshake, Invitation
    from holdfast.link.lobby import Lobby
    from holdfast.link.neighbours import Neighbour
    from holdfast.play.header import Header
    from holdfast.play.rematch import Rematch
    from holdfast.store.journal import Journal
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell

    # The new match, if there is one, and whether to continue the saved one instead.
    Outcome = tuple[tuple[Header, Journal] | None, bool]

_HINT_AFTER_MS = const(10_000)


class Nearby(Menu):
    """The units that can be invited, the nearest first."""

    content = Menu.content + ("advice",)

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__((Text.YOU_ARE, lobby.me.name), (), "")
        self.peers: list[Neighbour] = []
        self._lobby = lobby
        self._revision = -1
        self._steered = False

    def declare(self) -> None:
        self.choose = Text.INVITE if self.items else ""

    def advice(self) -> "Words":
        """Say what to do while the list is empty."""
        return Text.OPEN_THE_OTHER if self.age_ms < _HINT_AFTER_MS else Text.NOBODY_YET

    def refresh(self, ui: "Shell") -> None:
        near = self._lobby.near
        if self._revision == near.revision:
            return
        self._revision = near.revision
        # Once it has been moved, the cursor stays with its unit while others come and go.
        self._steered = self._steered or self.index > 0
        chosen = self.peers[self.index] if self.peers else None
        self.peers = list(near.ranked)
        self.index = self.peers.index(chosen) if self._steered and chosen in self.peers else 0
        self.items = [peer.name for peer in self.peers]
        self.notes = [_remark(peer) for peer in self.peers]
        self.dirty = True
        if chosen and self.peers and chosen is not self.peers[self.index]:
            ui.bring_back(self)  # a press that is on its way was meant for the other unit


def _remark(peer: "Neighbour") -> "Words":
    if peer.version != frames.VERSION:
        return Text.NEWER
    return Text.FRIEND if peer.friend else ""


def flow(ui: "Shell", families: "Families", rematch: "Rematch | None") -> "Flow[Outcome]":
    with Meeting(ui.station) as lobby:
        if rematch and rematch.friend:
            lobby.offer_rematch(rematch.friend, rematch.last_id, rematch.terms)
        continues = yield from _follow(ui, families, lobby)
    return lobby.agreed, continues


def _follow(ui: "Shell", families: "Families", lobby: Meeting) -> "Flow[bool]":
    """Show a screen for each state of the handshake, for as long as that state lasts."""
    switchboard = ui.station.switchboard
    handshake = lobby.handshake
    nearby = Nearby(lobby)
    switchboard.awaited = asked = False

    def has_news() -> object:
        return handshake.state != IDLE or handshake.failure or lobby.flash_error

    def list_gives_way() -> object:
        nearby.refresh(ui)
        return has_news() or (switchboard.awaited and not asked)

    while not lobby.agreed:
        if lobby.flash_error:
            raise lobby.flash_error
        if handshake.invitation and handshake.state == INVITED:
            yield from _answer(ui, families, handshake, handshake.invitation)
        elif handshake.invitation:
            yield from _await_start(ui, lobby, handshake.invitation.peer)
        elif handshake.failure:
            with Part("holdfast.ui.no_match"):
                from holdfast.ui.no_match import explain

                notice = explain(handshake.unplayable, *handshake.failure)
            handshake.failure = None
            yield from notice.run(ui, has_news, True)
        elif switchboard.awaited and not asked:
            asked = True
            text = Text.WAITS_TO_FINISH, _unfinished_with(ui)
            question = Notice(Text.ASK_PLAY_ON, text, Text.CONTINUE, Text.NOT_NOW)
            if (yield from question.run(ui, has_news, True)) == CHOOSE:
                return True
        else:
            lobby.only = None
            index = yield from nearby.run(ui, list_gives_way)
            if index is not None:
                yield from _invite(ui, families, lobby, nearby.peers[index], has_news)
            elif not list_gives_way():
                break
    return False


def _invite(
    ui: "Shell", families: "Families", lobby: "Lobby", peer: "Neighbour", until: "Until"
) -> "Flow[None]":
    if peer.version != frames.VERSION:
        yield from Notice(Text.UPDATE_NEEDED, Text.NEEDS_NEWER).run(ui, until)
        return
    while not lobby.me.public:  # the two units' keys decide which is side 0
        yield from breathe(ui)
    with Part(*TERMS):
        from holdfast.ui.terms import Chooser

        terms = yield from Chooser(ui, WITH_A_FRIEND, 1 - peer.side, peer.name, until).run(families)
    if terms and (yield from _may_replace(ui, until)):
        lobby.invite(peer, terms)


def _answer(
    ui: "Shell", families: "Families", handshake: "Handshake", offer: "Invitation"
) -> "Flow[None]":
    def gone() -> bool:
        return handshake.invitation is not offer

    with Part("holdfast.ui.invitation"):
        from holdfast.ui.invitation import ask

        accepted = yield from ask(ui, families, offer, gone)
    if accepted and (yield from _may_replace(ui, gone)):
        handshake.accept(offer)
    elif not gone():
        handshake.back_out()


def _may_replace(ui: "Shell", until: "Until") -> "Flow[bool]":
    name = _unfinished_with(ui)
    return not name or (yield from may_replace(ui, name, until))


def _unfinished_with(ui: "Shell") -> str:
    saved = ui.station.find()
    return saved.peer.name if saved else ""


def _await_start(ui: "Shell", lobby: Meeting, peer: "Neighbour") -> "Flow[None]":
    handshake = lobby.handshake

    def answered() -> object:
        return lobby.agreed or handshake.state in (IDLE, INVITED)

    title = Text.INVITING if handshake.state == INVITING else Text.JOINING
    text = Text.WAITING_FOR, peer.name
    notice = Notice(Text.REMATCH if lobby.only else title, text, "", Text.CANCEL, True)
    # Cancelling may come in the very pass that starts the match, or that brings another invitation.
    if (yield from notice.run(ui, answered)) == BACK and not answered():
        handshake.back_out()
