"""Counts each finished match in the records, once.

The records keep the ids of the counted matches that are still on flash. So whatever a power cut
interrupts, a finished save is either among them or can still be counted.
"""

from micropython import const

from holdfast.match.log import END, split_entries
from holdfast.memory import Part
from holdfast.rules.game import HOUSE
from holdfast.store.flash import FlashError
from holdfast.store.journal import LAST, LINKED, LOCAL, Journal
from holdfast.store.records import BY_FRIEND, BY_GAME, BY_LEVEL, BY_SEAT, Records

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
    won = session.won() if all(match.counts) else None  # else the other unit never joined
    yield from match.audit(1 - seats.side)
    if not won and match.cheated(1 - seats.side):
        won = None
    shots = match.shots_of(seats.side) if won and match.winner is not None else 0
    if match.terms.game.id == HOUSE:  # whose grids differ
        shots = 0
    level = match.terms.top_level()
    if won is not None and (seats.linked or level):
        rival = BY_LEVEL + bytes((level,))
        if seats.linked:
            rival = BY_FRIEND + seats.peer.mac + seats.peer.name.encode()
        records.add([BY_GAME + match.terms.game.id.encode(), rival], won, shots)
        records.extend_run(rival, won)
    elif not (seats.linked or level):  # passed round, a match has no owner and makes no streak
        winner = match.winning_side() if seats.passing else match.winner
        for seat in range(len(match.seals)) if winner is not None else ():
            records.tally(BY_SEAT + bytes((seat,)), seat == winner, 0)
    records.counted = still_saved + [match.id]
    try:
        records.save()
    except FlashError:
        station.counted = False
        return False
    return True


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
