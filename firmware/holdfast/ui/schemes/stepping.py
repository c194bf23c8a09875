"""The control scheme of one, two or three buttons: a highlight steps round, and one chooses.

It stops at each of a screen's places, and then at each of its other actions, whose words take the
place of the first prompt. On a grid it stops at the likely squares and then at each row, and a row
that is chosen has a round of its own. With one button it steps by itself.
"""

from micropython import const

from holdfast.keys import DOWN, HOLD_B, LEFT, UP, A, B
from holdfast.text.keys import Text
from holdfast.ui.actions import AT_A_PLACE, AT_A_ROW, AT_NOTHING, BACK, CHOOSE, PAUSE, POINT, TURN
from holdfast.ui.guard import LONGEST_PASS_MS
from holdfast.ui.schemes.scheme import Scheme

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Words
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell

# A stop is the action that it offers, POINT plus a place, or one of these.
_REST = const(0)  # where a press does no harm, so that one too many never fires
_ROW = const(1024)  # plus a row
_FRESH = const(-1)

_READING_PACE = const(3)  # so many times slower, while there are words to read


class Stepping(Scheme):
    def __init__(self, ui: "Shell", choose: "Words", second: "Words", step_ms: int) -> None:
        """`choose` and `second` name the controls. With a `step_ms` it steps by itself."""
        super().__init__(ui.inputs)
        signs: list[tuple[bytes, Words]] = [
            (b"[choose]|", (Text.LABELLED, choose)),
            (b"[choose]", choose),
            (b"[CHOOSE]", choose),
        ]
        if second:
            signs += (b"[back]|", (Text.LABELLED, second)), (b"[back]", second), (b"[BACK]", second)
            signs.append((b"[pause]", (Text.COLON, Text.HOLD)))
        self.signs = signs
        self._ui = ui
        self._step_ms = step_ms
        self._was_down = False
        self._index = 0
        self.begin()

    def begin(self) -> None:
        self._stops = [_REST]
        self.stop = _FRESH
        self.row = -1  # that has been chosen
        self._lit_ms = 0
        # B is reported as it comes up, so this press was meant for the last screen.
        self._early = self._inputs.is_down(B)

    def prompt(self, screen: "Screen") -> None:
        offers = self._offers(screen)
        self._stops = stops = self._round(screen, offers)
        stop = self.stop
        if stops[0] >= POINT and (
            stop >= POINT or stop not in stops or screen.index != self._index
        ):
            stop = POINT + screen.index
        elif stop not in stops:
            self.row = -1
            stop = POINT + screen.index if screen.advised else stops[0]
            stop = stop if stop in stops else stops[0]
        self.stop = stop
        self._index = screen.index

        screen.aside = stop != stops[0] and stop in offers
        first = offers.get(stop, screen.choose)
        screen.aim = AT_A_PLACE
        if stop >= _ROW or (stop == _REST and self.row >= 0):
            first = Text.THIS_ROW if stop else Text.OTHER_ROW
            screen.aim = AT_A_ROW
        elif stop == _REST or stop in (BACK, PAUSE) or (screen.aside and screen.columns):
            first = first if stop else ""
            screen.aim = AT_NOTHING
        screen.prompts = first, self._second_prompt(screen)

    def next_action(self, screen: "Screen", elapsed_ms: int) -> int:
        key = self.waiting.pop(0) if self.waiting else 0
        down = self.is_held(CHOOSE)
        went_down, self._was_down = down and not self._was_down, down
        if self._early:
            self._early = down
            key = 0 if key >= A else key
        if screen.filled is not None and self.stop == CHOOSE and (down or key >= A):
            self._lit_ms = 0
            return CHOOSE if went_down else 0  # the screen times the hold itself
        if key or down:
            self._lit_ms = 0
        elif self._step_ms and self._is_due(screen, elapsed_ms):
            key = DOWN
        # A round begins with a picture, and a choice that was not taken has drawn none.
        screen.dirty |= self.stop == _FRESH and bool(screen.choose or key)
        if not key or self.stop == _FRESH:
            return 0
        # A screen that takes a choice knows best when to draw it.
        screen.dirty |= key < A or not (self.stop == CHOOSE or POINT <= self.stop < _ROW)
        if key == HOLD_B:
            screen.dirty = True
            return self._leave_row() if self.row >= 0 else BACK if screen.back else PAUSE
        if key >= A:
            return self._choose(screen)
        if self._goes_straight_back():
            return BACK
        return self._step(screen, -1 if key in (UP, LEFT) else 1)

    def is_held(self, action: int) -> bool:
        """Any key that a board has for choosing will do, when it is set to one switch."""
        return action == CHOOSE and (self._inputs.is_down(B) or self._inputs.is_down(A))

    def read(self, screen: "Screen") -> dict[str, object]:
        return {
            "stops": self._stops,
            "stop": max(self.stop, _REST),
            "step_ms": self._step_ms,
            "lit_ms": self._lit_ms,
        }

    def _offers(self, screen: "Screen") -> "dict[int, Words]":
        """Return the words of each action that has to be stepped to."""
        offers = dict(screen.spares)
        if screen.turn:
            offers[TURN] = screen.turn
        if screen.back:
            offers[BACK] = screen.back
            offers[CHOOSE] = screen.choose if screen.grave else ""
        elif self._ui.may_pause and (offers or screen.moves or screen.filled is not None):
            offers[PAUSE] = "" if screen.choose == Text.NEXT else Text.MENU
        elif self._ui.may_pause and not screen.choose:
            offers[PAUSE] = Text.MENU
        return {action: words for action, words in offers.items() if words}

    def _round(self, screen: "Screen", offers: "dict[int, Words]") -> list[int]:
        places = screen.places()
        columns = screen.columns
        spares = [action for action, _ in screen.spares]
        last = [action for action in (TURN, BACK, PAUSE) if action in offers]
        last = [action for action in last if action not in spares]
        if not places:
            if CHOOSE in offers:  # a grave question, which rests on its harmless answer
                return [BACK, CHOOSE]
            return [CHOOSE if screen.choose else _REST] + spares + last
        if not columns:
            stops = list(range(POINT, POINT + len(places)))
            return stops[: screen.index + 1] + spares + stops[screen.index + 1 :] + last
        if self.row >= 0:
            squares = range(self.row * columns, (self.row + 1) * columns)
            return [_REST] + [POINT + square for square in squares if not places[square]]
        stops = [_REST if screen.grave or not screen.choose else CHOOSE]
        if screen.turn_first:
            stops.append(last.pop(0))
        stops += [POINT + square for square in screen.likely() if not places[square]]
        for at in range(0, len(places), columns):
            if not all(places[at : at + columns]):
                stops.append(_ROW + at // columns)
        return stops + spares + last

    def _second_prompt(self, screen: "Screen") -> "Words":
        if self._step_ms or self._goes_straight_back():
            if self.stop == _REST and self._ui.may_pause and self.row < 0:
                return screen.back or Text.MENU
            return "" if self.stop == BACK else screen.back
        if len(self._stops) == 1:
            return ""
        if max(self._stops) < POINT:
            return Text.MORE
        if screen.columns:
            return Text.AIM if screen.grave else Text.MOVE
        return Text.CHANGE if screen.spares and self.stop >= POINT else Text.MOVE

    def _goes_straight_back(self) -> bool:
        """A plain question needs no stepping, if there is a button for each answer."""
        stops = self._stops
        return stops[1:] == [BACK] and stops[0] < POINT and not self._step_ms

    def _is_due(self, screen: "Screen", elapsed_ms: int) -> bool:
        stops = self._stops
        wait_ms = self._step_ms
        if self.stop == stops[0] and (len(stops) == 1 or stops[1] < POINT) and stops[0] < POINT:
            # With nothing to choose, a press begins a round. A message is read before it is left.
            if len(stops) == 1 or not screen.choose or screen.speaking:
                return False
            wait_ms *= _READING_PACE
        elif (screen.speaking and (screen.aside or not screen.columns)) or (
            screen.grave and self.stop == stops[0] == POINT
        ):
            wait_ms *= _READING_PACE
        self._lit_ms += min(elapsed_ms, LONGEST_PASS_MS)
        return self._lit_ms >= wait_ms

    def _step(self, screen: "Screen", way: int) -> int:
        self._lit_ms = 0
        stops = self._stops
        self.stop = stop = stops[(stops.index(self.stop) + way) % len(stops)]
        if stop == _REST and self.row >= 0:
            return self._leave_row()
        if stop >= _ROW:
            return POINT + (stop - _ROW) * screen.columns + screen.index % screen.columns
        return stop if stop >= POINT else 0

    def _choose(self, screen: "Screen") -> int:
        stop = self.stop
        if stop >= _ROW:
            self.row = stop - _ROW
            self.stop = _REST
            return 0
        if stop == _REST:
            if self.row >= 0:
                return self._leave_row()
            return self._step(screen, 1) if self._step_ms and not screen.choose else 0
        if screen.columns and stop >= POINT:
            self.begin()
            screen.dirty |= not screen.grave  # a ship that does not fit changes nothing else
        return CHOOSE if stop >= POINT else stop

    def _leave_row(self) -> int:
        self.stop = _ROW + self.row
        self.row = -1
        return 0
