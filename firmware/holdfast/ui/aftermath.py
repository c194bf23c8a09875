"""What follows a match of any game: who won, how it went, and counting it in the records."""

from micropython import const

from holdfast.memory import Part
from holdfast.play.rematch import Rematch
from holdfast.store.journal import GUIDED
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, work
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.family import Family
    from holdfast.ui.shell import Shell


def flow(
    ui: "Shell", family: "Family", session: "Session", finished: bool
) -> "Flow[Rematch | None]":
    if session.journal.name == GUIDED:
        if finished and session.match.winner is not None:
            yield from _show_ending(ui, session)
            title = Text.YOU_ARE_READY if session.won() else Text.GOOD_TRY
            yield from Notice(title, "" if ui.surface.has_leds else Text.TIP_LAST).run(
                ui, None, True
            )
        return None
    again = finished and (yield from _show_result(ui, family, session))
    yield from count_result(ui, session)
    if not finished:
        return None
    with Part("holdfast.ui.sequel", "holdfast.ui.parts"):
        from holdfast.ui import sequel

        if again:
            return Rematch(session, (yield from sequel.next_terms(ui, session)))
        yield from sequel.keep_game(ui, session)
    return None


def _show_result(ui: "Shell", family: "Family", session: "Session") -> "Flow[bool]":
    """Say whether the player wants a rematch."""
    yield from _show_ending(ui, session)
    if not all(session.match.counts):  # the other unit never joined
        return False
    with Scene(ui, "holdfast.ui.summary", "holdfast.ui.led.summary") as scene:
        return (yield from family.setup(scene).sum_up(ui, session))


def count_result(ui: "Shell", session: "Session") -> "Flow[None]":
    with Part(
        "holdfast.play.results",
        "holdfast.play.merits",
        "holdfast.store.players",
        "holdfast.store.records",
        "holdfast.store.lists",
    ):
        from holdfast.play.results import count

        yield from work(ui, count(ui.station, session))


def _show_ending(ui: "Shell", session: "Session") -> "Flow[None]":
    with Scene(
        ui,
        "holdfast.ui.ending",
        "holdfast.ui.medals",
        "holdfast.ui.led.ending",
        "holdfast.ui.led.sprites",
        "holdfast.ui.pixel.ending",
        "holdfast.ui.pixel.ending_sprites",
        "holdfast.ui.pixel.headline",
    ) as scene:
        from holdfast.ui import ending

        if ui.surface.has_leds:
            from holdfast.ui.led.ending import VIEWS
        else:
            from holdfast.ui.pixel.ending import VIEWS
        scene.draw_with(VIEWS)
        yield from ending.flow(ui, session)
        if session.match.winner is not None and session.journal.name != GUIDED:
            scene.hold("holdfast.ui.honours", "holdfast.play.merits")
            scene.hold("holdfast.store.records", "holdfast.store.players", "holdfast.store.lists")
            from holdfast.ui import honours

            yield from honours.flow(ui, session)
