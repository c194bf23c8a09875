"""Starting a match on flash, and loading one from there."""

from micropython import const

from holdfast.link.peer import Peer
from holdfast.match.log import split_entries
from holdfast.memory import Part
from holdfast.play.header import Header
from holdfast.play.session import A_HINT, ROSTER, Session
from holdfast.store.flash import WAS_DAMAGED
from holdfast.store.journal import LAST, LINKED, LOCAL, PROMISED, Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from holdfast.match.terms import Terms
    from holdfast.play.linked import LinkedSession
    from holdfast.play.station import Station
    from holdfast.typedefs import Steps

_SKIPPED_PER_STEP = const(12)  # records
_LINK_CODE = ("holdfast.play.linked", "holdfast.link.sync")


def local_header(station: "Station", terms: "Terms") -> Header:
    nobody = Peer(bytes(6), bytes(32), "Computer", bytes(32))
    return Header(station.chance.take(4), terms, 0, station.chance.take(32), nobody)


def begin_local(station: "Station", terms: "Terms") -> None:
    """Replace the unfinished local match."""
    header = local_header(station, terms)
    journal = Journal(station.flash, LOCAL)
    journal.begin(header.pack())
    run_new(station, header, journal)


def run_new(station: "Station", header: Header, journal: Journal) -> None:
    """Play a match whose journal has just been begun."""
    session = _open(station, header, journal)
    if station.roster:
        session.hide(ROSTER, "\n".join(station.roster).encode())
    _run(station, session)


def resume(station: "Station", kind: str) -> "Steps[None]":
    """There is no session afterwards if the save cannot be played."""
    if kind == LINKED:  # a promise that could not be removed would replace it at the next start
        station.flash.remove(PROMISED)
    session = yield from load(station, kind, None, True)
    if session:
        session.closed = kind == LAST
        _run(station, session)


def _open(station: "Station", header: Header, journal: Journal) -> Session:
    if not header.linked():
        return Session(header, journal, station.families)
    with Part(*_LINK_CODE):
        from holdfast.play.linked import LinkedSession

        session = LinkedSession(header, journal, station.families, station.radio.mac)
        session.code.hold(*_LINK_CODE)
    return session


def _run(station: "Station", session: Session) -> None:
    if TYPE_CHECKING:
        assert isinstance(session, LinkedSession)  # if it has a peer, since `_open` made it
    station.run(session, session if session.seats.linked else None)


def load(
    station: "Station", kind: str, watch: "Callable[[Session], None] | None", to_play: bool = False
) -> "Steps[Session | None]":
    """Fold a save into a session, which `watch` sees after each event, or else set it aside."""
    session = loaded = None
    journal = Journal(station.flash, kind)
    pieces = journal.read()
    try:
        first = next(pieces, None)
        if first is None:  # a power cut can leave a new file empty
            return None
        header = Header.unpack(first)
        if not header.playable():
            return None
        if kind != LAST and header.linked() != (kind == LINKED):
            raise ValueError(WAS_DAMAGED)
        if to_play:
            session = _open(station, header, journal)
        else:
            session = Session(header, journal, station.families)
        yield from _fold(session, pieces, watch)
        for seat in range(len(session.match.seals)):
            own = session.match.terms.side_of(seat) in session.seats.sides
            if own and not session.match.fits_seal(seat, session.secrets):
                raise ValueError(WAS_DAMAGED)
        loaded = session
        return loaded
    except ValueError as error:
        fault = error
    finally:
        pieces.close()
        if session and not loaded:
            session.drop()
    if journal.skipped:  # the bookmark may be what is wrong
        station.flash.move_away(journal.mark_name)
        return (yield from load(station, kind, _watch_idly, to_play))
    station.set_aside(journal, fault)
    return None


def _watch_idly(session: Session) -> None:
    """Passing this as `watch` has a save folded from its start, and not from its bookmark."""


def _fold(
    session: Session, pieces: "Iterator[bytes]", watch: "Callable[[Session], None] | None"
) -> "Iterator[None]":
    match = session.match
    journal = session.journal
    may_skip = not watch
    skip_to = folded = 0
    for number, piece in enumerate(pieces):
        if journal.length < skip_to and A_HINT in piece and A_HINT in split_entries(piece):
            session.restore(A_HINT)  # of which a bookmark knows nothing
        for event in split_entries(piece[max(skip_to - journal.length, 0) :]):
            if folded % match.entries_per_step == 0:
                yield
            folded += 1
            if not session.restore(event):
                raise ValueError(WAS_DAMAGED)
            if watch:
                watch(session)
        journal.length += len(piece)
        if not piece or (journal.length < skip_to and number % _SKIPPED_PER_STEP == 0):
            yield
        if may_skip and match.under_way():
            may_skip = False
            yield
            skip_to = journal.skipped = session.family.skip(match, journal)
    if journal.length < skip_to:
        raise ValueError(WAS_DAMAGED)
    yield
