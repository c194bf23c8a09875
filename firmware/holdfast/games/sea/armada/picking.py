"""The list of powers."""

from micropython import const

from holdfast.games.sea.armada.match import ArmadaMatch
from holdfast.games.sea.armada.powers import POWER_NAMES, ready
from holdfast.games.sea.history import ECHO
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text
from holdfast.ui.dialogs import menus

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def pick(ui: "Shell", session: "Session", chart: "Chart", echo_at: int) -> "Flow[int]":
    """Return the order to aim, ECHO to look the sonar up, or -1."""
    match = chart.match
    assert isinstance(match, ArmadaMatch)
    choices = ready(match)
    title = Text.POWERS if choices else Text.NO_POWER_NOW
    items: list[Words] = [POWER_NAMES[order >> 1] for order in choices]
    notes: list[Words] = [
        (Text.ACROSS, Text.DOWNWARDS)[order & 1] if order & 2 else "" for order in choices
    ]
    if echo_at >= 0:
        history = match.history
        choices.append(ECHO)
        items.append((Text.SONAR_AT, square_name(chart.variant, history.squares[echo_at])))
        notes.append((Text.ECHOES, history.answers[echo_at] - ECHO))
    with menus(ui):
        from holdfast.ui.menu import Menu

        menu = Menu(title, items + [Text.SEE_MY_SEA])
        menu.notes = notes
        menu.secret = True
        index = yield from menu.run(ui, session.over)
    chart.flipped = index == len(choices)
    return -1 if index is None or chart.flipped else choices[index]
