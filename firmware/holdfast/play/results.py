"""Counts each finished match in the records, once.

The records keep the ids of the counted matches that are still on flash. So whatever a power cut
interrupts, a finished save is either among them or can still be counted.
"""

from micropython import const

from holdfast.play.merits import entrants, medals_for, rival_key
from holdfast.rules.game import HOUSE
from holdfast.store.flash import FlashError
from holdfast.store.journal import LAST, LINKED, LOCAL
from holdfast.store.records import BY_GAME, BY_SEAT, Records

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.play.station import Station
    from holdfast.typedefs import Steps

KINDS = (LAST, LINKED, LOCAL)


def count(station: "Station", session: "Session") -> "Steps[bool]":
    """Return False if the records could not be saved."""
    match = session.match
    seats = session.seats
    records = Records(station.flash)
    if match.id in records.counted or session.flash_error or not match.ends[seats.side]:
        return True
    still_saved = []
    for kind in KINDS:
        yield
        if (header := station.find(kind)) and header.id in records.counted:
            still_saved.append(header.id)
    yield
    yield from match.audit(1 - seats.side)
    if session.won() or not match.cheated(1 - seats.side):
        yield from _credit(session, records)
    records.counted = still_saved + [match.id]
    try:
        records.save()
    except FlashError:
        station.counted = False
        return False
    return True


def _credit(session: "Session", records: Records) -> "Steps[None]":
    match = session.match
    game = match.terms.game.id
    rival = rival_key(session)
    players = entrants(session)
    for player, seat, won in players:
        yield
        records.player = player
        shots = 0
        if match.winner is not None:
            records.award(medals_for(session, records, seat, won))
            shots = match.shots_of(seat) * (won and game != HOUSE)  # whose grids differ
            yield
        if rival:
            records.add(BY_GAME + game.encode(), rival, won, shots)
        else:  # passed round, a match makes no streak
            records.tally(BY_GAME + game.encode(), won, shots)
    winner = match.winning_side() if session.seats.passing else match.winner
    if not (players or rival or winner is None):
        for seat in range(len(match.seals)):
            records.tally(BY_SEAT + bytes((seat,)), seat == winner, 0)
