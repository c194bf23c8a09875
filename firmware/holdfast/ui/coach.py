"""A guided game: a real match that is never saved or counted, with tips between its screens."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.journal import GUIDED, Journal
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.family import Families, Family
    from holdfast.ui.shell import Shell

_SEEN_MS = const(350)  # a tip is about the screen that has just been glimpsed


class Unsaved(Journal):
    def append(self, data: bytes, to_main_file: bool = False) -> None:
        pass

    def write_beside(self, name: str, id: bytes, payload: bytes) -> None:
        pass


def begin(ui: "Shell", families: "Families", family: str) -> None:
    station = ui.station
    with Part("holdfast.play.saves") as part:
        from holdfast.play import saves

        terms = families(family, part).setup(part).guide(part).terms()
        station.roster = []
        saves.run_new(station, saves.local_header(station, terms), Unsaved(station.flash, GUIDED))
    if station.session:
        station.session.closed = True
        station.session.code.hold("holdfast.ui.coach")


def coached(ui: "Shell", family: "Family", session: "Session", play: "Flow[None]") -> "Flow[None]":
    given = [0]
    with Part() as part:
        guide = family.setup(part).guide(part)
        try:
            next(play)
            while True:
                action = yield
                screen = ui.screen
                tip = guide.tip(screen) if screen.age_ms > _SEEN_MS else 0
                if tip not in given and not ui.working:
                    given.append(tip)
                    words = ("", guide.BRIEFLY[tip]) if ui.surface.has_leds else (Text.TIP, tip)
                    yield from Notice(*words).run(ui, session.over, True)
                    ui.bring_back(screen)
                    action = guide.ACTION_AFTER.get(tip, 0)
                play.send(action)
        except StopIteration:
            return
        finally:
            play.close()
