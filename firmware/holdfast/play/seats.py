"""Who fills each seat of a match, as this unit sees it."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.header import Header


class Seats:
    def __init__(self, header: "Header") -> None:
        self.terms = terms = header.terms
        self.peer = header.peer
        self.linked = header.linked()
        self.side = header.side  # whose screens are shown
        self.sides = (header.side,) if self.linked else (0, 1)  # whose streams are written here
        # Two people, one on each side, take turns to hold the unit.
        self.passing = not self.linked and terms.seats == b"\0\1"
        self.holder: int | None = None  # the seat that last lifted a curtain
        self.players: dict[int, str] = {}  # by seat: a named player's number, then their name

    def seat_players(self, roster: list[str]) -> None:
        people = [seat for side in self.sides for seat in self.terms.people_of(side)]
        for seat, player in zip(people, roster):
            if "0" < player < "6":
                self.players[seat] = player

    def plays(self, seat: int) -> bool:
        """Say whether a seat is filled by whoever holds this unit."""
        return self.terms.seats[seat] == self.side

    def shared(self) -> bool:
        """Say whether several people on this unit play on one side."""
        return len(self.terms.people_of(self.side)) > 1

    def is_you(self, seat: int) -> bool:
        """Say whether a seat is that of this unit's only player."""
        return self.plays(seat) and not (self.passing or self.shared())

    def thinks(self, seat: int) -> bool:
        """Say whether a seat is filled by this unit's computer."""
        return self.terms.level_of(seat) > 0 and self.terms.side_of(seat) in self.sides
