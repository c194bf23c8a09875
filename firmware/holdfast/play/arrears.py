"""Counts the finished matches that a power cut or a full flash left out of the records."""

from micropython import const

from holdfast.match.log import END, split_entries
from holdfast.memory import Part
from holdfast.play.results import KINDS, count
from holdfast.store.journal import Journal
from holdfast.store.records import Records

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.play.station import Station
    from holdfast.typedefs import Steps


def catch_up(station: "Station", continuing: bool = False) -> "Steps[None]":
    """Call this before any save is replaced.

    A match that is continued replaces only the last one, and is itself counted when it is left.
    """
    all_saved = True
    for kind in KINDS[:1] if continuing else KINDS:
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
