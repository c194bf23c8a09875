"""What is kept of a match, to play it again."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.play.session import Session


class Rematch:
    def __init__(self, session: "Session", terms: "Terms") -> None:
        seats = session.seats
        self.friend = seats.peer if seats.linked else None
        self.last_id = session.match.id
        self.terms = terms
