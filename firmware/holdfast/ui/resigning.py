"""Asks before giving a match up."""

from micropython import const

from holdfast.match.log import RESIGNED
from holdfast.store.journal import GUIDED
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice
from holdfast.ui.names import seat_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def offer_to_resign(ui: "Shell", session: "Session") -> "Flow[None]":
    seats = session.seats
    text: Words = Text.EVERYONE_GIVES_UP if seats.shared() else Text.YOU_GIVE_UP
    if seats.passing:
        text = Text.GIVES_UP, seat_name(seats, seats.side)
    elif session.journal.name == GUIDED:  # which counts for nothing
        text = ""
    question = Notice(Text.ASK_RESIGN, text, Text.RESIGN, Text.PLAY_ON)
    question.grave = True
    if (yield from question.run(ui, session.over, True)) == CHOOSE:
        session.end(RESIGNED)
