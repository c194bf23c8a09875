"""The last screen of a Sea Battle."""

from micropython import const

from holdfast.keys import A
from holdfast.rules.fleet import square_name
from holdfast.ui.chart import Chart
from holdfast.ui.ending import Result
from holdfast.ui.screens import REDRAW

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from holdfast.play.session import Session
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


class Summary(Result):
    """The score, the fleets, and what the audit made of the opponent's."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.chart = Chart(session)
        self._audit: Iterator[None] | None = None
        self._audited = False

    def score(self) -> tuple[int, int]:
        """Return the shots fired at the waters in front, and the percentage that hit."""
        battle = self.chart.match.battle
        shots = battle.waters[self.chart.focus].shots() if battle else 0
        hits = battle.waters[self.chart.focus].hits() if battle else 0
        return shots, (100 * hits + shots // 2) // max(shots, 1)

    def verdict(self) -> str:
        chart = self.chart
        verdict = chart.match.verdicts[1 - chart.side]
        if verdict >= 0:
            return "Lied at " + square_name(chart.variant, verdict)
        return ("Unverified", "~ Verified", "Ships moved!", "Illegal fleet!")[-1 - verdict]

    def steer(self, key: int) -> None:
        chart = self.chart
        while chart.behind():
            chart.tell()
        if 0 < key < A:
            chart.focus = 1 - chart.focus
            self.dirty = REDRAW
        if not self._audited and chart.match.reveals[1 - chart.side]:
            self._audit = self._audit or chart.match.audit(1 - chart.side)
            for _ in self._audit:
                return
            self._audited = True
            self.dirty = REDRAW


def flow(ui: "Shell", session: "Session") -> "Flow[bool]":
    return Summary(session).run(ui)
