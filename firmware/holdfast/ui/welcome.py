"""The first start: a language, and the offer of a guided game."""

from micropython import const

from holdfast.store.flash import FlashError
from holdfast.store.settings import WELCOMED
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice
from holdfast.ui.languages import choose_language

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell


def flow(ui: "Shell") -> "Flow[bool]":
    """Say whether the player wants the guided game."""
    settings = ui.station.settings
    if not settings.language:
        yield from choose_language(ui, "")
    ui.sound(b"CEGc")
    offer = Notice(Text.WELCOME, Text.ASK_LEARN, Text.SHOW_ME, Text.SKIP)
    wanted = (yield from offer.run(ui)) == CHOOSE
    settings.options[WELCOMED] = 1
    try:
        ui.station.save_settings()
    except FlashError:  # it holds until the power goes, and is then asked again
        return wanted
    return wanted
