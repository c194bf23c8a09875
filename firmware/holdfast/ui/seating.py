"""Setting up a game that can have more than two fleets."""

from micropython import const

from holdfast.match.terms import EASY, HARD, NORMAL, seat_byte
from holdfast.text.keys import Text
from holdfast.ui.dials import set_dials
from holdfast.ui.game_names import game_name, level_name
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell


class Place:
    """Somebody who can fill a seat."""

    def __init__(self, side: int, name: "Words", level: int = 0) -> None:
        self.seat = seat_byte(side, level)
        self.name = name
        self.is_person = not level


class Seating:
    """A menu of the option, the number of fleets, and the place of whoever plays each of them."""

    def __init__(
        self, game: "Game", side: int, friend: str, option: int, chosen: list[int]
    ) -> None:
        places = (
            [Place(side, Text.HERE), Place(1 - side, friend)] if friend else [Place(0, Text.PLAYER)]
        )
        places += [
            Place(side if friend else 1, level_name(level), level) for level in (EASY, NORMAL, HARD)
        ]
        self.game = game
        self.option = option
        self.chosen = [place % len(places) for place in chosen]
        self.menu = Menu(game_name(game), (), Text.PLAY)
        self._places = places
        self.adjust(0, 0)

    def run(self, ui: "Shell", until: "Until") -> "Flow[tuple[int, bytes, list[int]]]":
        """Return the option; the seats, or none for going back; and each one's place."""
        taken = (yield from self.menu.run(ui, until)) is not None
        return (
            self.option,
            bytes([self._places[at].seat for at in self.chosen if taken]),
            self.chosen,
        )

    def adjust(self, row: int, step: int) -> None:
        chosen = self.chosen
        places = self._places
        if row == 0:
            self.option += step
        elif row > 1:
            chosen[row - 2] = (chosen[row - 2] + step) % len(places)
        elif step > 0 and len(chosen) < self.game.most_seats:
            chosen.append(chosen[-2] if places[1].is_person else chosen[-1])
        elif step < 0 and len(chosen) > 2:
            chosen.pop()
        self._seat_people(row - 2)
        options = self.game.options(len(chosen))
        self.option = min(max(self.option, options[0]), options[-1])
        rows: list[tuple[Words, Words]] = [(Text.FIRST_TO, self.option), (Text.FLEETS, len(chosen))]
        for seat, place in enumerate(chosen):
            rows.append(((Text.FLEET_NUMBER, seat + 1), places[place].name))
        set_dials(self.menu, rows, self.adjust)

    def _seat_people(self, changed: int) -> None:
        """Each unit needs a person, who takes another fleet than the one changed if that can be."""
        chosen = self.chosen
        people = [place for place in range(2) if self._places[place].is_person]
        for person in people:
            if person not in chosen:
                spare = [
                    at
                    for at, place in enumerate(chosen)
                    if at != changed and (place not in people or chosen.count(place) > 1)
                ]
                chosen[spare[-1] if spare else changed] = person
