"""Sending a friend one of a few fixed remarks."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice
from holdfast.ui.menu import Menu
from holdfast.ui.remarks import REMARKS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.linked import LinkedSession
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell

_COPIES = const(3)  # since none is acknowledged


def flow(ui: "Shell", link: "LinkedSession") -> "Flow[None]":
    if link.said_ms:
        notice = Notice(Text.SAY_SOMETHING, Text.NOT_SO_FAST, "", Text.BACK, True)
        if (yield from notice.run(ui, lambda: not link.said_ms or link.over())):
            return
    index = yield from Menu(Text.SAY_SOMETHING, REMARKS, Text.SEND).run(ui, link.over)
    if index is not None:
        data = link.reaction_frame(bytes((index,)) + ui.station.chance.take(2))
        for _ in range(_COPIES):
            ui.station.radio.send(link.seats.peer.mac, data)
        ui.sound(b"eg")
        if not ui.surface.has_leds:  # where it would hide the game
            ui.surface.pop_up(ui.screen, REMARKS[index])
