"""The order of things: a match, and all that comes between two. Only one is loaded at a time."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.flash import FlashError
from holdfast.store.journal import GUIDED
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, flash_title, menus
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.rematch import Rematch
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", families: "Families", held: bool, resume: str) -> "Flow[None]":
    """A button `held` at the start asks for the wiring test. `resume` names a save to continue."""
    station = ui.station
    at_start = True
    wanted: Rematch | None = None
    while True:
        rematch, wanted = wanted, None
        try:
            with menus(
                ui,
                "holdfast.ui.interlude",
                "holdfast.ui.parts",
                "holdfast.ui.game_names",
                "holdfast.play.header",
                "holdfast.link.unpacking",
            ):
                from holdfast.ui import interlude

                if at_start:
                    yield from interlude.adopt_settings(ui)
                if rematch:
                    yield from interlude.begin_rematch(ui, families, rematch)
                elif at_start and resume:
                    yield from interlude.resume(ui, resume)
                else:
                    if at_start and held:
                        yield from interlude.test_wiring(ui)
                    yield from interlude.begin(ui, families, at_start)
            if session := station.session:
                wanted = yield from _play(ui, families, session)
        except FlashError as error:
            station.leave()
            station.counted = False
            text = Text.NO_ROOM_TO_SAVE if error.full else Text.NOTHING_IS_LOST
            yield from Notice(flash_title(error), text).run(ui, None, True)
        at_start = False
        session = None


def _play(ui: "Shell", families: "Families", session: "Session") -> "Flow[Rematch | None]":
    with Scene(ui) as scene:
        family = families(session.match.terms.game.family, scene)
        with Part("holdfast.ui.match", "holdfast.ui.stage"):
            from holdfast.ui.match import supervise

            play = family.play(ui, session)
            if session.journal.name == GUIDED:
                from holdfast.ui.coach import coached

                play = coached(ui, family, session, play)
            finished = yield from supervise(ui, session, play)
        with Part("holdfast.ui.aftermath", "holdfast.ui.names", "holdfast.play.rematch"):
            from holdfast.ui import aftermath

            rematch = yield from aftermath.flow(ui, family, session, finished)
        ui.station.leave()
    return rematch
