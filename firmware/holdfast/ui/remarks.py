"""The few things that friends can say to each other, and showing one that has come."""

from micropython import const

from holdfast.store.settings import REACTIONS
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.ui.shell import Shell

# By the number that a reaction's frame has.
REMARKS = (Text.GOOD_SHOT, Text.SO_CLOSE, Text.OH_NO, Text.HA_HA, Text.GOOD_LUCK, Text.WELL_PLAYED)


def show_remark(ui: "Shell", session: "Session") -> None:
    number, session.reaction = session.reaction, -1
    if number < len(REMARKS) and ui.station.settings.options[REACTIONS]:
        remark = REMARKS[number]
        signed = Text.REMARK_BY, session.seats.peer.name, remark
        ui.surface.pop_up(ui.screen, remark if ui.surface.has_leds else signed)
        ui.sound(b"eg")
