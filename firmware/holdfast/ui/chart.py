"""What the Sea Battle screens show of both grids."""

from micropython import const

from holdfast.rules.battle import SUNK
from holdfast.rules.fleet import Fleet

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.sea import SeaMatch
    from holdfast.play.session import Session


class Chart:
    """Both sides' waters as the player has been told of them, which may be behind the match."""

    def __init__(self, session: "Session", side: int) -> None:
        self.match: SeaMatch = session.match  # type: ignore[assignment]
        self.variant = self.match.variant
        self.side = side
        self.own_fleet = Fleet(self.variant, session.secrets.hidden.get(self.side, b""))
        self.focus = 1 - self.side  # whose waters are in front
        self.cursor = (self.variant.rows - 1) // 2 * self.variant.columns + (
            self.variant.columns - 1
        ) // 2
        self.told = 0  # bytes of the match's history
        self.sunk = [0, 0]  # a bit for each ship
        # The last shot told.
        self.square = self.answer = self.defender = 0
        while self.behind():
            self.tell()

    def behind(self) -> bool:
        return self.told < len(self.match.history)

    def tell(self) -> None:
        history = self.match.history
        self.square = history[self.told]
        self.answer = history[self.told + 1] >> 1
        self.defender = history[self.told + 1] & 1
        self.told += 2
        if self.answer >= SUNK:
            self.sunk[self.defender] |= 1 << self.answer - SUNK

    def afloat(self, side: int) -> int:
        return len(self.variant.fleet) - bin(self.sunk[side]).count("1")

    def fleet(self, side: int) -> Fleet | None:
        return self.own_fleet if side == self.side else self.match.fleets[side]
