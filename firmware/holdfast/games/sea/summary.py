"""The last screen of a Sea Battle."""

from micropython import const

from holdfast.games.sea.chart import MISSED, STRUCK, Chart
from holdfast.games.sea.match import FLEET_CHANGED, FLEET_ILLEGAL, UNVERIFIED, VERIFIED
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text
from holdfast.ui.actions import IN_A_LIST, RIGHT
from holdfast.ui.summary import Result

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Steps, Words

_VERDICTS = {
    UNVERIFIED: Text.UNVERIFIED,
    VERIFIED: Text.VERIFIED,
    FLEET_CHANGED: Text.SHIPS_MOVED,
    FLEET_ILLEGAL: Text.ILLEGAL_FLEET,
}


class Summary(Result):
    """The score, the fleets, and what the audit made of the opponent's."""

    content = Result.content + ("whose", "shots", "accuracy")
    moves = IN_A_LIST
    spares = ((RIGHT, Text.FLIP),)

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.chart = Chart(session, session.seats.side)

    def whose(self) -> "Words":
        return Text.SEE_YOURS if self.chart.focus == self.chart.side else Text.SEE_THEIRS

    def shots(self) -> "Words":
        """Say how often the waters in front were shot at."""
        return Text.SHOTS, self._count(STRUCK) + self._count(MISSED)

    def accuracy(self) -> "Words":
        hits = self._count(STRUCK)
        shots = hits + self._count(MISSED)
        return Text.PERCENT, (100 * hits + shots // 2) // max(shots, 1)

    def _count(self, mark: int) -> int:
        return self.chart.marks[self.chart.focus].count(bytes((mark,)))

    def update(self) -> "Steps[None]":
        chart = self.chart
        foe = 1 - chart.side
        yield from chart.catch_up(len(chart.match.history))
        yield from super().update()
        yield from chart.match.audit(foe)
        if chart.match.cheated(foe):
            self.title = Text.FOUL_PLAY
        elif self.title == Text.NO_RESULT:
            self.title = Text.NO_WIN  # which fits beside a grid
        verdict = chart.match.verdicts[foe]
        if verdict >= 0:
            self.status = Text.LIED_AT, square_name(chart.variant, verdict)
        elif verdict != UNVERIFIED or any(chart.marks[foe]):  # or else there is no answer to doubt
            self.status = _VERDICTS[verdict]

    def steer(self) -> None:
        self.chart.focus = 1 - self.chart.focus
