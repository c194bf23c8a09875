"""How a scripted person plays Sea Battle."""

import random

from host_sim.players.buttons import Wish, route, towards
from host_sim.players.fingers import places_offered
from host_sim.reading import Reading, key_of

_ARROWS = ("up", "down", "left", "right")
_STRUCK = 2
_MOST_SQUARES = 100  # of any grid, since the only room left may be in the last row
_CHANCE_TO_HURRY = 0.85


class Gunner:
    """Places by shuffling or by hand, then shoots on a checkerboard, and around each hit.

    With arrows it likes squares near the cursor. Without, it takes no notice of the cursor.
    If `hurried`, it mostly takes the square that a stepping highlight reaches first.
    """

    def __init__(self, chance: random.Random, controls: str) -> None:
        self.hurried = False
        self._arrows = controls in ("six", "keyboard")
        self._fires_unaimed = controls == "six"
        self._random = chance
        self._by_hand = chance.random() < 0.5
        self._aim: int | None = None
        self._power: int | None = None  # the row of the menu that it makes for

    def place(self, screen: Reading) -> Wish:
        if self._by_hand and not screen.by_hand:
            return ("b",)
        if key_of(screen.choose) == "READY":
            return ("a",) if screen.by_hand or self._random.random() < 0.7 else ("right",)
        if not self._arrows or screen.stops:
            square = self._random.randrange(_MOST_SQUARES)
            return self._random.choice((("a",), ("b", "a"), (square, "a"), (square, "a")))
        return (*self._random.choices((*_ARROWS, "down", "right", "b"), k=3), "a")

    def shoot(self, screen: Reading) -> Wish:
        may_fire = screen.own_turn and not screen.fired
        if screen.telling or (may_fire and key_of(screen.choose) == "AIM"):
            return ("a",)
        if not may_fire:
            return ()
        if not screen.due:
            return ("a",) if self._random.random() < 0.9 else ("b",)  # fire a salvo, or think again
        marks = b"".join(screen.grid)
        rows, columns = len(screen.grid), len(screen.grid[0])
        if self._aim is None or self._aim >= len(marks) or marks[self._aim]:
            if self.hurried and screen.stops and self._random.random() < _CHANCE_TO_HURRY:
                soonest = (*places_offered(screen), *range(len(marks)))
                self._aim = next(square for square in soonest if not marks[square])
            else:
                self._aim = self._pick(screen.cursor, rows, columns, marks)
            if key_of(screen.turn) == "POWERS" and self._random.random() < 0.2:
                self._power = None
                return ("b",)
        if screen.stops:
            return (self._aim, "a")
        if screen.cursor != self._aim or (screen.unaimed and not self._fires_unaimed):
            return (self._aim,)
        self._aim = None
        return ("a",)

    def pick_power(self, menu: Reading) -> Wish:
        if self._power is None or self._power >= len(menu.items):
            self._power = self._random.randrange(max(len(menu.items) - 1, 1))
        return towards(menu.index, self._power)

    def aim_power(self, screen: Reading) -> Wish:
        if not screen.choose:
            return ()
        if key_of(screen.text) == "SHOT_ALREADY":
            return ("b",)
        square = self._random.randrange(screen.columns**2)
        return (square, "a") if screen.unaimed or screen.stops else ("a",)

    def _pick(self, cursor: int, rows: int, columns: int, marks: bytes) -> int:
        hits = [square for square, mark in enumerate(marks) if mark == _STRUCK]

        def cost(square: int) -> float:
            row, column = divmod(square, columns)
            by_hit = any(abs(row - h // columns) + abs(column - h % columns) == 1 for h in hits)
            presses = len(route(cursor, square, rows, columns)) * self._arrows
            return presses - 30 * by_hit + 6 * ((row + column) % 2) + 2 * self._random.random()

        return min((square for square in range(rows * columns) if not marks[square]), key=cost)
