"""Finds where each player is in a match, which may have been put aside or cut off."""

import struct

from micropython import const

from holdfast.games.sea.chart import AIMED, NOTE, Chart
from holdfast.games.sea.history import WATER
from holdfast.ui.dialogs import breathe, work

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.rules.battle import Battle
    from holdfast.typedefs import Flow, Steps
    from holdfast.ui.shell import Shell

_NOTE_BYTES = const(5)


def make_charts(session: "Session") -> list[Chart]:
    seats = session.seats
    return [Chart(session, side) for side in (seats.sides if seats.passing else [seats.side])]


def pick_up(ui: "Shell", session: "Session", battle: "Battle", charts: list[Chart]) -> "Flow[bool]":
    """Pass over what each player is sure to have seen. Say whether that is anything."""
    yield from breathe(ui)
    note = session.note.recall()
    begun = False
    for chart in charts:
        begun |= yield from work(ui, _pick_up(chart, battle, note))
    return begun


def _pick_up(chart: Chart, battle: "Battle", note: bytes) -> "Steps[bool]":
    history = chart.match.history
    called = chart.called(battle)
    seen = _last_fired(chart, battle)
    if called and seen < len(history):
        chart.cursor = history.squares[seen]
    noted = note[:2] == bytes((chart.side, called)) and len(note) >= _NOTE_BYTES
    if noted:
        _, _, told, cursor = struct.unpack_from(NOTE, note)
        seen = max(seen, min(told, len(history)))
        chart.cursor = cursor % chart.variant.squares
    yield from chart.catch_up(seen)
    marks = chart.marks[1 - chart.side]
    if noted and battle.turn == chart.side and chart.variant.salvo and not chart.behind():
        for square in note[_NOTE_BYTES:][: battle.shots_due()]:
            if square < len(marks) and not marks[square]:
                marks[square] = AIMED
                chart.aimed.append(square)
    return noted or called > 0


def _last_fired(chart: Chart, battle: "Battle") -> int:
    """Return where the answers to this side's last shot or salvo begin in the history."""
    defenders = chart.match.history.defenders
    answers = chart.match.history.answers
    at = len(answers)
    if battle.turn != chart.side or not battle.called:
        while at and (defenders[at - 1] == chart.side or answers[at - 1] == WATER):
            at -= 1
        at = max(at - 1, 0)
    while (chart.variant.salvo or chart.variant.powers) and at and defenders[at - 1] != chart.side:
        at -= 1
    return at
