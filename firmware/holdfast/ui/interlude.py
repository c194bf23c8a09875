"""All that leads to a match: the main menu, meeting a friend, continuing, and a rematch."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.journal import LAST, LINKED
from holdfast.store.settings import TURNED
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, work
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.rematch import Rematch
    from holdfast.typedefs import Flow
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell

_MEET = ("holdfast.ui.meet", "holdfast.ui.led.meet", "holdfast.ui.pixel.meet")
_LOBBY = (
    "holdfast.play.meeting",
    "holdfast.play.header",
    "holdfast.link.lobby",
    "holdfast.link.handshake",
    "holdfast.link.neighbours",
    "holdfast.link.names",
    "holdfast.store.friends",
    "holdfast.store.lists",
)


def begin(ui: "Shell", families: "Families", at_start: bool) -> "Flow[None]":
    """Show the main menu, and do what is chosen there."""
    with Scene(ui, "holdfast.ui.home", "holdfast.rules.games"):
        from holdfast.ui import home

        item, kind = yield from home.flow(ui, families, test_wiring, at_start)
    if item == Text.CONTINUE:
        yield from resume(ui, kind)
    elif item == Text.PLAY_A_FRIEND:
        yield from _meet(ui, families, None)
    elif item == Text.REPLAY_LAST and (last := ui.station.find(LAST)):
        with Part("holdfast.ui.replay", "holdfast.ui.names") as part:
            yield from families(last.terms.game.family, part).setup(part).replay(ui)


def resume(ui: "Shell", kind: str) -> "Flow[None]":
    ui.show(Notice(Text.CONTINUE, Text.LOADING, "", waiting=True))
    with Part("holdfast.play.saves"):
        from holdfast.play import saves

        yield from work(ui, saves.resume(ui.station, kind))


def begin_rematch(ui: "Shell", families: "Families", rematch: "Rematch") -> "Flow[None]":
    if rematch.friend:
        yield from _meet(ui, families, rematch)
        return
    with Scene(ui, "holdfast.ui.local", "holdfast.ui.replacing"):
        from holdfast.ui import local

        yield from local.begin(ui, rematch.terms)


def adopt_settings(ui: "Shell") -> "Flow[None]":
    settings = ui.station.settings
    if settings.options[TURNED]:
        with Part("board", "holdfast.ui.turning"):
            from holdfast.ui.turning import face_the_player

            face_the_player(ui)
    with Part("board", "holdfast.ui.schemes.choice", "holdfast.store.controls"):
        from holdfast.store.controls import Controls
        from holdfast.ui.schemes.choice import adopt

        yield from adopt(ui, Controls(ui.station.flash), False)


def test_wiring(ui: "Shell") -> "Flow[None]":
    with Part("holdfast.ui.selftest", "holdfast.keys", *_LOBBY):
        from holdfast.ui import selftest

        yield from selftest.flow(ui)


def _meet(ui: "Shell", families: "Families", rematch: "Rematch | None") -> "Flow[None]":
    with Scene(ui, "holdfast.ui.replacing", *(_MEET + _LOBBY)) as scene:
        from holdfast.ui import meet

        if ui.surface.has_leds:
            from holdfast.ui.led.meet import VIEWS
        else:
            from holdfast.ui.pixel.meet import VIEWS
        scene.draw_with(VIEWS)
        agreed, continues = yield from meet.flow(ui, families, rematch)
    if agreed:
        with Part("holdfast.play.saves"):
            from holdfast.play import saves

            saves.run_new(ui.station, *agreed)
    elif continues:
        yield from resume(ui, LINKED)
