"""Choosing a game and its terms."""

from micropython import const

from holdfast.match.terms import Terms
from holdfast.rules.games import GAMES
from holdfast.ui.screens import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.games import Game
    from holdfast.ui.screens import Flow, Until
    from holdfast.ui.shell import Shell


class Setup:
    """A menu of the option, the number of fleets, and where each of them sits."""

    def __init__(self, game: "Game", side: int, peer_name: str) -> None:
        self.game = game
        self.option = game.usual_option
        self.seats = [side, 1 - side]
        self.menu = Menu(game.name, (), "Invite")
        self.menu.adjust = self.adjust
        self._places = ("Here", peer_name) if side == 0 else (peer_name, "Here")
        self.adjust(0, 0)

    def adjust(self, row: int, step: int) -> None:
        seats = self.seats
        if row == 0:
            self.option += step
        elif row > 1:
            seats[row - 2] ^= 1
        elif step > 0 and len(seats) < self.game.most_seats:
            seats.append(1 - seats[-1])
        elif step < 0 and len(seats) > 2:
            seats.pop()
        if min(seats) == max(seats):  # each unit needs a fleet
            seats[0 if row == len(seats) + 1 else -1] ^= 1
        options = self.game.options(len(seats))
        self.option = min(max(self.option, options[0]), options[-1])
        self.menu.items = [self.game.option_name, "Fleets"]
        self.menu.items += [f"Fleet {seat + 1}" for seat in range(len(seats))]
        values = [self.option, len(seats)] + [self._places[side] for side in seats]
        self.menu.notes = [f"< {value} >" for value in values]


def flow(ui: "Shell", side: int, peer_name: str, until: "Until") -> "Flow[Terms | None]":
    games = Menu("Which game?", [game.name for game in GAMES])
    games.notes = [game.note for game in GAMES]
    while (index := (yield from games.run(ui, until))) is not None:
        game = GAMES[index]
        if not game.option_name:
            return Terms(game)
        setup = Setup(game, side, peer_name)
        if (yield from setup.menu.run(ui, until)) is not None:
            return Terms(game, setup.option, bytes(setup.seats))
    return None
