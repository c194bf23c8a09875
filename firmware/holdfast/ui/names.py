"""What the players of a match are called, and how it ended for whoever holds the unit."""

from micropython import const

from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.seats import Seats
    from holdfast.play.session import Session
    from holdfast.typedefs import Words


def player_name(seats: "Seats", seat: int) -> "Words":
    """Return the name of the player in a seat, if they have one."""
    return (Text.SOMEONE, seats.players[seat][1:]) if seat in seats.players else ""


def rival_name(seats: "Seats") -> "Words":
    if seats.linked:
        return Text.SOMEONE, seats.peer.name
    return seat_name(seats, 1 - seats.side) if seats.passing else Text.COMPUTER


def seat_name(seats: "Seats", seat: int) -> "Words":
    terms = seats.terms
    if terms.level_of(seat):
        return (Text.COMPUTER_NUMBER, seat + 1) if len(terms.seats) > 2 else Text.COMPUTER
    if seats.passing:
        return player_name(seats, seat) or (Text.PLAYER_NUMBER, seat + 1)
    if len(terms.people_of(terms.side_of(seat))) > 1:
        return player_name(seats, seat) or (Text.FLEET_NUMBER, seat + 1)
    return Text.YOU if seats.is_you(seat) else rival_name(seats)


def outcome_name(session: "Session") -> int:
    won = session.won()
    if won is None:
        return Text.NO_RESULT
    return Text.YOU_LOSE if not won else Text.VICTORY if session.seats.shared() else Text.YOU_WIN
