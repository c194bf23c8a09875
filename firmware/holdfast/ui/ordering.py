"""Ordering an Express line. It starts shuffled, so one press is enough to play."""

from micropython import const

from holdfast.keys import LEFT, RIGHT, A, B
from holdfast.ui.screens import FIRST_EXTRA, REDRAW, Screen, key_step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.play.session import Session
    from holdfast.rules.games import DiceGame
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


class Ordering(Screen):
    extras = ("Shuffle",)

    def __init__(self, session: "Session", seat: int) -> None:
        self.game: DiceGame = session.match.terms.game  # type: ignore[assignment]
        name = session.seat_name(seat)
        self.title = "Order your line" if name == "You" else name + ": order your line"
        self.line = list(range(len(self.game.tiles)))
        self.index = 0
        self.by_hand = False

    def shuffle(self, below: "Callable[[int], int]") -> None:
        self.by_hand = False
        ships = self.line
        self.line = [ships.pop(below(left)) for left in range(len(ships), 0, -1)]


def flow(ui: "Shell", session: "Session", seat: int) -> "Flow[bytes]":
    screen = Ordering(session, seat)
    screen.shuffle(ui.station.chance.below)
    ui.show(screen, True)
    while not session.over():
        key = yield
        if key == A:
            return bytes(screen.line)
        if key == B:
            # To the front, or from there to the back.
            screen.by_hand = True
            ship = screen.line.pop(screen.index)
            screen.index = 0 if screen.index else len(screen.line)
            screen.line.insert(screen.index, ship)
        elif key == LEFT or key == RIGHT:
            screen.index = (screen.index + key_step(key)) % len(screen.line)
        elif key == FIRST_EXTRA or (key and not screen.by_hand):
            screen.shuffle(ui.station.chance.below)
        if key:
            screen.dirty = REDRAW
    return b""
