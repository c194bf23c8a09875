"""How a scripted person plays Battleship Express."""

import random

from host_sim.players.buttons import Wish, steps
from host_sim.reading import Reading, key_of

_LEVELS = ("EASY", "NORMAL", "HARD")


class Admiral:
    """Sets up the match that it was told to, or else any, and mostly takes the best odds.

    `seating` has a letter for each fleet: `h` for one played here, `t` for one played there or by
    whoever it is `against`, and `c` for the Hard computer.
    """

    def __init__(
        self, chance: random.Random, seating: str | None, score: int | None, against: str | None
    ) -> None:
        self._against = against
        self._random = chance
        if seating is None:
            fleets = ["h", "t", *chance.choices("ht", k=chance.randrange(3))]
            seating = "".join(chance.sample(fleets, len(fleets)))
        self.seating = seating
        self.score = score or chance.randint(1, 5 if len(seating) == 2 else 10)

    def set_up(self, menu: Reading) -> Wish:
        score, fleets, *places = menu.notes
        changes = [(1, len(self.seating) - fleets), (0, self.score - score)]
        for seat, (place, wanted) in enumerate(zip(places, self.seating, strict=False)):
            changes.append((2 + seat, self._turns(key_of(place), wanted)))
        for row, change in changes:
            if change:
                return (row,) if row != menu.index else steps(change, "left", "right")[:1]
        return ("a",)

    def _turns(self, place: str, wanted: str) -> int:
        """Return how far the place that is wanted lies from the one shown. A friend has no key."""
        places = ["PLAYER", *_LEVELS] if self._against else ["HERE", "", *_LEVELS]
        key = {"h": places[0], "t": (self._against or "").upper(), "c": "HARD"}[wanted]
        return places.index(key) - places.index(place)

    def order(self) -> Wish:
        return (self._random.choice(("a", "a", "b", "right", "left", "up")),)

    def pick(self, table: Reading) -> Wish:
        if key_of(table.choose) in ("", "NEXT"):
            return ("a",) if table.choose else ()
        wanted = self._random.randrange(len(table.items))
        if table.percents and self._random.random() < 0.8:
            wanted = table.percents.index(max(table.percents))
        return (wanted, "a")
