"""The Express table: every line, the scores, and a choice of ship."""

from micropython import const

from holdfast.keys import DOWN, UP, A, B
from holdfast.rules.express import Position
from holdfast.ui.screens import REDRAW, Screen, key_step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.rules.games import DiceGame
    from holdfast.ui.screens import Flow, Until
    from holdfast.ui.shell import Shell

SLIDE_MS = const(330)


class Table(Screen):
    def __init__(self, session: "Session", position: Position, title: str, lit: bool) -> None:
        terms = session.match.terms
        self.game: DiceGame = terms.game  # type: ignore[assignment]
        self.goal = terms.option
        self.own = [terms.side_of(seat) == session.side for seat in range(len(terms.seats))]
        self.position = Position(position.packed)
        self.title = title
        self.lit = lit  # it is a player on this unit who moves
        self.a = self.b = ""
        self.choices: list[tuple[int, int]] = []  # each a seat and a ship
        self.index = 0
        self.percents: list[int] = []  # the chance to sink each choice
        self.slid_from = 0  # the place in its line that the lead ship is leaving

    def lead_with(self, ship: int) -> None:
        self.slid_from = self.position.line(self.position.turn()).index(ship)
        self.position.lead_with(ship)

    def pick(
        self, ui: "Shell", until: "Until", guarded: bool = False
    ) -> "Flow[tuple[int, int] | None]":
        """Return the choice, or None for B or once `until()` holds."""
        ui.show(self, guarded)
        while not (until and until()):
            key = yield
            if key == A and self.a:
                return self.choices[self.index]
            if key == B and self.b:
                break
            if 0 < key < A:
                self._steer(key)
                self.dirty = REDRAW
        return None

    def _steer(self, key: int) -> None:
        """Go to the next choice, or with up and down to the next line that has any."""
        choices = self.choices
        step = key_step(key)
        seat = choices[self.index][0]
        self.index = (self.index + step) % len(choices)
        if (key == UP or key == DOWN) and choices[0][0] != choices[-1][0]:
            while (
                choices[self.index][0] == seat
                or choices[self.index - 1][0] == choices[self.index][0]
            ):
                self.index = (self.index + step) % len(choices)
