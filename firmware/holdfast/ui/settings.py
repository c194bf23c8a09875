"""The settings: the unit's name, sound, brightness and controls, and the way to the self-test."""

from micropython import const

from board import PROFILE
from holdfast.link.names import default_name
from holdfast.link.unpacking import unpack_peer
from holdfast.store.controls import FASTEST, Controls
from holdfast.store.flash import FlashError
from holdfast.store.friends import Friends
from holdfast.store.settings import BRIGHTEST
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.battery_watch import LOW_MV, NO_CELL_MV
from holdfast.ui.dialogs import Notice, flash_title
from holdfast.ui.menu import Menu
from holdfast.ui.schemes.choice import adopt, has_one_button
from holdfast.ui.spelling import ask_name
from holdfast.version import VERSION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.store.settings import Settings
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_FULL_MV = const(4150)
_DIALS = (Text.SOUND, Text.BRIGHTNESS, Text.STEP_SPEED)


def battery_level(millivolts: int) -> "Words":
    """Return a rough charge. A cell's voltage falls nearly in a line over its useful range."""
    if millivolts <= NO_CELL_MV:
        return Text.NONE
    return Text.PERCENT, 10 * min(max(1 + 9 * (millivolts - LOW_MV) // (_FULL_MV - LOW_MV), 0), 10)


def _forget_friends(ui: "Shell") -> "Flow[None]":
    friends = Friends(ui.station.flash)
    while peers := [unpack_peer(record) for record in friends.all()]:
        index = yield from Menu(Text.FRIENDS, [peer.name for peer in peers], Text.FORGET).run(ui)
        if index is None:
            return
        text = Text.WILL_BE_A_STRANGER, peers[index].name
        question = Notice(Text.ASK_FORGET, text, Text.FORGET, Text.KEEP)
        question.grave = True
        if (yield from question.run(ui, None, True)) == CHOOSE:
            try:
                friends.forget(peers[index].mac)
            except FlashError as error:
                yield from Notice(flash_title(error), Text.NOTHING_WAS_CHANGED).run(ui)
    yield from Notice(Text.FRIENDS, Text.NO_FRIENDS).run(ui)


def _items(ui: "Shell", controls: Controls) -> list[int]:
    items = [Text.NAME] + [Text.SOUND] * bool(ui.buzzer) + [Text.BRIGHTNESS, Text.FRIENDS]
    items += [Text.ONE_SWITCH] * (not has_one_button())
    items += [Text.STEP_SPEED] * (has_one_button() or controls.one_switch)
    items += [Text.CALIBRATE] * ("touch" in PROFILE and not controls.one_switch)
    return items + [Text.BATTERY] * bool(ui.battery) + [Text.SELF_TEST, Text.ABOUT]


def _turned(value: int, step: int, most: int, wraps: bool) -> int:
    """A dial stops at its ends for the arrows, and comes round for those who can only choose."""
    return value % most + 1 if wraps else min(max(value + step, 1), most)


def flow(ui: "Shell", test_wiring: "Callable[[Shell], Flow[None]]") -> "Flow[None]":
    settings = ui.station.settings
    controls = Controls(ui.station.flash)
    usual_name = default_name(ui.station.radio.mac)
    menu = Menu(Text.SETTINGS, ())

    def refresh(changed: "Settings | Controls | None") -> None:
        notes: dict[Words, Words] = {
            Text.NAME: settings.name or usual_name,
            Text.SOUND: Text.ON if settings.sound else Text.OFF,
            Text.BRIGHTNESS: settings.brightness,
            Text.ONE_SWITCH: Text.ON if controls.one_switch else Text.OFF,
            Text.STEP_SPEED: controls.speed,
            Text.BATTERY: battery_level(ui.battery.millivolts()) if ui.battery else "",
        }
        menu.items = items = _items(ui, controls)
        menu.notes = [notes.get(item, "") for item in items]
        menu.dials = [row for row, item in enumerate(items) if item in _DIALS]
        try:
            if changed:
                changed.save()
        except FlashError as error:
            menu.title = Text.NOT_SAVED, flash_title(error)

    def adjust(row: int, step: int, wraps: bool = False) -> None:
        item = menu.items[row]
        if item == Text.SOUND:
            settings.sound ^= 1
            ui.sound(b"ceg")
        elif item == Text.BRIGHTNESS:
            settings.brightness = _turned(settings.brightness, step, BRIGHTEST, wraps)
        elif item == Text.STEP_SPEED:
            controls.speed = _turned(controls.speed, step, FASTEST, wraps)
        refresh(controls if item == Text.STEP_SPEED else settings if item in _DIALS else None)

    menu.adjust = adjust
    refresh(None)
    while (index := (yield from menu.run(ui))) is not None:
        item = menu.items[index]
        if item in (Text.ONE_SWITCH, Text.CALIBRATE):
            controls.edges = Controls(ui.station.flash).edges  # which may have been set since
        adjust(index, 1, True)
        if item == Text.NAME:
            new_name = yield from ask_name(ui, Text.NAME_THIS, settings.name or usual_name)
            if new_name is not None:
                settings.name = new_name
                refresh(settings)
        elif item == Text.FRIENDS:
            yield from _forget_friends(ui)
        elif item == Text.SELF_TEST:
            yield from test_wiring(ui)
        elif item == Text.ABOUT:
            yield from Notice((Text.BOTH, Text.HOLDFAST, VERSION), Text.LICENCE).run(ui)
        elif item in (Text.ONE_SWITCH, Text.STEP_SPEED, Text.CALIBRATE):
            if item == Text.ONE_SWITCH:
                controls.one_switch ^= 1
                refresh(controls)
            yield from adopt(ui, controls, item == Text.CALIBRATE)
