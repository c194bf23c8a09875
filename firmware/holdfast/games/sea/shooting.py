"""Aiming, firing, and being told of each shot."""

from micropython import const

from holdfast.games.sea.chart import AIMED
from holdfast.games.sea.due import COMPUTERS_MOVE, HINT, POWERS, SINKING
from holdfast.games.sea.history import ECHO, WATER
from holdfast.games.sea.match import shot_entry
from holdfast.memory import Part
from holdfast.rules.battle import MISS, SUNK
from holdfast.rules.fleet import square_name
from holdfast.store.settings import HIDE_FLEET, QUICK
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, FIRST_EXTRA, ON_A_GRID, TURN, is_move
from holdfast.ui.dialogs import linger
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.chart import Chart
    from holdfast.play.session import Session
    from holdfast.rules.battle import Battle
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

FLIGHT_MS = const(380)
_SUSPENSE_MS = const(580)  # from the same start
_SHOT_MS = const(820)
_SALVO_SHOT_MS = const(550)  # or at the quick pace
_THINK_MS = const(450)  # so that the player can follow the computer
_REFUSAL_MS = const(900)
_ANSWER_MS = const(120)
_GLIMPSE_MS = const(150)  # a move so soon was made before the news came, and does not skip it
_NEWS = (Text.YOU_MISSED, Text.YOU_HIT, Text.THEY_MISSED, Text.THEY_HIT)
_TUNES = (b"GEC", b"gcgc", b"CEG", b"CBCB")  # in the same order


class Shooting(Screen):
    content = (
        "title",
        "news",
        "cursor",
        "grid",
        "due",
        "own_turn",
        "fired",
        "telling",
        "flying",
        "unaimed",
        "aiming",
    )
    moves = ON_A_GRID
    secret = grave = True

    def __init__(self, session: "Session", battle: "Battle", chart: "Chart") -> None:
        self.chart = chart
        self.own_turn = False
        self.fired = False  # and waiting for the answer
        self.telling = False  # the last shot is being animated
        self.flying = False  # and has yet to land
        self.refused = self.aiming = False
        self.due = 0  # squares yet to be marked for a salvo
        self.columns = chart.variant.columns
        self._likely: list[int] | None = None
        self._redraw_at_ms = 0
        self._session = session
        self._battle = battle

    def declare(self) -> None:
        chart = self.chart
        self.index = chart.cursor
        self.turn = "" if self.telling else Text.UNDO if chart.aimed else Text.FLIP
        if self.telling:
            self.choose = Text.NEXT
        elif chart.focus == chart.side:
            self.choose = Text.AIM
        elif self.marking():
            self.choose = Text.MARK if self.due else Text.FIRE_THEM
        else:
            self.choose = Text.FIRE if self.own_turn and not self.fired else ""
        self.advised = chart.hinted
        self.aiming = self.due > 0 and self.choose in (Text.FIRE, Text.MARK)
        self.turn_first = self.aiming and chart.variant.powers
        if self.turn_first:
            self.turn = Text.POWERS
        self.unaimed = self.aiming and not (chart.steered or chart.hinted)

    def places(self) -> bytes | bytearray:
        return self.chart.marks[self.chart.focus] if self.aiming else b""

    def likely(self) -> list[int]:
        if self._likely is None:
            with Part("holdfast.games.sea.hunting"):
                from holdfast.games.sea.hunting import likely_squares

                self._likely = likely_squares(self.chart)
        return self._likely

    def marking(self) -> bool:
        return self.chart.variant.salvo and self.own_turn and not (self.fired or self.telling)

    def title(self) -> "Words":
        if self.flying:
            return Text.FIRE_CRY if self.own_turn else Text.INCOMING
        if self.telling:
            return Text.MISS_CRY if self.chart.answer == MISS else Text.HIT_CRY
        if self.own_turn and self._battle.head_start:
            return Text.FREE_LEFT, self._battle.head_start
        return Text.FIRE_CRY if self.fired else Text.YOUR_SHOT if self.own_turn else Text.THEIR_SHOT

    def news(self) -> "Words":
        chart = self.chart
        if self.refused:
            return Text.SHOT_ALREADY
        if chart.hinted:
            return Text.TRY_AT, square_name(chart.variant, chart.cursor)
        if self.marking():
            return (Text.MARK_MORE, self.due) if self.due else Text.ALL_MARKED
        if self.flying or not chart.told:
            return "" if self.flying else Text.FOR_THE_MENU
        if chart.answer > WATER:
            return (Text.ECHOES, chart.answer - ECHO) if chart.answer >= ECHO else ""
        return _NEWS[2 * (chart.defender == chart.side) + (chart.answer != MISS)]

    def cursor(self) -> int:
        return self.chart.cursor

    def grid(self) -> list[bytes]:
        """Return the marks on the waters in front, a row at a time."""
        marks = bytes(self.chart.marks[self.chart.focus])
        columns = self.chart.variant.columns
        return [marks[at : at + columns] for at in range(0, len(marks), columns)]

    def run(self, ui: "Shell") -> "Flow[int]":
        """Return what is due, or 0 when the match is over or changes hands."""
        chart = self.chart
        session = self._session
        action = 0
        self._options = ui.station.settings.options
        ui.show(self, True)
        session.note.jot(chart.note(self._battle))
        self._start_turn()
        while True:
            if chart.power_is_next() or (action == TURN and self.turn == Text.POWERS):
                return POWERS
            if chart.behind():
                action = yield from self._tell(ui)
                session.note.jot(chart.note(self._battle))
                if chart.answer >= SUNK:
                    return SINKING
                self.telling = False
                self._start_turn()
                ui.show(self, self.own_turn and not chart.behind())
                # A move that cut the news short was also meant for the cursor.
                action = action if is_move(action) and not chart.behind() else 0
            elif chart.match.over() or (session.seats.passing and not self.own_turn):
                return 0
            elif session.seats.thinks(self._battle.turn) and (action or self.age_ms > _THINK_MS):
                return COMPUTERS_MOVE
            elif action == FIRST_EXTRA:
                if chart.aimed and not self.due:
                    self._unmark(chart.aimed[-1])
                return HINT
            else:
                if action:
                    self._steer(action)
                    session.note.jot(chart.note(self._battle), not self.fired)
                elif 0 < self._redraw_at_ms < self.age_ms:
                    self._redraw_at_ms = 0
                    self.refused = False
                    self.dirty = True
                action = yield

    def _start_turn(self) -> None:
        side = self.chart.side
        self._likely = None
        self.own_turn = self._battle.turn == side
        self.fired = self.own_turn and bool(self._battle.called)
        self.due = self._battle.shots_due() - len(self.chart.aimed)
        self.chart.focus = side if self.chart.flipped else 1 - self._battle.turn
        self.chart.veiled = self._options[HIDE_FLEET] > self.chart.flipped
        self.chart.flipped = False
        self.extras = (Text.HINT,) if self.own_turn and self._session.seats.thinks(1 - side) else ()

    def _steer(self, action: int) -> None:
        chart = self.chart
        marked = chart.cursor in chart.aimed
        if chart.aimed and (action == TURN or (action == CHOOSE and self.due and marked)):
            self._unmark(chart.cursor if marked else chart.aimed[-1])
        elif action == TURN or chart.focus == chart.side:
            # With one's own fleet in front, any action brings the target back.
            chart.focus = 1 - chart.focus
            chart.veiled = self._options[HIDE_FLEET] > (chart.focus == chart.side)
            self.dirty = True
        elif self.fired:
            return
        elif action != CHOOSE:
            self._aim(action)
        elif self.own_turn:
            self._mark_or_fire()

    def _aim(self, action: int) -> None:
        self.chart.steer(action)
        self.dirty = True

    def _mark_or_fire(self) -> None:
        """A single shot goes as it is marked. A salvo waits for one more press."""
        chart = self.chart
        marks = chart.marks[1 - chart.side]
        self.age_ms = 0
        chart.hinted = False
        if self.due:
            self.refused = marks[chart.cursor] != 0
            if self.refused:
                self._redraw_at_ms = _REFUSAL_MS
                self.dirty = True
                return
            marks[chart.cursor] = AIMED
            chart.steered = True
            chart.aimed.append(chart.cursor)
            self.due -= 1
            if chart.variant.salvo:
                self.dirty = True
                return
        self._redraw_at_ms = _ANSWER_MS  # to draw the shot sooner would hold up its answer
        self.fired = self._session.move(shot_entry(*chart.aimed))
        chart.aimed.clear()
        chart.steered = False
        self.declare()

    def _unmark(self, square: int) -> None:
        self.chart.marks[1 - self.chart.side][square] = 0
        self.chart.aimed.remove(square)
        self.due += 1
        self.dirty = True

    def _tell(self, ui: "Shell") -> "Flow[int]":
        chart = self.chart
        history = chart.match.history
        chart.square = history.squares[chart.told]
        chart.focus = history.defenders[chart.told]
        chart.veiled = self._options[HIDE_FLEET] > 0
        self.telling = True
        self.own_turn = chart.focus != chart.side
        self.fired = self.refused = False
        self._redraw_at_ms = 0
        quick = self._options[QUICK]
        # Of the squares that are shot together, only the first is seen to fly.
        together = chart.focus == chart.defender and (chart.variant.salvo or chart.variant.powers)
        if not (quick or together):
            self.flying = True
            ui.sound(b"bagfed")
            yield from self._watch(_SUSPENSE_MS)
            self.flying = False
        chart.tell()
        ui.sound(_TUNES[2 * (not self.own_turn) + (chart.answer != MISS)])
        return (yield from self._watch(_SALVO_SHOT_MS if quick or chart.behind() else _SHOT_MS))

    def _watch(self, for_ms: int) -> "Flow[int]":
        action = yield from linger(self, for_ms)
        while is_move(action) and (self.flying or self.age_ms < _GLIMPSE_MS):
            self._aim(action)
            if self.age_ms >= _GLIMPSE_MS:
                break
            action = yield from linger(self, for_ms, self.age_ms)
        return action
