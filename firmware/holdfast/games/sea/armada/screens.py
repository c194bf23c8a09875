"""Picking a power and aiming it, and being shown one that has been used."""

from micropython import const

from holdfast.games.sea.armada.match import ArmadaMatch, power_entry
from holdfast.games.sea.armada.powers import POWER_NAMES, SONAR, TORPEDO, reach
from holdfast.games.sea.history import ECHO, POWER
from holdfast.rules.battle import MISS
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, ON_A_GRID, is_move
from holdfast.ui.dialogs import linger, menus
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

SHOW_MS = const(1400)
_ECHO_MS = const(4000)
_TUNES = (b"cdefgabagfedc", b"C.C.C..CC", b"b.....b.....b", b"CDCDEDEFEFGFG")


class Aiming(Screen):
    """It shows what a power would reach."""

    content = ("title", "text", "index", "area", "unaimed")
    moves = ON_A_GRID
    choose: "Words" = Text.FIRE
    back: "Words" = Text.BACK
    secret = grave = unaimed = True

    def __init__(self, chart: "Chart", order: int) -> None:
        self.chart = chart
        self.order = order
        self.title = POWER_NAMES[order >> 1]
        self.text: Words = Text.AIM_IT
        self.columns = chart.variant.columns

    def declare(self) -> None:
        self.index = self.chart.cursor
        self.area = reach(self.chart.variant, self.order, self.index)

    def refused(self) -> bool:
        return self.text == Text.SHOT_ALREADY

    def places(self) -> bytes:
        return bytes(self.chart.variant.squares if self.choose else 0)

    def run(self, ui: "Shell", session: "Session") -> "Flow[None]":
        ui.show(self, True)
        while not session.over() and (action := (yield)) != BACK:
            if action == CHOOSE:
                if session.move(power_entry(self.order, self.chart.cursor)):
                    yield from self._await_answer(session)
                    return
                self.text = Text.SHOT_ALREADY
            elif is_move(action):
                self.chart.steer(action)
                self.text = Text.AIM_IT
                self.unaimed = False
            self.dirty |= action > 0

    def _await_answer(self, session: "Session") -> "Flow[None]":
        self.choose = self.back = ""
        self.text = Text.FIRE_CRY
        self.dirty = True
        while not (self.chart.behind() or session.over()):
            yield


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


def pick(ui: "Shell", session: "Session", chart: "Chart") -> "Flow[int]":
    """Return the order to aim, ECHO to look the sonar up, or -1."""
    match = chart.match
    assert isinstance(match, ArmadaMatch)
    choices = match.ready()
    title = Text.POWERS if choices else Text.NO_POWER_NOW
    items: list[Words] = [POWER_NAMES[order >> 1] for order in choices]
    notes: list[Words] = [
        (Text.ACROSS, Text.DOWNWARDS)[order & 1] if order & 2 else "" for order in choices
    ]
    if (at := _own_echo(chart)) >= 0:
        history = match.history
        choices.append(ECHO)
        items.append((Text.SONAR_AT, square_name(chart.variant, history.squares[at])))
        notes.append((Text.ECHOES, history.answers[at] - ECHO))
    with menus(ui):
        from holdfast.ui.menu import Menu

        menu = Menu(title, items + [Text.SEE_MY_SEA])
        menu.notes = notes
        menu.secret = True
        index = yield from menu.run(ui, session.over)
    chart.flipped = index == len(choices)
    return -1 if index is None or chart.flipped else choices[index]


def use(ui: "Shell", session: "Session", chart: "Chart", choice: int) -> "Flow[None]":
    if choice != ECHO:
        yield from Aiming(chart, choice).run(ui, session)
        return
    history = chart.match.history
    at = _own_echo(chart)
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


def _own_echo(chart: "Chart") -> int:
    history = chart.match.history
    for at in range(chart.told):
        if history.answers[at] >= ECHO and history.defenders[at] != chart.side:
            return at
    return -1
