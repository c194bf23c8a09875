"""What surrounds a match of any game: the pause menu, and a lost signal."""

from micropython import const

from holdfast.keys import HOLD_B, A
from holdfast.link.frames import VERSION
from holdfast.match import log
from holdfast.ui.screens import FIRST_EXTRA, REDRAW, Menu, Notice, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_PUT_ASIDE = const(-1)


def flow(ui: "Shell", session: "Session") -> "Flow[bool]":
    """Run the game's own flow, breaking in when need be. Return False if it is put aside."""
    match = session.match

    def stalled() -> bool:
        return session.flash_full or (session.sync.silent() and not any(match.ends))

    game = ui.visit(match.terms.game.family, session, own_views=False)
    try:
        next(game)
        while True:
            key = yield
            if key == HOLD_B or stalled():
                screen = ui.screen
                if key != HOLD_B:
                    key = yield from _stall_notice(session).run(ui, lambda: not stalled())
                if key:
                    key = yield from _pause(ui, session, screen)
                if key == _PUT_ASIDE:
                    game.close()
                    return False
                ui.screen = screen
                screen.dirty = REDRAW
            game.send(key)
    except StopIteration:
        return True


def _stall_notice(session: "Session") -> Notice:
    if session.flash_full:
        return Notice("Flash is full", "The match waits until it can be saved.", "", "Menu", True)
    text = f"Your match is safe. Ask {session.peer_name} to come closer, or to choose Continue."
    if session.peer_version != VERSION:
        older = "This handheld" if session.peer_version > VERSION else session.peer_name
        text = older + " needs a newer Holdfast. Your match is safe."
    return Notice("No signal", text, "", "Menu", True)


def _pause(ui: "Shell", session: "Session", screen: Screen) -> "Flow[int]":
    """Return the key of the screen's extra that was chosen, _PUT_ASIDE, or 0."""
    menu = Menu("Paused", list(screen.extras) + ["Rules", "Put aside", "Resign"])

    def over() -> bool:
        title = "Paused: your move" if session.match.awaits(session.side) else "Paused"
        if title != menu.title:
            menu.title = title
            menu.dirty = REDRAW
        return session.over()

    while (index := (yield from menu.run(ui, over))) is not None:
        choice = menu.items[index]
        if choice == "Rules":
            yield from ui.visit("manual", session.match.terms.game, over, own_views=False)
        elif choice == "Put aside":
            return _PUT_ASIDE
        elif choice == "Resign":
            question = Notice(
                "Resign?", "This handheld leaves the match, and loses it.", "Resign", "Play on"
            )
            if (yield from question.run(ui, over)) == A:
                session.end(log.RESIGNED)
            break
        else:
            return FIRST_EXTRA + index
    return 0
