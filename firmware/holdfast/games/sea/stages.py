"""The stages of a Sea Battle."""

from micropython import const

from holdfast.games.sea.due import HINT, POWERS, SINKING
from holdfast.games.sea.match import sea_match
from holdfast.memory import Part
from holdfast.play.session import HINTED
from holdfast.store.journal import GUIDED
from holdfast.ui.dialogs import await_computer, work
from holdfast.ui.match import draw_curtain
from holdfast.ui.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.rules.battle import Battle
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell

_VIEWS = ("holdfast.games.sea.pixel.*", "holdfast.games.sea.led.*", "holdfast.ui.led.sprites")


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    match = sea_match(session.match)
    seats = session.seats

    def hand_over(side: int) -> "Flow[None]":
        if seats.passing:
            seats.side = side
            yield from draw_curtain(ui, session, side)

    if not match.battle:
        with Part("holdfast.games.sea.opening", "holdfast.ui.names"):
            from holdfast.games.sea import opening

            yield from opening.place_fleets(ui, session, match, hand_over)
    battle = match.battle
    if not battle:
        return
    with Part("holdfast.games.sea.picking_up"):
        from holdfast.games.sea.picking_up import make_charts, pick_up

        charts = make_charts(session)
        begun = yield from pick_up(ui, session, battle, charts)
    fighting = match.winner is not None or not match.over()
    if fighting and not begun:
        yield from _show_scene(ui, session, charts[0])
    while fighting:
        yield from hand_over(battle.turn)
        yield from _fight(ui, session, battle, charts[seats.side if seats.passing else 0])
        fighting = not match.over()
    if match.history and seats.thinks(1) and session.journal.name != GUIDED:
        yield from await_computer(ui)  # to learn from the match


def _fight(ui: "Shell", session: "Session", battle: "Battle", chart: "Chart") -> "Flow[None]":
    """Play until the match is over, or the unit changes hands."""
    while due := (yield from _shoot(ui, session, battle, chart)):
        if due == SINKING:
            yield from _show_scene(ui, session, chart)
        elif due == POWERS:
            with Part("holdfast.games.sea.armada.stages"):
                from holdfast.games.sea.armada import stages

                yield from stages.flow(ui, session, chart)
        elif due == HINT:
            yield from _take_hint(ui, session, chart)
        else:
            yield from await_computer(ui)


def _shoot(ui: "Shell", session: "Session", battle: "Battle", chart: "Chart") -> "Flow[int]":
    with Stage(ui, "holdfast.games.sea.shooting") as stage:
        from holdfast.games.sea.shooting import Shooting

        stage.draw_from(
            "holdfast.games.sea.led.shooting", "holdfast.games.sea.pixel.shooting", *_VIEWS
        )
        return (yield from Shooting(session, battle, chart).run(ui))


def _show_scene(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[None]":
    scenery = "holdfast.ui.pixel.scenery", "holdfast.ui.pixel.sprites", "holdfast.ui.pixel.headline"
    with Stage(
        ui, "holdfast.games.sea.scenes", "holdfast.games.sea.ship_names", "holdfast.ui.names"
    ) as stage:
        from holdfast.games.sea import scenes

        stage.draw_from(
            "holdfast.games.sea.led.scenes", "holdfast.games.sea.pixel.scenes", *(_VIEWS + scenery)
        )
        yield from scenes.flow(ui, session, chart)


def _take_hint(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[None]":
    with Part("holdfast.games.sea.computer", "holdfast.games.sea.gunner"):
        from holdfast.games.sea.computer import hint

        session.hide(HINTED, b"")
        whim = session.whim(chart.side)
        chart.cursor = yield from work(ui, hint(chart.match, chart.side, whim, chart.aimed))
        chart.hinted = True
