"""The moments of a Sea Battle that fill the screen: the toss, the cry, a sinking and an alarm."""

from micropython import const

from holdfast.games.sea.ship_names import my_ship
from holdfast.rules.battle import SUNK
from holdfast.rules.game import EXTRA_SHOT
from holdfast.store.settings import QUICK
from holdfast.text.keys import Text
from holdfast.ui.dialogs import linger
from holdfast.ui.names import rival_name, seat_name
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

SPIN_MS = const(1100)
_TOSS_MS = const(2400)
_CRY_MS = const(1300)
_SINKING_MS = const(2200)
_ALARM_MS = const(1400)


class Toss(Screen):
    content = ("text",)
    choose = Text.NEXT

    def __init__(self, text: "Words") -> None:
        self.text = text


class Cry(Screen):
    content = ("text",)
    choose = Text.NEXT
    text = Text.HOLD_FAST


class Alarm(Screen):
    """A side is down to its last ship."""

    content = ("text",)
    choose = Text.NEXT

    def __init__(self, text: "Words") -> None:
        self.text = text


class Sinking(Screen):
    content = ("speaker", "text", "afloat")
    choose = Text.NEXT

    def __init__(self, speaker: "Words", ship: str, afloat: int) -> None:
        self.afloat = afloat
        self.speaker = Text.SAYS, speaker
        self.text = Text.YOU_SANK_MY, my_ship(ship)


def flow(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[None]":
    """Show the opening if no shot has been told yet, and else the ship that the last one sank."""
    seats = session.seats
    quick = ui.station.settings.options[QUICK]
    if chart.told:
        speaker = Text.YOU_CALL if chart.defender == chart.side else rival_name(seats)
        ship = chart.variant.fleet[chart.answer - SUNK].id
        ui.show(Sinking(speaker, ship, chart.afloat[chart.defender]))
        ui.sound(b"gcgc..cBAGFEDCC")
        yield from linger(ui.screen, _SINKING_MS >> quick)
        if chart.afloat[chart.defender] == 1 and not session.over():
            own = chart.defender == chart.side
            ui.show(Alarm(Text.YOUR_LAST_SHIP if own else Text.ONE_TO_GO))
            ui.sound(b"gg.cc.gg.cc.gg.cc" if own else b"ceg.ceg")
            yield from linger(ui.screen, _ALARM_MS >> quick)
        return
    ui.sound(b"G.c.e.gg.egggg")
    battle = chart.match.battle
    first = battle.first if battle else 0
    toss = Toss(
        Text.YOU_SHOOT_FIRST
        if seats.is_you(first)
        else (Text.SHOOTS_FIRST, seat_name(seats, first))
    )
    if battle and max(seats.terms.handicap) % EXTRA_SHOT:
        toss = Toss(Text.HEAD_START_FIRST)
    for screen, from_ms, to_ms in (
        (toss, 0, SPIN_MS),
        (toss, SPIN_MS, _TOSS_MS),
        (Cry(), 0, _CRY_MS),
    ):
        if not (session.over() or (quick and from_ms == 0)):
            ui.show(screen)
            yield from linger(screen, to_ms, from_ms)
