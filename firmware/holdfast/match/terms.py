"""What two players agree on before a match."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game

SEATS_AT = const(6)  # in packed terms

EASY = const(1)
NORMAL = const(2)
HARD = const(3)
BEGINNER = const(4)  # the gentlest, which came last. Only Sea Battle has it.


def seat_byte(side: int, level: int = 0) -> int:
    return level << 1 | side


class Terms:
    """A game, its one option, and a byte for each seat.

    Bit 0 of a seat is the side whose stream it belongs to. Above it is 0 for a person, or else the
    computer's level.
    """

    def __init__(self, game: "Game", option: int = 0, seats: bytes = b"\0\1") -> None:
        self.game = game
        self.option = option
        self.seats = seats
        self.handicap = bytes(len(seats))  # a byte for each seat; `offer` makes terms that have any
        self.packed = game.rules_hash + bytes((option, len(seats))) + seats + game.id.encode()

    def people_of(self, side: int) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.seats[seat] == side]

    def top_level(self) -> int:
        """Return the level of the best computer in the match, or 0."""
        return max(self.seats) >> 1

    def level_of(self, seat: int) -> int:
        return self.seats[seat] >> 1

    def side_of(self, seat: int) -> int:
        return self.seats[seat] & 1
