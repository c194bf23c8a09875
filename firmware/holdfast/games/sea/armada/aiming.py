"""Aiming a power."""

from micropython import const

from holdfast.games.sea.armada.match import power_entry
from holdfast.games.sea.armada.powers import POWER_NAMES, reach
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, ON_A_GRID, is_move
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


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
