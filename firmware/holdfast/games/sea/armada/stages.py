"""The stages that Armada adds to a Sea Battle."""

from micropython import const

from holdfast.memory import Part
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[None]":
    """Tell of a power if one is next in the history, and else let the player use one."""
    with Part("holdfast.games.sea.armada.screens", "holdfast.games.sea.armada.powers"):
        from holdfast.games.sea.armada import screens

        telling = chart.power_is_next()
        choice = 0 if telling else (yield from screens.pick(ui, session, chart))
        if choice < 0:
            return
        views = "holdfast.games.sea.pixel.*", "holdfast.games.sea.led.*"
        with Scene(ui, "holdfast.ui.pixel.headline", *views) as scene:
            if ui.surface.has_leds:
                from holdfast.games.sea.led.armada import VIEWS
            else:
                from holdfast.games.sea.pixel.armada import VIEWS
            scene.draw_with(VIEWS)
            if not telling:
                yield from screens.use(ui, session, chart, choice)
            if chart.power_is_next():
                yield from screens.tell(ui, chart)
