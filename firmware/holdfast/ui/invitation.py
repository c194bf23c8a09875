"""Shows all of an invitation's terms, and asks for a yes after the last of them."""

from micropython import const

from holdfast.memory import Part
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice
from holdfast.ui.game_names import game_name, level_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.link.handshake import Invitation
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


def ask(ui: "Shell", families: "Families", offer: "Invitation", gone: "Until") -> "Flow[bool]":
    terms = offer.terms
    names = [_name(offer, seat) for seat in range(len(terms.seats))]
    with Part() as part:
        pages = families(terms.game.family, part).setup(part).describe(terms, names)
    pages[0] = Text.BOTH, (Text.INVITES_YOU, offer.peer.name, game_name(terms.game)), pages[0]
    ui.sound(b"ceg.ceg")
    title = Text.INVITATION if offer.peer.friend else Text.A_NEW_FRIEND
    for number, text in enumerate(pages, 1):
        notice = Notice(
            title, text, Text.PLAY if number == len(pages) else Text.MORE, Text.NO_THANKS
        )
        if number > 1 and ui.surface.has_leds:  # where it would scroll by ahead of every page
            notice.title = ""
        elif len(pages) > 1:
            notice.title = Text.BOTH, title, (Text.OUT_OF, number, len(pages))
        if (yield from notice.run(ui, gone, True)) != CHOOSE:
            return False
    return True


def _name(offer: "Invitation", seat: int) -> "Words":
    if level := offer.terms.level_of(seat):
        return Text.A_COMPUTER, level_name(level)
    return offer.peer.name if offer.terms.side_of(seat) == offer.peer.side else Text.YOU
