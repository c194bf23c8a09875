"""Choosing among the catalogues that are on flash."""

import os

from micropython import const

from holdfast.text.catalogue import FOLDER
from holdfast.text.keys import Text
from holdfast.ui.dialogs import breathe
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def choose_language(ui: "Shell", back: "Words") -> "Flow[None]":
    """Each is named in its own words. The choice is left for the caller to save."""
    catalogue = ui.surface.catalogue
    settings = ui.station.settings
    codes = [name[:2] for name in os.listdir(FOLDER[:-1]) if name[2:] == ".bin"]
    codes.sort(key=lambda code: (code != "en", code))
    names = []
    for code in codes:
        catalogue.open(code)
        names.append(catalogue.say(Text.OWN_LANGUAGE).decode())
        catalogue.open(settings.language)
        yield from breathe(ui)
    menu = Menu(Text.LANGUAGE, names)
    menu.back = back
    menu.index = codes.index(catalogue.language)
    index = yield from menu.run(ui)
    settings.language = codes[menu.index if index is not None else codes.index(catalogue.language)]
    catalogue.open(settings.language)
    ui.surface.forget()
