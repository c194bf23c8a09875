"""The title and the main menu."""

from micropython import const

from holdfast.rules.games import GAMES
from holdfast.ui.screens import Menu, Notice, work

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_CONTINUE = "Continue"
_FRIEND = "Play a friend"
_RULES = "How to play"


def main_flow(ui: "Shell") -> "Flow[None]":
    while True:
        yield from ui.visit("title")
        while (yield from _main_menu(ui)):
            pass


def _main_menu(ui: "Shell") -> "Flow[bool]":
    """Do one thing from the menu. Return False to go back to the title."""
    station = ui.station
    if station.flash.set_aside_as:
        name, reason = station.flash.set_aside_as
        station.flash.set_aside_as = None
        what = "The saved match" if name == "linked" else f'The file "{name}"'
        yield from Notice("Set aside", f"{what} {reason}. It is kept, but not used.").run(ui)
    menu = Menu("Holdfast", [_FRIEND, _RULES])
    if station.unfinished:
        menu.items = [_CONTINUE, _FRIEND, _RULES]
        menu.notes = [station.unfinished.peer.name]
    index = yield from menu.run(ui)
    if index is None:
        return False
    choice = menu.items[index]
    if choice == _RULES:
        games = Menu(_RULES, [game.name for game in GAMES], "Read")
        while (index := (yield from games.run(ui))) is not None:
            yield from ui.visit("manual", GAMES[index], None, own_views=False)
    else:
        yield from _play_friends(ui, choice == _CONTINUE)
    return True


def _play_friends(ui: "Shell", resume: bool) -> "Flow[None]":
    """Go from match to match. Each stage is dropped before the next is loaded."""
    station = ui.station
    rematch = None
    if resume or (yield from ui.visit("meet", None)):
        station.close_lobby()
        ui.show(Notice(_CONTINUE, "Loading the match", "", waiting=True))
        yield from work(ui, station.resume())
    while station.session:
        if (yield from ui.visit("match", station.session, own_views=False)):
            rematch = yield from ui.visit("ending", station.session)
        station.leave()
        if rematch:
            yield from ui.visit("meet", rematch)
            rematch = None
    station.close_lobby()
