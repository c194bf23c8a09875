"""The end of a match of any game: who won, and how."""

from micropython import const

from holdfast.match.log import DAMAGED, RESIGNED
from holdfast.text.keys import Text
from holdfast.ui.names import outcome_name, player_name, rival_name, seat_name
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

# An outcome is 0 for a loss, 1 for a win, or this.
_NO_RESULT = const(2)

_ENDING_MS = const(3000)
_SHORTEST_ENDING_MS = const(800)
# By the reason, from DAMAGED.
_VOID_REASONS = (Text.UNITS_DISAGREE, Text.MATCH_IS_GONE, Text.IMPOSSIBLE_MOVE, Text.BROKEN_SEAL)


class Ending(Screen):
    content = ("title", "text", "outcome")
    choose = Text.NEXT

    def __init__(self, session: "Session") -> None:
        won = session.won()
        self.outcome = _NO_RESULT if won is None else int(won)
        self.title = outcome_name(session)
        self.text = _how(session)


def _how(session: "Session") -> "Words":
    match = session.match
    seats = session.seats
    rival = rival_name(seats)
    if match.winner is not None and seats.is_you(match.winner):
        if name := player_name(seats, match.winner):
            return Text.BEATS, name, rival
        return (Text.YOU_BEAT, rival) if seats.linked else Text.YOU_BEAT_THE_COMPUTER
    if match.winner is not None:
        return Text.WINS, seat_name(seats, match.winner)
    if match.void():
        return (
            _VOID_REASONS[match.void() - DAMAGED] if all(match.counts) else (Text.BACKED_OUT, rival)
        )
    if seats.passing:
        return Text.RESIGNED_TO, seat_name(seats, seats.side), rival
    if match.ends[seats.side] != RESIGNED:
        return Text.RESIGNED, rival
    return Text.BOTH_RESIGNED if match.ends[1 - seats.side] == RESIGNED else Text.YOU_RESIGNED


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    if session.seats.passing:
        # Whoever fired the last shot, or gave up, has the unit in hand.
        winner = session.match.winner
        session.seats.side = int(session.match.ends[1] == RESIGNED) if winner is None else winner
    ending = Ending(session)
    ui.show(ending, True)
    ui.sound((b"GG.FF.EE.DDDD", b"CEGcc.Gcc.eegg.egccccc", b"E.E")[ending.outcome])
    # The reason for a void match stays up until it has been read.
    while ending.age_ms < _ENDING_MS or ending.speaking or ending.outcome == _NO_RESULT:
        if (yield) and ending.age_ms >= _SHORTEST_ENDING_MS:
            break
