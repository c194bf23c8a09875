"""Turning the dials of the settings, and a menu of those that matter in mid-match."""

from micropython import const

from holdfast.store.flash import FlashError
from holdfast.store.settings import (
    BRIGHTEST,
    LOUDEST,
    QUICK,
    REACTIONS,
    VOLUME,
)
from holdfast.text.keys import Text
from holdfast.ui.dialogs import flash_title
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.settings import Settings
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell

    Options = dict[Words, tuple[int, bytes, int]]

OFF_OR_ON = b"\0\1"
# By its name: an option's place, the values that it can have, and the words for one.
OPTIONS: "Options" = {
    Text.VOLUME: (VOLUME, bytes(range(1, LOUDEST + 1)), Text.NUMBER),
    Text.QUICK_PACE: (QUICK, OFF_OR_ON, 0),
    Text.REACTIONS: (REACTIONS, OFF_OR_ON, 0),
}


def note_of(settings: "Settings", options: "Options", item: "Words") -> "Words":
    if item == Text.BRIGHTNESS:
        return settings.brightness
    value, words = settings.sound, 0
    if item in options:
        place, _, words = options[item]
        value = settings.options[place]
    return (words, value) if words else Text.ON if value else Text.OFF


def stepped(value: int, step: int, values: bytes, wraps: bool) -> int:
    """A dial stops at its ends for the arrows, and comes round for those who can only choose."""
    at = max(values.find(bytes((value,))), 0) + step
    return values[
        at % len(values) if wraps or len(values) == 2 else min(max(at, 0), len(values) - 1)
    ]


def turn(ui: "Shell", menu: Menu, options: "Options", row: int, step: int, wraps: bool) -> None:
    settings = ui.station.settings
    item = menu.items[row]
    if item == Text.SOUND:
        settings.sound = int(not settings.sound)
    elif item == Text.BRIGHTNESS:
        levels = bytes(range(1, BRIGHTEST + 1))
        settings.brightness = stepped(settings.brightness, step, levels, wraps)
    else:
        place, values, _ = options[item]
        settings.options[place] = stepped(settings.options[place], step, values, wraps)
    if item in (Text.SOUND, Text.VOLUME):
        ui.sound(b"ceg")
    try:
        ui.station.save_settings()
    except FlashError as error:
        menu.title = Text.NOT_SAVED, flash_title(error)


def flow(ui: "Shell", linked: bool, until: "Until") -> "Flow[None]":
    """Show what is worth changing in mid-match."""
    items = [Text.SOUND, Text.VOLUME] * bool(ui.buzzer) + [Text.BRIGHTNESS, Text.QUICK_PACE]
    menu = Menu(Text.SOUND_AND_LIGHT, items + [Text.REACTIONS] * linked, Text.CHANGE)
    menu.dials = list(range(len(menu.items)))

    def adjust(row: int, step: int, wraps: bool = False) -> None:
        if step:
            turn(ui, menu, OPTIONS, row, step, wraps)
        menu.notes = [note_of(ui.station.settings, OPTIONS, item) for item in menu.items]

    menu.adjust = adjust
    adjust(0, 0)
    while (index := (yield from menu.run(ui, until))) is not None:
        adjust(index, 1, True)
