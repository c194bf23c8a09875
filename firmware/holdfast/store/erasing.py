"""Removes all that a unit has saved."""

import os

from micropython import const

from holdfast.store.flash import FlashError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash
    from holdfast.typedefs import Steps

_A_FOLDER = const(0x4000)


def erase(flash: "Flash", within: str = "") -> "Steps[None]":
    try:
        entries = list(os.ilistdir((flash.folder + within)[:-1])) if flash.exists(within) else []
    except OSError as error:
        raise FlashError(error)
    entries.sort(key=lambda entry: entry[0] == "settings")  # which say that this is under way
    for entry in entries:
        if entry[1] == _A_FOLDER:
            yield from erase(flash, within + entry[0] + "/")
        else:
            flash.remove(within + entry[0])
            yield
