"""Choosing a game and its terms. Beside the lobby, there is room for one step's code at a time."""

from micropython import const

from holdfast.match.terms import seat_byte
from holdfast.memory import Part
from holdfast.store.choices import AGAINST_COMPUTER, WITH_A_FRIEND, Choices, key_of
from holdfast.store.settings import PLAYER
from holdfast.ui.parts import HANDICAPS, PLAYERS, ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Until
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


class Chooser:
    def __init__(
        self, ui: "Shell", way: int, side: int = 0, friend: str = "", until: "Until" = None
    ) -> None:
        """`way` is as in `store.choices`. With a friend, this unit has that `side`."""
        self._ui = ui
        self._way = way
        self._side = side
        self._friend = friend
        self._until = until
        self._choices = Choices(ui.station.flash, way, ui.station.settings.options[PLAYER])

    def run(self, families: "Families") -> "Flow[Terms | None]":
        ui, choices = self._ui, self._choices
        key, helped = choices.last_game(), False
        while True:
            with Part("holdfast.ui.game_list"):
                from holdfast.ui.game_list import pick_game

                game, switch, helped = yield from pick_game(
                    ui, families, choices, key, helped, self._until
                )
            if not game:
                return None
            key = key_of(game).encode()
            option, seats, places = yield from self._seat(game, switch)
            if not (seats and (yield from self._pick_others(seats))):
                continue
            with Part("holdfast.match.offer", *ROWS):
                from holdfast.match.offer import offer

                terms: Terms | None = offer(game, option, seats)
            if terms and helped:
                terms = yield from self._help(families, terms)
            if terms:
                choices.remember(key_of(game), option, places)
                return terms

    def _seat(self, game: "Game", switch: int) -> "Flow[tuple[int, bytes, list[int]]]":
        """Return the option; the seats, or none for going back; and each one's place in a menu."""
        if game.most_seats > 2:
            with Part("holdfast.ui.seating", "holdfast.ui.dials"):
                from holdfast.ui.seating import Seating

                option, places = self._choices.recall(game, [0, min(self._way, 1)])
                seating = Seating(game, self._side, self._friend, option, places)
                return (yield from seating.run(self._ui, self._until))
        if self._way != AGAINST_COMPUTER:
            return switch, b"\0\1", [0, self._way]
        with Part("holdfast.ui.levels", "holdfast.store.records"):
            from holdfast.ui.levels import pick_level

            level = yield from pick_level(self._ui, self._choices.recall(game, [0, 0])[1][1])
        return switch, bytes((0, seat_byte(1, level))) if level else b"", [0, level]

    def _pick_others(self, seats: bytes) -> "Flow[bool]":
        here = (self._side,) if self._way == WITH_A_FRIEND else (0, 1)
        people = len([seat for seat in seats if seat in here])
        del self._ui.station.roster[1:]
        if people == 1 or not self._ui.station.roster:
            return True
        with Part(*PLAYERS):
            from holdfast.ui.players import pick_others

            return (yield from pick_others(self._ui, people))

    def _help(self, families: "Families", terms: "Terms") -> "Flow[Terms | None]":
        with Part() as part:
            helps = families(terms.game.family, part).setup(part).handicaps(terms)
        with Part(*HANDICAPS):
            from holdfast.ui.handicaps import choose, names_for

            names = names_for(terms, self._side, self._friend, self._ui.station.roster)
            return (yield from choose(self._ui, helps, terms, names, self._until))
