"""The settings: what is a dial, and the way to all that is not."""

from micropython import const

from board import PROFILE
from holdfast.link.names import default_name
from holdfast.link.unpacking import unpack_peer
from holdfast.memory import Part
from holdfast.store.controls import FASTEST, Controls
from holdfast.store.flash import FlashError
from holdfast.store.friends import Friends
from holdfast.store.settings import DIM_S, ERASING, HIDE_FLEET, SLEEP_MIN, TURNED, WELCOMED
from holdfast.text.keys import Text
from holdfast.ui import comfort
from holdfast.ui.actions import CHOOSE
from holdfast.ui.battery_watch import LOW_MV, NO_CELL_MV
from holdfast.ui.dialogs import Notice, flash_title, work
from holdfast.ui.menu import Menu
from holdfast.ui.parts import PLAYERS
from holdfast.ui.schemes.choice import adopt, has_one_button
from holdfast.ui.spelling import ask_name
from holdfast.ui.turning import face_the_player
from holdfast.version import VERSION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_FULL_MV = const(4150)
_OPTIONS = comfort.OPTIONS | {
    Text.TURN_SCREEN: (TURNED, comfort.OFF_OR_ON, 0),
    Text.DIM_AFTER: (DIM_S, b"\x0f\x2d\x5a", Text.SECONDS),
    Text.SLEEP_AFTER: (SLEEP_MIN, b"\2\5\x0a\x1e", Text.MINUTES),
    Text.HIDE_MY_FLEET: (HIDE_FLEET, comfort.OFF_OR_ON, 0),
}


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


def _items(ui: "Shell", controls: Controls) -> "list[Words]":
    items: list[Words] = [Text.NAME]
    items += [Text.SOUND, Text.VOLUME] * bool(ui.buzzer)
    items += [Text.BRIGHTNESS, Text.PLAYERS, Text.LANGUAGE, Text.FRIENDS]
    items += [Text.QUICK_PACE, Text.HIDE_MY_FLEET, Text.REACTIONS]
    items += [Text.TURN_SCREEN] * ("keyboard" not in PROFILE) + [Text.DIM_AFTER]
    items += [Text.SLEEP_AFTER] * PROFILE["sleep"] + [Text.ONE_SWITCH] * (not has_one_button())
    items += [Text.STEP_SPEED] * (has_one_button() or controls.one_switch)
    items += [Text.CALIBRATE] * ("touch" in PROFILE and not controls.one_switch)
    return items + [Text.BATTERY] * bool(ui.battery) + [Text.ERASE_ALL, Text.SELF_TEST, Text.ABOUT]


def _is_dial(item: "Words") -> bool:
    return item in _OPTIONS or item in (Text.SOUND, Text.BRIGHTNESS)


def _takes_arrows(item: "Words") -> bool:
    """Turning the screen also turns the arrows, so that is left to choosing."""
    return item == Text.STEP_SPEED or (_is_dial(item) and item != Text.TURN_SCREEN)


class _Panel:
    """The menu, and what its rows show."""

    def __init__(self, ui: "Shell") -> None:
        self._ui = ui
        self.controls = Controls(ui.station.flash)
        self.menu = Menu(Text.SETTINGS, ())
        self.menu.adjust = self.adjust
        self.refresh(None)

    def name(self) -> str:
        station = self._ui.station
        return station.settings.name or default_name(station.radio.mac)

    def refresh(self, save: "Callable[[], None] | None") -> None:
        ui, menu, controls = self._ui, self.menu, self.controls
        notes: dict[Words, Words] = {
            Text.NAME: self.name(),
            Text.LANGUAGE: Text.OWN_LANGUAGE,
            Text.ONE_SWITCH: Text.ON if controls.one_switch else Text.OFF,
            Text.STEP_SPEED: controls.speed,
            Text.BATTERY: battery_level(ui.battery.millivolts()) if ui.battery else "",
        }
        menu.items = items = _items(ui, controls)
        menu.notes = [
            comfort.note_of(ui.station.settings, _OPTIONS, item)
            if _is_dial(item)
            else notes.get(item, "")
            for item in items
        ]
        menu.dials = [row for row, item in enumerate(items) if _takes_arrows(item)]
        try:
            if save:
                save()
        except FlashError as error:
            menu.title = Text.NOT_SAVED, flash_title(error)

    def adjust(self, row: int, step: int, wraps: bool = False) -> None:
        item = self.menu.items[row]
        controls = self.controls
        if item == Text.STEP_SPEED:
            speeds = bytes(range(1, FASTEST + 1))
            controls.speed = comfort.stepped(controls.speed, step, speeds, wraps)
            self.refresh(controls.save)
        else:
            if _takes_arrows(item) or (wraps and item == Text.TURN_SCREEN):
                comfort.turn(self._ui, self.menu, _OPTIONS, row, step, wraps)
            self.refresh(None)  # which also reads the battery again


def flow(ui: "Shell", tested: bool) -> "Flow[int]":
    """Return SELF_TEST if that is wanted, which needs this code's room; ERASE_ALL if it is done."""
    settings = ui.station.settings
    if settings.options[WELCOMED] == ERASING:
        return (yield from _erase(ui))
    panel = _Panel(ui)
    if tested:
        panel.menu.index = panel.menu.items.index(Text.SELF_TEST)
        if settings.options[TURNED]:  # The test may have tried the profile's own keys.
            face_the_player(ui)
    while (index := (yield from panel.menu.run(ui))) is not None:
        item = panel.menu.items[index]
        panel.controls.edges = Controls(ui.station.flash).edges  # which may have been set since
        panel.adjust(index, 1, True)
        if item == Text.NAME:
            if (name := (yield from ask_name(ui, Text.NAME_THIS, panel.name()))) is not None:
                settings.name = name
                panel.refresh(ui.station.save_settings)
        elif item == Text.LANGUAGE:
            with Part("holdfast.ui.languages"):
                from holdfast.ui.languages import choose_language

                yield from choose_language(ui, Text.BACK)
            panel.refresh(ui.station.save_settings)
        elif item == Text.ERASE_ALL:
            if (yield from _is_sure(ui)):
                return (yield from _erase(ui))
        elif item == Text.SELF_TEST:
            return Text.SELF_TEST
        elif item in (Text.ONE_SWITCH, Text.STEP_SPEED, Text.CALIBRATE, Text.TURN_SCREEN):
            yield from _change_controls(ui, panel, item)
        else:
            yield from _open(ui, item)
    return 0


def _open(ui: "Shell", item: "Words") -> "Flow[None]":
    if item == Text.FRIENDS:
        yield from _forget_friends(ui)
    elif item == Text.PLAYERS:
        with Part(*PLAYERS):
            from holdfast.ui.players import manage

            yield from manage(ui)
    elif item == Text.ABOUT:
        yield from Notice((Text.BOTH, Text.HOLDFAST, VERSION), Text.LICENCE).run(ui)


def _change_controls(ui: "Shell", panel: _Panel, item: "Words") -> "Flow[None]":
    controls = panel.controls
    if item == Text.TURN_SCREEN:
        face_the_player(ui)
        if controls.edges:
            swapped, left, right, top, bottom = controls.edges
            controls.edges = swapped, right, left, bottom, top
            panel.refresh(controls.save)
    elif item == Text.ONE_SWITCH:
        controls.one_switch ^= 1
        panel.refresh(controls.save)
    yield from adopt(ui, controls, item == Text.CALIBRATE)


def _is_sure(ui: "Shell") -> "Flow[bool]":
    # Two different presses, so that hammering on one cannot do it.
    menu = Menu(Text.ASK_ERASE, (Text.KEEP_EVERYTHING, Text.ERASE_ALL))
    question = Notice(Text.ASK_ERASE, Text.ALL_WILL_GO, Text.ERASE, Text.KEEP)
    menu.grave = question.grave = True
    return (yield from menu.run(ui)) == 1 and (yield from question.run(ui, None, True)) == CHOOSE


def _erase(ui: "Shell") -> "Flow[int]":
    station = ui.station
    station.settings.options[WELCOMED] = ERASING
    try:
        station.save_settings()
    except FlashError as error:
        if not error.full:  # for which erasing is the cure
            raise
    finally:
        station.settings.options[WELCOMED] = 1  # or a failing flash would be tried for ever
    with Part("holdfast.store.erasing", "holdfast.store.settings_file"):
        from holdfast.store.erasing import erase
        from holdfast.store.settings_file import load_settings

        yield from work(ui, erase(station.flash))
        station.settings = load_settings(station.flash)
    station.counted = False
    ui.surface.catalogue.open("")
    face_the_player(ui)
    yield from adopt(ui, Controls(station.flash), False)
    return Text.ERASE_ALL
