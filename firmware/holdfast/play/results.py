"""Counts each finished match in the records, once.

The records keep the ids of the counted matches that are still on flash. So whatever a power cut
interrupts, a finished save is either among them or can still be counted.
"""

from micropython import const

from holdfast.match.log import END, split_entries
from holdfast.memory import Part
from holdfast.play.merits import entrants, medals_for, rival_key
from holdfast.rules.game import HOUSE
from holdfast.store.flash import FlashError
from holdfast.store.journal import LAST, LINKED, LOCAL, Journal
from holdfast.store.records import BY_GAME, BY_SEAT, Records

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.play.station import Station
    from holdfast.typedefs import Steps

_KINDS = (LAST, LINKED, LOCAL)


def catch_up(station: "Station", continuing: bool = False) -> "Steps[None]":
    """Count what a power cut or a full flash left uncounted, before any save is replaced.

    A match that is continued replaces only the last one, and is itself counted when it is left.
    """
    all_saved = True
    for kind in _KINDS[:1] if continuing else _KINDS:
        yield
        header = station.find(kind)
        yield
        if header and header.id not in Records(station.flash).counted:
            ended = yield from _has_an_end(Journal(station.flash, kind))
            if session := ended and (yield from _load(station, kind)):
                try:
                    all_saved &= yield from count(station, session)
                finally:
                    session.drop()
    station.counted = all_saved and not continuing


def count(station: "Station", session: "Session") -> "Steps[bool]":
    """Return False if the records could not be saved."""
    match = session.match
    seats = session.seats
    records = Records(station.flash)
    if match.id in records.counted or session.flash_error or not match.ends[seats.side]:
        return True
    still_saved = []
    for kind in _KINDS:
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


def _load(station: "Station", kind: str) -> "Steps[Session | None]":
    with Part("holdfast.play.saves"):
        from holdfast.play.saves import load

        return (yield from load(station, kind, None))


def _has_an_end(journal: Journal) -> "Steps[bool]":
    """Find out without folding the match, which is slow."""
    ends = (bytes((0, END)), bytes((1, END)))
    ended = False
    try:
        for number, piece in enumerate(journal.read()):
            suspect = number and not ended and (ends[0] in piece or ends[1] in piece)
            if suspect:
                ended = any(event[:2] in ends for event in split_entries(piece))
            if suspect or number % 8 == 7:
                yield
    except ValueError:  # folding it will set it aside, and say why
        return True
    return ended
