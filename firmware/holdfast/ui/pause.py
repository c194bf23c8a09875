"""The pause menu."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.actions import FIRST_EXTRA, PUT_ASIDE
from holdfast.ui.dialogs import menus
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", session: "Session", paused: "Screen") -> "Flow[int]":
    """Return the action of the extra that was chosen, PUT_ASIDE, or 0."""
    link = ui.station.switchboard.link
    item: Words = ""
    while True:
        extras = [] if session.trouble() else list(paused.extras)
        first = extras + [Text.SAY_SOMETHING] * bool(link and not session.trouble())
        with menus(ui):
            item = yield from _ask(ui, session, first, item)
        if item == Text.RULES:
            with Scene(ui, "holdfast.ui.manual"):
                from holdfast.ui import manual

                yield from manual.of_match(ui, session)
        elif item == Text.SOUND_AND_LIGHT:
            with menus(ui, "holdfast.ui.comfort"):
                from holdfast.ui import comfort

                yield from comfort.flow(ui, bool(link), session.over)
        else:
            break
    if item == Text.RESIGN:
        with Scene(ui, "holdfast.ui.resigning", "holdfast.ui.names"):
            from holdfast.ui.resigning import offer_to_resign

            yield from offer_to_resign(ui, session)
    elif link and item == Text.SAY_SOMETHING:
        with menus(ui, "holdfast.ui.reacting", "holdfast.ui.remarks"):
            from holdfast.ui import reacting

            yield from reacting.flow(ui, link)
    return (
        FIRST_EXTRA + extras.index(item) if item in extras else PUT_ASIDE * (item == Text.PUT_ASIDE)
    )


def _ask(ui: "Shell", session: "Session", first: "list[Words]", last: "Words") -> "Flow[Words]":
    from holdfast.ui.menu import Menu

    menu = Menu(
        Text.PAUSED, first + [Text.RULES, Text.SOUND_AND_LIGHT, Text.PUT_ASIDE, Text.RESIGN]
    )
    menu.index = menu.items.index(last) if last else 0

    def over() -> bool:
        title = Text.PAUSED_YOUR_MOVE if session.match.awaits(session.seats.side) else Text.PAUSED
        if title != menu.title:
            menu.title = title
            menu.dirty = True
        return session.over()

    index = yield from menu.run(ui, over)
    return "" if index is None else menu.items[index]
