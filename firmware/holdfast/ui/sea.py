"""The stages of a Sea Battle."""

from micropython import const

from holdfast.ui.chart import Chart
from holdfast.ui.screens import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.sea import SeaMatch
    from holdfast.play.session import Session
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    match: SeaMatch = session.match  # type: ignore[assignment]
    if not (match.seals[session.side] or match.over()):
        packed = yield from ui.visit("placing", match.variant, match.over)
        if packed:
            session.hide(session.side, packed)
    text = session.peer_name + " is still placing ships."
    waiting = Notice("Fleet ready", text, "", waiting=True)
    yield from waiting.run(ui, lambda: match.battle or match.over())
    battle = match.battle
    if battle and not match.over():
        chart = Chart(session)
        if not chart.told and battle.called is None:
            yield from ui.visit("scenes", session, chart)
        while (yield from ui.visit("shooting", session, battle, chart)):
            yield from ui.visit("scenes", session, chart)
