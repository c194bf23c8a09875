"""What the Sea Battle screens show of both grids."""

import struct

from micropython import const

from holdfast.games.sea.history import WATER
from holdfast.games.sea.match import sea_match
from holdfast.rules.battle import SUNK
from holdfast.rules.fleet import Fleet
from holdfast.ui.actions import POINT, across_of, down_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.rules.battle import Battle
    from holdfast.typedefs import Steps

# What a square is marked with, if not 0.
MISSED = const(1)
STRUCK = const(2)
CALM = const(3)  # no ship can lie there
AIMED = const(4)

NOTE = ">BBHB"  # the side, the shots that it has called, the squares told, and the cursor


class Chart:
    """Both sides' waters as the player has been told of them, which may be behind the match."""

    def __init__(self, session: "Session", side: int) -> None:
        self.match = sea_match(session.match)
        self.variant = variant = self.match.variant
        self.side = side
        self.own_fleet = Fleet(variant, session.secrets.hidden.get(side, b""))
        self.focus = 1 - side  # whose waters are in front
        self.cursor = (variant.rows - 1) // 2 * variant.columns + (variant.columns - 1) // 2
        self.steered = self.hinted = False  # what has put the cursor there, since the last shot
        self.veiled = False  # their own ships are not to be drawn
        self.flipped = False  # the player has asked for their own waters, on another screen
        self.told = 0  # squares of the match's history
        self.marks = (bytearray(variant.squares), bytearray(variant.squares))
        self.aimed: list[int] = []  # marked for this turn, and not yet fired
        self.sunk = [0, 0]  # a bit for each ship
        self.afloat = [len(variant.fleet)] * 2
        # The last shot told.
        self.square = self.answer = self.defender = 0

    def behind(self) -> bool:
        return self.told < len(self.match.history)

    def power_is_next(self) -> bool:
        return self.behind() and self.match.history.answers[self.told] > WATER

    def steer(self, action: int) -> None:
        """Take a move of the cursor. It comes round at the edges."""
        rows, columns = self.variant.rows, self.variant.columns
        row = (self.cursor // columns + down_of(action)) % rows
        square = row * columns + (self.cursor + across_of(action)) % columns
        self.cursor = action - POINT if action >= POINT else square
        self.steered, self.hinted = True, False

    def catch_up(self, to: int) -> "Steps[None]":
        while self.told < to:
            self.tell()
            if self.told % 32 == 0:
                yield

    def note(self, battle: "Battle") -> bytes:
        """Return what the log does not say: how much was told, the aim, and a salvo's marks."""
        place = struct.pack(NOTE, self.side, self.called(battle), self.told, self.cursor)
        return place + bytes(self.aimed)

    def called(self, battle: "Battle") -> int:
        """Return how many shots this side has called."""
        return battle.fired[self.side] + len(battle.called) * (battle.turn == self.side)

    def tell(self) -> None:
        history = self.match.history
        at = self.told
        self.square = history.squares[at]
        self.answer = history.answers[at]
        self.defender = history.defenders[at]
        marks = self.marks[self.defender]
        if self.answer < WATER:
            marks[self.square] = STRUCK if self.answer else MISSED
        if SUNK <= self.answer < WATER:
            self.sunk[self.defender] |= 1 << self.answer - SUNK
            self.afloat[self.defender] -= 1
        while (at := at + 1) < len(history) and history.answers[at] == WATER:
            marks[history.squares[at]] = CALM
        self.told = at

    def fleet(self, side: int) -> Fleet | None:
        if side != self.side:
            return self.match.fleets[side]
        return None if self.veiled else self.own_fleet
