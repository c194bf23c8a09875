"""The main menu."""

from micropython import const

from holdfast.match.log import CUT_SHORT
from holdfast.memory import Part
from holdfast.store.flash import NEWER, UNTOLD, WAS_DAMAGED
from holdfast.store.journal import LAST, LINKED, LOCAL
from holdfast.store.settings import ERASING, WELCOMED
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, breathe, work
from holdfast.ui.game_names import game_name
from holdfast.ui.menu import Menu
from holdfast.ui.parts import HOUSE_GAMES, MERITS, PLAYERS
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.play.station import Station
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell

_THEME_MS = const(260)  # A new I2S queue is full of silence, and a note would wait for room.
_FOR_A_PLAYER = (Text.PLAY_A_FRIEND, Text.PLAY_THE_COMPUTER, Text.PASS_AND_PLAY, Text.RECORDS)


class _Saves:
    """What there is on flash to continue, or to look at again."""

    def __init__(self) -> None:
        self.kinds: list[str] = []
        self.notes: list[Words] = []
        self.has_last = self.stranded = False

    def look(self, ui: "Shell") -> "Flow[None]":
        for kind in (LINKED, LOCAL, LAST):
            yield from breathe(ui)
            header = ui.station.find(kind)
            if header and not header.playable():
                self.stranded |= kind != LAST
            elif header and kind == LAST:
                self.has_last = True
                yield from breathe(ui)
                if _is_unseen(ui.station, header.id):
                    self.kinds.append(kind)
                    self.notes.append(Text.LAST_RESULT)
            elif header:
                self.kinds.append(kind)
                self.notes.append(
                    header.peer.name if kind == LINKED else game_name(header.terms.game)
                )
        yield from breathe(ui)


def flow(
    ui: "Shell", families: "Families", test_wiring: "Callable[[Shell], Flow[None]]", at_start: bool
) -> "Flow[tuple[int, str]]":
    """Return the item that was chosen, and for Continue the kind of match.

    What needs little room is done from here, and that includes beginning a match on this unit.
    """
    station = ui.station
    if station.settings.options[WELCOMED] == ERASING:
        yield from _settings(ui, test_wiring)
    saves = _Saves()
    yield from saves.look(ui)
    items = [Text.CONTINUE] * len(saves.kinds)
    items += [Text.PLAY_A_FRIEND, Text.PLAY_THE_COMPUTER, Text.PASS_AND_PLAY]
    items += [Text.REPLAY_LAST] * saves.has_last + [Text.RECORDS, Text.HOW_TO_PLAY]
    items += [Text.HOUSE_RULES, Text.SETTINGS]
    menu = Menu(Text.HOLDFAST, items)
    menu.notes = saves.notes
    settings = station.settings
    used = settings.language or saves.kinds or saves.has_last or saves.stranded
    is_new = not (settings.options[WELCOMED] and (used or station.flash.exists("settings")))
    if is_new:
        yield from _welcome(ui, families)
    at_title = at_start and not (saves.kinds or is_new)
    while not station.session:
        if at_title:
            yield from _show_title(ui)
        if saves.stranded and at_start:
            saves.stranded = False
            yield from Notice(Text.ON_HOLD, Text.SAVE_HAS_OTHER_RULES).run(ui, None, True)
        yield from _tell_of_files_set_aside(ui)
        menu.index = items.index(Text.PLAY_THE_COMPUTER) * is_new
        index = yield from menu.run(ui)
        at_title = index is None
        if index is None:
            continue
        item = items[index]
        kind = saves.kinds[index] if item == Text.CONTINUE else ""
        if kind != LAST and not station.counted:
            with Part(
                "holdfast.play.arrears", "holdfast.play.results", "holdfast.play.header", *MERITS
            ):
                from holdfast.play.arrears import catch_up

                yield from work(ui, catch_up(station, bool(kind)))
        if not kind:
            yield from _tell_of_files_set_aside(ui)
        if item in _FOR_A_PLAYER and not (yield from _pick_player(ui, item)):
            continue
        if kind or item == Text.PLAY_A_FRIEND or item == Text.REPLAY_LAST:
            return item, kind
        if item == Text.SETTINGS:
            if (yield from _settings(ui, test_wiring)):
                break
        else:
            yield from _open(ui, families, item)
    return 0, ""


def _welcome(ui: "Shell", families: "Families") -> "Flow[None]":
    with Scene(ui, "holdfast.ui.welcome", "holdfast.ui.languages", "holdfast.ui.coach"):
        from holdfast.ui import welcome

        if (yield from welcome.flow(ui)):
            from holdfast.ui import coach

            coach.begin(ui, families, "sea")


def _pick_player(ui: "Shell", item: int) -> "Flow[bool]":
    with Part(*PLAYERS):
        from holdfast.ui.players import pick_first

        title = Text.WHOSE_RECORDS if item == Text.RECORDS else Text.WHO_IS_PLAYING
        return (yield from pick_first(ui, title)) is not None


def _open(ui: "Shell", families: "Families", item: int) -> "Flow[None]":
    if item == Text.HOW_TO_PLAY:
        with Scene(ui, "holdfast.ui.how_to_play", "holdfast.ui.manual", "holdfast.ui.coach"):
            from holdfast.ui import how_to_play

            if family := (yield from how_to_play.browse(ui)):
                from holdfast.ui import coach

                coach.begin(ui, families, family)
    elif item == Text.HOUSE_RULES:
        with Scene(ui, "holdfast.ui.house", "holdfast.ui.spelling", *HOUSE_GAMES):
            from holdfast.ui import house

            yield from house.flow(ui, families)
    elif item == Text.RECORDS:
        with Scene(
            ui,
            "holdfast.ui.records",
            "holdfast.ui.medals",
            "holdfast.store.records",
            "holdfast.store.lists",
        ):
            from holdfast.ui import records

            yield from records.flow(ui)
    else:
        with Scene(ui, "holdfast.ui.local", "holdfast.ui.replacing"):
            from holdfast.ui import local

            yield from local.flow(ui, families, item == Text.PLAY_THE_COMPUTER)


def _show_title(ui: "Shell") -> "Flow[None]":
    with Scene(
        ui,
        "holdfast.ui.title",
        "holdfast.ui.led.title",
        "holdfast.ui.led.sprites",
        "holdfast.ui.pixel.title",
        "holdfast.ui.pixel.scenery",
        "holdfast.ui.pixel.sprites",
        "holdfast.ui.pixel.headline",
    ) as scene:
        from holdfast.ui.title import THEME, Title

        if ui.surface.has_leds:
            from holdfast.ui.led.title import VIEWS
        else:
            from holdfast.ui.pixel.title import VIEWS
        scene.draw_with(VIEWS)
        ui.show(Title())
        tune = THEME
        while not (yield):
            if tune and ui.screen.age_ms > _THEME_MS:
                ui.sound(tune)
                tune = b""


def _settings(ui: "Shell", test_wiring: "Callable[[Shell], Flow[None]]") -> "Flow[bool]":
    """Say whether everything has been erased."""
    left_for = 0
    while True:
        with Scene(
            ui,
            "board",
            "holdfast.version",
            "holdfast.ui.settings",
            "holdfast.ui.comfort",
            "holdfast.ui.turning",
            "holdfast.ui.spelling",
            "holdfast.ui.schemes.choice",
            "holdfast.store.controls",
            "holdfast.store.friends",
            "holdfast.store.lists",
            "holdfast.link.names",
        ):
            from holdfast.ui import settings

            left_for = yield from settings.flow(ui, left_for == Text.SELF_TEST)
        if left_for != Text.SELF_TEST:
            return left_for == Text.ERASE_ALL
        yield from test_wiring(ui)


def _is_unseen(station: "Station", id: bytes) -> bool:
    """A match is counted once its result has been seen."""
    if station.counted:
        return False
    with Part("holdfast.store.records", "holdfast.store.lists"):
        from holdfast.store.records import Records

        return id not in Records(station.flash).counted


def _tell_of_files_set_aside(ui: "Shell") -> "Flow[None]":
    flash = ui.station.flash
    if not (flash.unsaved_notes or flash.exists(UNTOLD)):
        return
    with Part("holdfast.store.notes"):
        from holdfast.store.notes import mark_told, untold

        for name, reason in untold(flash):
            yield from Notice(Text.SET_ASIDE, _why_set_aside(name, reason)).run(ui, None, True)
        mark_told(flash)


def _why_set_aside(name: str, reason: str) -> "Words":
    what = Text.THE_SAVED_MATCH if name in (LINKED, LOCAL, LAST) else (Text.THE_FILE, name)
    reasons = {WAS_DAMAGED: Text.WAS_DAMAGED, NEWER: Text.IS_NEWER, CUT_SHORT: Text.WAS_CUT_SHORT}
    return Text.KEPT_BUT_NOT_USED, what, reasons.get(reason, reason)
