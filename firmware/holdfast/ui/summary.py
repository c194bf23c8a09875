"""What the last screens of all games share."""

from micropython import const

from holdfast.play.session import HINTED
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, is_move
from holdfast.ui.aftermath import count_result
from holdfast.ui.dialogs import work
from holdfast.ui.names import outcome_name
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Steps, Words
    from holdfast.ui.shell import Shell

# Until a match is counted, a start offers its result again.
_SEEN_MS = const(3000)


class Result(Screen):
    """The base of each family's summary, where choosing asks for a rematch."""

    content: tuple[str, ...] = ("title", "status", "rematch_offered")
    choose = Text.AGAIN
    back = Text.EXIT
    title: "Words" = ""
    status: "Words" = ""  # a remark on the result
    rematch_offered = False

    def __init__(self, session: "Session") -> None:
        self.session = session

    def update(self) -> "Steps[None]":
        """Catch up with the match, in steps. The other side's last entry may come late."""
        self.title = outcome_name(self.session)
        yield

    def heading(self) -> "Words":
        return Text.ASK_REMATCH if self.rematch_offered else self.title

    def steer(self) -> None:
        """Take a move."""

    def run(self, ui: "Shell") -> "Flow[bool]":
        counts = self.session.match.counts
        link = ui.station.switchboard.link
        entries = 0
        counted = False
        while True:
            if entries != counts[0] + counts[1]:
                entries = counts[0] + counts[1]
                yield from work(ui, self.update())
                if HINTED in self.session.secrets.hidden:
                    self.status = Text.WITH_HINTS
                ui.show(self, ui.screen is not self)
            if not counted and self.age_ms > _SEEN_MS and all(self.session.match.ends):
                counted = True
                yield from count_result(ui, self.session)
            if link and self.rematch_offered != (link.rematch_ms > 0):
                self.rematch_offered = not self.rematch_offered
                self.dirty = True
            action = yield
            if action == CHOOSE or action == BACK:
                return action == CHOOSE
            if is_move(action):
                self.steer()
                self.dirty = True
