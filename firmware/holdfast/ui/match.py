"""What surrounds a match of any game: pausing, the curtain, and trouble."""

from micropython import const

from holdfast.memory import Part
from holdfast.ui.actions import PAUSE, PUT_ASIDE
from holdfast.ui.dialogs import breathe
from holdfast.ui.shell import Scene
from holdfast.ui.stage import open_stages

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell


def draw_curtain(ui: "Shell", session: "Session", seat: int) -> "Flow[bool]":
    """Hide every secret until whoever has that seat has the unit.

    Return True if a pause is asked for, which `supervise` keeps from a game's own flow.
    """
    with Part("holdfast.ui.curtain", "holdfast.ui.names"):
        from holdfast.ui import curtain

        return (yield from curtain.draw(ui, session, seat))


def supervise(ui: "Shell", session: "Session", play: "Flow[None]") -> "Flow[bool]":
    """Run the game's own flow, breaking in when need be. Return False if it is put aside."""
    try:
        ui.may_pause = True
        yield from breathe(ui)
        next(play)
        while True:
            action = yield
            screen = ui.screen
            if session.reaction >= 0:
                with Part("holdfast.ui.remarks"):
                    from holdfast.ui.remarks import show_remark

                    show_remark(ui, session)
            if action == PAUSE or session.trouble() or _is_exposed(ui, session, screen):
                action = yield from _break_in(ui, session, screen, action == PAUSE)
                if action == PUT_ASIDE:
                    return False
            play.send(action)
    except StopIteration:
        return True
    finally:
        ui.may_pause = False
        play.close()


def _is_exposed(ui: "Shell", session: "Session", screen: "Screen") -> bool:
    """Anyone may pick up a unit that has been left lying."""
    return ui.dozed and screen.secret and session.seats.holder is not None and not session.over()


def _break_in(ui: "Shell", session: "Session", screen: "Screen", pausing: bool) -> "Flow[int]":
    """Return PUT_ASIDE; or bring the screen back, and return an extra that was chosen, or 0."""
    action = 0
    only_trouble = True
    highlight = ui.controls.stop, ui.controls.row
    while True:
        if pausing:
            pausing = only_trouble = False
            for stage in open_stages:
                stage.strike()
            with Part("holdfast.ui.pause"):
                from holdfast.ui import pause

                action = yield from pause.flow(ui, session, screen)
            if action == PUT_ASIDE:
                return action
            for stage in open_stages:
                stage.set_up()
        elif session.trouble():
            with Scene(ui, "holdfast.ui.trouble", "holdfast.ui.names"):
                from holdfast.ui import trouble

                pausing = bool((yield from trouble.flow(ui, session)))
        elif _is_exposed(ui, session, screen):
            only_trouble = False
            pausing = yield from draw_curtain(ui, session, session.seats.holder or 0)
        else:
            break
    ui.bring_back(screen)
    if only_trouble:  # A weak signal comes and goes faster than a highlight gets round.
        ui.controls.stop, ui.controls.row = highlight
    return action
