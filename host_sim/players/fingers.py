"""Carries a wish out with a board's own controls, a few presses at a time."""

from typing import TYPE_CHECKING, NamedTuple

from host_sim.players.buttons import Wish, route, steps
from host_sim.reading import Reading
from host_sim.speech import FIRST_ROW_STOP

if TYPE_CHECKING:
    from host_sim import Unit

Press = str | tuple[int, int]  # a control's name, or a pixel to touch

# As in the firmware's `ui/actions.py` and its schemes.
_ARROWS = {"up": 1, "down": 2, "left": 3, "right": 4}
_CHOOSE, _BACK, _TURN, _PAUSE = 5, 6, 7, 8
_NEXT_PAGE, _POINT = 126, 256
_IN_A_LIST = 1

_PAUSE_HOLD_MS = 650
_CURTAIN_HOLD_MS = 950
_TOO_LATE_MS = 100  # before a highlight steps on
_KEYS = {"a": "enter", "b": "del", "pause": "esc", "wake": "enter"}


class Move(NamedTuple):
    presses: tuple[Press, ...] = ()
    rest: Wish = ()  # of the wish, for once those have been made
    hold_ms: int | None = None

    def make(self, unit: "Unit") -> None:
        for press in self.presses:
            if isinstance(press, str):
                unit.tap(press, hold_ms=self.hold_ms)
            else:
                unit.tap_at(*press, hold_ms=self.hold_ms)


def next_move(unit: "Unit", seen: Reading, wish: Wish) -> Move:
    """With no presses and some of the wish left, wait and ask again."""
    if not wish:
        return Move()
    if seen.screen == "Calibration":
        width, height = unit.profile.display.width, unit.profile.display.height
        return Move(((width * seen.cross[0] // 8, height * seen.cross[1] // 8),))
    lifts = wish[-1] == "lift"
    wish = (*wish[:-1], "a") if lifts else wish
    if seen.stops is not None:
        move = _by_stepping(unit, seen, wish)
    elif seen.buttons is not None:
        move = _by_touch(seen, wish)
    else:
        move = _by_arrows(seen, wish, unit.profile.controls == "keyboard")
    if lifts and move.rest:
        return move._replace(rest=("lift",))
    return move._replace(hold_ms=_CURTAIN_HOLD_MS) if lifts else move


def places_offered(seen: Reading) -> list[int]:
    """Return the places in a stepping highlight's round, in its order."""
    return [stop - _POINT for stop in seen.stops or () if _POINT <= stop < FIRST_ROW_STOP]


def _by_arrows(seen: Reading, wish: Wish, keyboard: bool) -> Move:
    presses = [press for step in wish for press in _arrows_for(seen, step, keyboard)]
    if keyboard and seen.screen == "Shooting" and isinstance(wish[0], int):
        return Move(tuple(presses))
    if presses[:1] in (["a"], ["b"]) and not seen.ready:
        return Move()
    if not keyboard:
        named = tuple({"pause": "b", "wake": "up"}.get(press, press) for press in presses)
        return Move(named, hold_ms=_PAUSE_HOLD_MS if wish == ("pause",) else None)
    keys = _KEYS | {"b": "esc"} if seen.screen == "Naming" else _KEYS
    return Move(tuple(keys.get(press, press) for press in presses))


def _arrows_for(seen: Reading, step: str | int, keyboard: bool) -> tuple[str, ...]:
    if isinstance(step, str):
        return (step,)
    if seen.screen == "Shooting":
        rows, columns = len(seen.grid), len(seen.grid[0])
        if keyboard and (
            step // columns % 2 or step == seen.cursor
        ):  # half of the squares are typed
            return tuple(f"{chr(ord('a') + step // columns)}{step % columns + 1}")
        return route(seen.cursor, step, rows, columns)
    if seen.screen == "Aiming":
        return route(seen.index, step, seen.columns, seen.columns)
    if seen.moves == _IN_A_LIST:
        return steps(step - seen.index, "up", "down")[:1]
    return steps(step - seen.index, "left", "right")


def _by_stepping(unit: "Unit", seen: Reading, wish: Wish) -> Move:
    step, rest = wish[0], wish[1:]
    stops, stop = seen.stops, seen.stop
    switch = {"six": "a", "keyboard": "enter"}.get(unit.profile.controls, "choose")
    choose: Press = (0, 0) if unit.profile.controls == "touch" else switch
    if step == "wake":
        return Move((choose,), rest)
    if step == "pause" and switch == "choose" and _PAUSE not in stops:
        return Move((switch,), rest, _PAUSE_HOLD_MS)
    listed = sum(each >= _POINT for each in stops) if not seen.columns else 0
    if listed and _ARROWS.get(str(step), _CHOOSE) not in (*stops, _CHOOSE):
        return Move((), ((seen.index + (1 if step in ("down", "right") else -1)) % listed, *rest))
    if listed and step == "a" and stop < _POINT:
        return Move((), (seen.index, *wish))
    wanted = _stop_for(seen, step)
    if wanted is None:
        # The self-test takes any press, though it offers nothing.
        return Move((choose,) if step == "a" and stops == [0] else (), rest)
    if wanted != stop:
        if seen.step_ms:
            begins_round = stop == 0 and max(stops) < _POINT and seen.ready
            return Move((choose,) if begins_round else (), wish)
        ahead = (stops.index(wanted) - stops.index(stop)) % len(stops)
        if "previous" in unit.controls and 0 < stops.index(stop) - stops.index(wanted) < ahead:
            return Move(("previous",), wish)
        return Move(("next",), wish if seen.ready or seen.moves else ())
    if isinstance(step, int) and stop == _POINT + step:
        return _by_stepping(unit, seen, rest) if rest else Move()
    if not seen.ready or 0 < seen.step_ms - _TOO_LATE_MS < seen.lit_ms < seen.step_ms:
        return Move((), (stop - _POINT, *wish) if _POINT <= stop < FIRST_ROW_STOP else wish)
    return Move((choose,), wish if isinstance(step, int) else rest)


def _stop_for(seen: Reading, step: str | int) -> int | None:
    """Return the stop to make for. A square in another row takes leaving this one first."""
    stops: list[int] = seen.stops
    if isinstance(step, int):
        options = [_POINT + step]
        if seen.columns:
            options.append(FIRST_ROW_STOP + step // seen.columns)
            squares = [each - _POINT for each in stops if each >= _POINT]
            if (
                max(stops) < FIRST_ROW_STOP
                and squares
                and squares[0] // seen.columns != step // seen.columns
            ):
                options.append(0)
    elif step == "a":
        options = [seen.stop] if _POINT <= seen.stop < FIRST_ROW_STOP else [_CHOOSE]
    else:
        options = [_action_of(seen, step)]
    return next((option for option in options if option in stops), None)


def _action_of(seen: Reading, step: str) -> int:
    if step == "b":
        return _TURN if seen.turn else _BACK
    return _ARROWS.get(step) or (_PAUSE if step == "pause" else _CHOOSE)


def _by_touch(seen: Reading, wish: Wish) -> Move:
    step, rest = wish[0], wish[1:]
    if step == "wake":
        return Move(((0, 0),), rest)
    if not (seen.takes_touch and seen.ready):
        return Move((), wish)
    buttons = {action: (x, y) for action, x, y in seen.buttons}
    if step == "a" and _CHOOSE not in buttons and seen.moves == _IN_A_LIST and seen.cells:
        step = seen.index
    if isinstance(step, str):
        # The self-test takes any touch, though it offers nothing.
        anywhere = (0, 0) if step == "a" and not seen.choose and not seen.moves else None
        spot = buttons.get(_action_of(seen, step), anywhere)
        return Move((spot,) if spot else (), rest)
    if step + 1 not in seen.cells:
        return Move((buttons[_NEXT_PAGE],), wish) if _NEXT_PAGE in buttons else Move((), rest)
    left, top, width, height, columns = seen.targets
    row, column = divmod(seen.cells.index(step + 1), columns)
    if seen.moves == _IN_A_LIST and _CHOOSE not in buttons and rest[:1] == ("a",):
        rest = rest[1:]  # the tap chooses too
    return Move(((left + column * width + width // 2, top + row * height + height // 2),), rest)
