"""The title and the main menu."""

from micropython import const

from holdfast.rules.games import GAMES
from holdfast.ui.screens import Menu, Notice, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_CONTINUE = "Continue"
_FRIEND = "Play a friend"
_RULES = "How to play"
_SETTINGS = "Settings"


class Title(Screen):
    pass


def flow(ui: "Shell", at_title: bool) -> "Flow[bool]":
    """Return when the player wants to play: True to continue the unfinished match."""
    station = ui.station
    while True:
        if at_title:
            ui.show(Title())
            while not (yield):
                pass
        if station.flash.set_aside_as:
            name, reason = station.flash.set_aside_as
            station.flash.set_aside_as = None
            what = "The saved match" if name == "linked" else f'The file "{name}"'
            yield from Notice("Set aside", f"{what} {reason}. It is kept, but not used.").run(ui)
        menu = Menu("Holdfast", [_FRIEND, _RULES, _SETTINGS])
        if station.unfinished_id:
            menu.items = [_CONTINUE, _FRIEND, _RULES, _SETTINGS]
            menu.notes = [station.unfinished_with]
        index = yield from menu.run(ui)
        at_title = index is None
        choice = "" if index is None else menu.items[index]
        if choice == _RULES:
            games = Menu(_RULES, [game.name for game in GAMES], "Read")
            while (index := (yield from games.run(ui))) is not None:
                yield from ui.visit("manual", GAMES[index], None, own_views=False)
        elif choice == _SETTINGS:
            yield from ui.visit("settings")
        elif choice:
            return choice == _CONTINUE
