"""How a scripted person plays Battleship Express."""

import random
from typing import TYPE_CHECKING

from host_sim.players.buttons import Buttons, steps

if TYPE_CHECKING:
    from host_sim import Unit

_TABLE = "(lambda s: (s.a, s.index, len(s.choices), s.percents))(app.ui.screen)"
_SETUP = "(lambda s: (s.index, [note[2:-2] for note in s.notes]))(app.ui.screen)"


class Admiral:
    """Sets up the match that it was told to, or else any, and mostly takes the best odds.

    `seating` has a letter for each fleet: `h` for one played here, `t` for one played there.
    """

    def __init__(
        self, unit: "Unit", chance: random.Random, seating: str | None, score: int | None
    ) -> None:
        self._unit = unit
        self._random = chance
        if seating is None:
            fleets = ["h", "t", *chance.choices("ht", k=chance.randrange(3))]
            seating = "".join(chance.sample(fleets, len(fleets)))
        self._seating = seating
        self._score = score or chance.randint(1, 5 if len(seating) == 2 else 10)

    def set_up(self) -> Buttons:
        index, (score, fleets, *places) = self._unit.peek(_SETUP)
        changes = [(1, len(self._seating) - int(fleets)), (0, self._score - int(score))]
        for seat, (place, wanted) in enumerate(zip(places, self._seating, strict=False)):
            changes.append((2 + seat, (place == "Here") != (wanted == "h")))
        for row, change in changes:
            if change:
                return (steps(row - index, "up", "down") + steps(change, "left", "right"))[:1]
        return ("a",)

    def order(self) -> Buttons:
        return (self._random.choice(("a", "a", "b", "right", "left", "up")),)

    def pick(self) -> Buttons:
        a_label, index, count, percents = self._unit.peek(_TABLE)
        if a_label in ("", "Next"):
            return ("a",) if a_label else ()
        wanted = self._random.randrange(count)
        if percents and self._random.random() < 0.8:
            wanted = percents.index(max(percents))
        return (*steps(wanted - index, "left", "right"), "a")
