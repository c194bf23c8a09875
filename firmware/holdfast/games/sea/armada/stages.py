"""The stages that Armada adds to a Sea Battle."""

from micropython import const

from holdfast.games.sea.history import ECHO
from holdfast.memory import Part
from holdfast.ui.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell

_VIEWS = ("holdfast.games.sea.pixel.*", "holdfast.games.sea.led.*")


def flow(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[None]":
    """Tell of a power if one is next in the history, and else let the player use one."""
    with Part("holdfast.games.sea.armada.powers"):
        if chart.power_is_next():
            yield from _show(ui, chart)
            return
        echo_at = _own_echo(chart)
        with Part("holdfast.games.sea.armada.picking"):
            from holdfast.games.sea.armada.picking import pick

            choice = yield from pick(ui, session, chart, echo_at)
        if choice == ECHO:
            yield from _show(ui, chart, echo_at)
        elif choice >= 0:
            yield from _aim(ui, session, chart, choice)
            if chart.power_is_next():
                yield from _show(ui, chart)


def _aim(ui: "Shell", session: "Session", chart: "Chart", order: int) -> "Flow[None]":
    with Stage(ui, "holdfast.games.sea.armada.aiming") as stage:
        from holdfast.games.sea.armada.aiming import Aiming

        stage.draw_from(
            "holdfast.games.sea.led.aiming",
            "holdfast.games.sea.pixel.aiming",
            "holdfast.ui.pixel.headline",
            *_VIEWS,
        )
        yield from Aiming(chart, order).run(ui, session)


def _show(ui: "Shell", chart: "Chart", echo_at: int | None = None) -> "Flow[None]":
    """Show a sonar of the past, or else the power that is next."""
    with Stage(ui, "holdfast.games.sea.armada.unleashed") as stage:
        from holdfast.games.sea.armada import unleashed

        stage.draw_from(
            "holdfast.games.sea.led.unleashed", "holdfast.games.sea.pixel.unleashed", *_VIEWS
        )
        yield from (
            unleashed.tell(ui, chart) if echo_at is None else unleashed.recall(ui, chart, echo_at)
        )


def _own_echo(chart: "Chart") -> int:
    history = chart.match.history
    for at in range(chart.told):
        if history.answers[at] >= ECHO and history.defenders[at] != chart.side:
            return at
    return -1
