"""Being shown a power that has been used."""

from micropython import const

from holdfast.games.sea.armada.powers import POWER_NAMES, SONAR, TORPEDO, reach
from holdfast.games.sea.history import ECHO, POWER
from holdfast.rules.battle import MISS
from holdfast.text.keys import Text
from holdfast.ui.dialogs import linger
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

SHOW_MS = const(1400)
_ECHO_MS = const(4000)
_TUNES = (b"cdefgabagfedc", b"C.C.C..CC", b"b.....b.....b", b"CDCDEDEFEFGFG")


class Unleashed(Screen):
    """A power at work, on the waters that it was aimed at."""

    content = ("title", "text", "area", "echo")
    choose = Text.NEXT
    secret = True

    def __init__(self, chart: "Chart", square: int, answer: int) -> None:
        self.chart = chart
        self.square = square
        self.echo = answer - ECHO if answer >= ECHO else None
        self.order = SONAR << 1 if answer >= ECHO else answer - POWER
        self.title = POWER_NAMES[self.order >> 1]
        self.area = reach(chart.variant, self.order, square)
        self.text: Words = Text.INCOMING if chart.focus == chart.side else Text.FIRE_CRY
        if self.echo is not None:
            self.text = Text.ECHOES, self.echo
        self.reached = len(self.area) - 1  # how far along it a torpedo gets


def recall(ui: "Shell", chart: "Chart", at: int) -> "Flow[None]":
    """Show again what a sonar in the history heard."""
    history = chart.match.history
    ui.show(Unleashed(chart, history.squares[at], history.answers[at]))
    yield from linger(ui.screen, 4 * _ECHO_MS, SHOW_MS)


def tell(ui: "Shell", chart: "Chart") -> "Flow[None]":
    """Show the power that is next in the history, and the water that a torpedo crossed."""
    history = chart.match.history
    chart.tell()
    chart.focus = chart.defender
    screen = Unleashed(chart, chart.square, chart.answer)
    power = screen.order >> 1
    crossed = 0
    if power == TORPEDO:
        marks = chart.marks[chart.focus]
        for place, square in enumerate(screen.area):
            if not marks[square]:
                if history.answers[chart.told + crossed] != MISS:
                    screen.reached = place
                    break
                crossed += 1
    ui.show(screen)
    ui.sound(_TUNES[power])
    yield from linger(screen, _ECHO_MS if power == SONAR else SHOW_MS)
    for _ in range(crossed):
        chart.tell()
