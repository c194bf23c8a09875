"""What a finished match is worth to each player on this unit."""

from micropython import const

from holdfast.match.terms import HARD
from holdfast.memory import Part
from holdfast.play.session import HINTED
from holdfast.store.players import read_players
from holdfast.store.records import BY_FRIEND, BY_LEVEL

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.store.records import Records

# The medals, as bits. A family awards those from FIVE_HITS on.
FIRST_WIN = const(1)
BEAT_A_FRIEND = const(2)
BEAT_HARD = const(4)
THREE_RUNNING = const(8)
FIVE_HITS = const(16)
UNSCATHED = const(32)
COMEBACK = const(64)
LUCKY_DICE = const(128)
MEDALS = const(8)

LONG_RUN = const(3)


def rival_key(session: "Session") -> bytes:
    """Return the key of the friend or the level that a match is against, if it is either."""
    seats = session.seats
    if seats.linked:
        return BY_FRIEND + seats.peer.mac + seats.peer.name.encode()
    level = seats.terms.top_level()
    return BY_LEVEL + bytes((level,)) if level else b""


def entrants(session: "Session") -> list[tuple[int, int, bool]]:
    """Return the number, the seat and the result of each player whose match it is.

    With no names, a match that is passed round is nobody's, and any other is the first player's.
    """
    match, seats = session.match, session.seats
    won = session.won()
    if won is None or not all(match.counts) or HINTED in session.secrets.hidden:
        return []
    winner = match.winning_side() if seats.passing else match.winner
    here = [player[0] for player in read_players(session.journal.flash)]
    # A player may have been removed while the match lay unfinished.
    named = [(int(player[0]), seat) for seat, player in seats.players.items() if player[0] in here]
    if seats.players:
        alone = winner is None or sum(len(seats.terms.people_of(side)) for side in seats.sides) == 1
        return [(player, seat, won if alone else seat == winner) for player, seat in named]
    seat = winner if won and winner is not None else (seats.terms.people_of(seats.side) + [0])[0]
    return [(0, seat, won)] if rival_key(session) else []


def medals_for(session: "Session", records: "Records", seat: int, won: bool) -> int:
    """Return what a player earns and has yet to be given. The match must not be counted yet."""
    match = session.match
    with Part() as part:
        medals = session.family.setup(part).review(part).feats(match, seat)
    if won and match.winner is not None:
        medals |= FIRST_WIN | BEAT_A_FRIEND * session.seats.linked
        medals |= BEAT_HARD * (match.terms.top_level() == HARD and not match.terms.handicap[seat])
        medals |= THREE_RUNNING * (records.streak() + 1 >= LONG_RUN and bool(rival_key(session)))
    return medals & ~records.medals()
