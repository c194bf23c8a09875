"""A finished Sea Battle, a shot at a time, with both fleets shown."""

from micropython import const

from holdfast.games.sea.chart import Chart
from holdfast.games.sea.history import ECHO, POWER, WATER
from holdfast.rules.battle import SUNK
from holdfast.rules.fleet import Fleet, square_name
from holdfast.text.keys import Text
from holdfast.ui.actions import DOWN, LEFT
from holdfast.ui.names import seat_name
from holdfast.ui.replay import Replay

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Steps, Words

_SHORT_POWERS = (Text.SHORT_STRIKE, Text.SHORT_BROADSIDE, "", Text.SHORT_TORPEDO)


class SeaReplay(Replay):
    content = Replay.content + ("who", "shot")
    spares = (DOWN, Text.FLIP), (LEFT, Text.BEFORE)

    def prepare(self, session: "Session") -> "Steps[None]":
        self._seats = seats = session.seats
        self.chart = chart = Chart(session, seats.side)
        match = chart.match
        foe = 1 - seats.side
        if foe in session.secrets.hidden:
            match.fleets[foe] = Fleet(match.variant, session.secrets.hidden[foe])
        else:
            yield from match.audit(foe)
        self.last = len(match.history) - match.history.answers.count(bytes((WATER,)))

    def turn_to(self, number: int) -> "Steps[None]":
        chart = self.chart
        # One further back than asked, since telling a shot is what sets the chart's last one.
        while self.number > max(number - 1, 0):
            self._take_back()
            self.number -= 1
        while self.number < number:
            chart.tell()
            self.number += 1
            if self.number < number and self.number % 32 == 0:
                yield
        chart.focus = chart.defender if number else chart.side

    def _take_back(self) -> None:
        """Wipe the marks of the last shot told."""
        chart = self.chart
        history = chart.match.history
        while True:
            chart.told = at = chart.told - 1
            if history.answers[at] <= WATER:
                chart.marks[history.defenders[at]][history.squares[at]] = 0
            if history.answers[at] != WATER:
                return

    def flip(self) -> None:
        self.chart.focus = 1 - self.chart.focus

    def gunner(self) -> "Words":
        return seat_name(self._seats, 1 - self.chart.focus)

    def who(self) -> "Words":
        """Say who fired the shot, or else whose fleet is in front."""
        focus = self.chart.focus
        if self.shot():
            return Text.FIRED, self.gunner()
        if self.chart.fleet(focus) is None:
            return Text.NOT_REVEALED
        if self._seats.is_you(focus):
            return Text.YOUR_FLEET
        return Text.WHOSE, seat_name(self._seats, focus)

    def shot(self) -> "list[Words]":
        """Return the square and its answer, if the waters under fire are in front."""
        chart = self.chart
        if not self.number or chart.focus != chart.defender:
            return []
        answer: Words = (Text.MISS, Text.HIT, Text.SUNK)[min(chart.answer, SUNK)]
        if chart.answer >= ECHO:
            answer = Text.SHORT_SONAR, chart.answer - ECHO
        elif chart.answer >= POWER:
            answer = _SHORT_POWERS[chart.answer - POWER >> 1]
        return [square_name(chart.variant, chart.square), answer]
