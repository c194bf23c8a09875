"""Turns the picture round, for a handheld that is held the other way up."""

from micropython import const

from board import PROFILE
from holdfast.store.settings import TURNED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from holdfast.ui.shell import Shell

_LONG_PX = const(320)  # the memory of a colour panel's controller, of which the glass shows a part
_SHORT_PX = const(240)


def face_the_player(ui: "Shell") -> None:
    table = dict(PROFILE["display"])
    turned = ui.station.settings.options[TURNED]
    if turned:
        table["rotation"] = (table["rotation"] + 180) % 360
    if turned and "x_offset" in table:
        wide = (table["rotation"] % 180 > 0) != (table["controller"] == "ili9342")
        across, down = (_LONG_PX, _SHORT_PX) if wide else (_SHORT_PX, _LONG_PX)
        table["x_offset"] = across - table["width"] - table["x_offset"]
        table["y_offset"] = down - table["height"] - table["y_offset"]
    surface: Any = ui.surface
    if surface.has_leds:
        surface.display.turn(turned)
    else:
        surface.display.arrange(table)
    surface.forget()
