"""How a scripted person plays Battleship Express."""

import random
from typing import TYPE_CHECKING

from host_sim.players.buttons import Buttons, steps

if TYPE_CHECKING:
    from host_sim import Unit

_LEVELS = ("Easy", "Normal", "Hard")
_TABLE = "(lambda s: (s.a, s.index, len(s.choices), s.percents))(app.ui.screen)"
_SETUP = "(lambda s: (s.index, [note[2:-2] for note in s.notes]))(app.ui.screen)"


class Admiral:
    """Sets up the match that it was told to, or else any, and mostly takes the best odds.

    `seating` has a letter for each fleet: `h` for one played here, `t` for one played there or by
    whoever it is `against`, and `c` for the Hard computer.
    """

    def __init__(
        self,
        unit: "Unit",
        chance: random.Random,
        seating: str | None,
        score: int | None,
        against: str | None,
    ) -> None:
        self._against = against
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
            changes.append((2 + seat, self._turns(place, wanted)))
        for row, change in changes:
            if change:
                return (steps(row - index, "up", "down") + steps(change, "left", "right"))[:1]
        return ("a",)

    def _turns(self, place: str, wanted: str) -> int:
        """Return how far the place that is wanted lies from the one shown."""
        places = ["Player", *_LEVELS] if self._against else ["Here", "there", *_LEVELS]
        name = {"h": places[0], "t": self._against or "there", "c": "Hard"}[wanted]
        return places.index(name) - places.index(place if place in places else "there")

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
