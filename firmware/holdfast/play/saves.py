"""Starting a match on flash, and finding it again. Loaded only for that."""

from micropython import const

from holdfast.link import frames
from holdfast.link.peer import Peer
from holdfast.match.log import frame_entries, split_entries
from holdfast.match.terms import Terms
from holdfast.modules import Loaded
from holdfast.store.flash import DAMAGED
from holdfast.store.friends import Friends

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from holdfast.link.frames import Frame
    from holdfast.play.linked import LinkedSession
    from holdfast.play.station import Station


class Header:
    """What a match starts from, and the first thing in its journal."""

    def __init__(self, id: bytes, terms: Terms, side: int, seed: bytes, peer: Peer) -> None:
        self.id = id
        self.terms = terms
        self.side = side
        self.seed = seed
        self.peer = peer

    def pack(self) -> bytes:
        side = bytes((self.side,))
        return frame_entries([self.id, self.terms.packed, side, self.seed, self.peer.pack()])

    @classmethod
    def unpack(cls, packed: bytes) -> "Header":
        """Raise ValueError, with a reason for the player, unless this unit can play the match."""
        fields = split_entries(packed)
        if len(fields) != 5 or len(fields[0]) != 4 or fields[2][0] > 1 or len(fields[4]) < 70:
            raise ValueError(DAMAGED)
        terms = Terms.unpack(fields[1])
        if terms is None:
            raise ValueError("has other rules")
        return cls(fields[0], terms, fields[2][0], fields[3], Peer.unpack(fields[4]))


def _open(station: "Station", header: Header) -> "LinkedSession":
    code = Loaded("holdfast.play.linked")
    session: LinkedSession = code.module.LinkedSession(header, station.journal, station.radio.mac)
    session.code.append(code)
    return session


def begin(station: "Station", header: Header) -> None:
    """Replace the unfinished match, or raise OSError."""
    station.journal.begin(header.pack())
    station.unfinished_id = header.id
    station.unfinished_with = header.peer.name
    station.session = _open(station, header)
    station.session.settle()


def find(station: "Station") -> Header | None:
    """Note which match is unfinished, if any."""
    pieces = station.journal.read()
    try:
        for piece in pieces:
            pieces.close()
            header = Header.unpack(piece)
            station.unfinished_id = header.id
            station.unfinished_with = header.peer.name
            return header
    except (OSError, ValueError) as error:
        station.journal.set_aside(error)
    station.unfinished_id = b""
    return None


def resume(station: "Station") -> "Iterator[None]":
    """Load the unfinished match, in steps. There is no session if its save is set aside."""
    session = None
    pieces = station.journal.read()
    try:
        session = _open(station, Header.unpack(next(pieces, b"")))
        for piece in pieces:
            if not all(map(session.restore, split_entries(piece))):
                raise ValueError(DAMAGED)
            yield
        match = session.match
        for seat in match.terms.seats_of(session.side):
            if not match.fits_seal(seat, session.secrets):
                raise ValueError(DAMAGED)
        session.settle()
        station.session = session
    except (OSError, ValueError) as error:
        pieces.close()
        station.journal.set_aside(error)
        station.unfinished_id = b""
        if session:
            session.drop()


def answer(station: "Station", frame: "Frame") -> None:
    """Take a call for a match that is not running: it is put aside, or unknown here."""
    if frame.id == station.unfinished_id:
        header = find(station)
        if header and frames.Key(header.peer.secret).signed(frame):
            station.awaited = True
        return
    friend = Peer.unpack(Friends(station.flash).find(frame.sender))
    key = frames.Key(friend.secret)
    if friend.secret and key.signed(frame):
        refusal = key.sign(station.radio.mac, frames.REFUSE, frame.id, bytes((frames.UNKNOWN,)))
        station.radio.send(frame.sender, refusal)
