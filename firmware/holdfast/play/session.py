"""One running match: takes moves, and saves each before anything else is done with it."""

from micropython import const

from holdfast.match import log
from holdfast.match.chance import Chance
from holdfast.memory import Part, let_go
from holdfast.play.note import Note
from holdfast.play.seats import Seats
from holdfast.store.flash import FlashError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.family import Families
    from holdfast.play.header import Header
    from holdfast.store.journal import Journal

# Troubles. After the first, each is a reason why the peer is not heard.
UNSAVED = const(1)
NO_SIGNAL = const(2)
PEER_NEWER = const(3)
PEER_PUT_ASIDE = const(4)
PEER_MOVED_ON = const(5)  # it is looking for a match, and never answers for this one

# In the journal an entry follows a byte that says whose it is: side 0's, side 1's, or this.
_HIDDEN = const(2)  # a seat, then the fleet or line that it seals
# In place of a seat: the named players here, a line each, or that a hint was taken.
ROSTER = const(8)
HINTED = const(9)
A_HINT = b"\2\x09"  # its whole record
_WHIM = const(16)  # plus a seat: the purpose by which the computer's randomness is derived
_SAVE_RETRY_MS = const(1000)
_TIDY_MS = const(150)  # by when an answer is on both screens, and nobody is aiming yet


class Session:
    """A match with both sides on this unit. It can also read a linked one, but not play it."""

    reaction = -1  # a friend's, until it has been shown

    def __init__(self, header: "Header", journal: "Journal", families: "Families") -> None:
        self.code = Part()
        self.family = families(header.terms.game.family, self.code)
        self.match = self.family.new_match(header.id, header.terms)
        self.seats = Seats(header)
        self.secrets = log.Secrets(header.seed)
        self.journal = journal
        self.note = Note(journal, header.id)
        self.flash_error: FlashError | None = None  # while some of the match is not saved
        self.closed = False  # it is archived, and nothing more will be sent or taken
        self._unsaved: list[bytes] = []
        self._chore_ms = 0  # until a failed save is tried again, or the journal is tidied

    def drop(self) -> None:
        self.code.drop()
        let_go(self, "match")
        let_go(self, "seats")  # whose terms hold the game's row

    def restore(self, record: bytes) -> bool:
        """Take a record from the journal, if it is sound."""
        return len(record) > 1 and record[0] <= _HIDDEN and not self._apply(record[0], record[1:])

    def over(self) -> bool:
        """Say whether the match is over for this unit, and saved so.

        The other may be playing on alone.
        """
        ended = self.match.ends[self.seats.side] != 0
        return not self.flash_error and (ended or self.match.over())

    def won(self) -> bool | None:
        """Say whether whoever holds the unit has won, or return None if there is no result."""
        match = self.match
        if match.winner is not None:
            return self.seats.plays(match.winner)
        side = match.winning_side()
        return None if side is None else side == self.seats.side

    def done(self) -> bool:
        """Say whether nothing is left to save or to send."""
        return all(self.match.ends) and not self.flash_error

    def whim(self, seat: int) -> Chance:
        """Return the computer's randomness. It is the match's, so a power cut changes none."""
        side = self.match.terms.side_of(seat)
        return Chance(self.secrets.derive(side, _WHIM + seat, self.match.counts[side]))

    def hide(self, seat: int, secret: bytes) -> None:
        """Commit a seat to its fleet or line."""
        self._take(_HIDDEN, bytes((seat,)) + secret)
        self.settle()

    def move(self, entry: bytes, seat: int = -1) -> bool:
        """Make a move, if it is legal: a seat's, or else that of whoever holds the unit."""
        self.note.due_ms = 0  # the move outdates the note, and must not wait for it
        side = self.seats.side if seat < 0 else self.match.terms.side_of(seat)
        legal = not self._take(side, entry)
        self.settle()
        return legal

    def end(self, reason: int) -> None:
        """Close this unit's stream, unless it is closed."""
        self.move(self.match.end_entry(self.seats.side, reason, self.secrets))

    def step(self, elapsed_ms: int) -> None:
        if self._chore_ms > 0:
            self._chore_ms -= elapsed_ms
            if self._chore_ms <= 0 and self.flash_error:
                self.settle()
            elif self._chore_ms <= 0:
                try:
                    self.journal.make_room()
                except FlashError:  # the next move will find out, if it too has no room
                    return
        else:
            self.note.step(elapsed_ms)

    def trouble(self) -> int:
        """Return what keeps the match from going on, or 0."""
        return UNSAVED if self.flash_error else 0

    def settle(self) -> None:
        """Write the entries that need no player, then save all that is new in one write."""
        written = -1
        while written < len(self._unsaved):
            written = len(self._unsaved)
            for side in self.seats.sides:
                entry = self.match.owed(side, self.secrets)
                if entry and self._take(side, entry):
                    # Only a save that was tampered with makes a unit's own answer impossible.
                    self._take(side, self.match.end_entry(side, log.DAMAGED, self.secrets))
        try:
            if self._unsaved:
                self.journal.append(log.frame_entries(self._unsaved))
                self._unsaved.clear()
                self._chore_ms = _TIDY_MS
            self.flash_error = None
        except FlashError as error:
            self.flash_error = error
            self._chore_ms = _SAVE_RETRY_MS

    def _take(self, side: int, entry: bytes) -> int:
        refusal = self._apply(side, entry)
        if not refusal:
            self._unsaved.append(bytes((side,)) + entry)
        return refusal

    def _apply(self, side: int, entry: bytes) -> int:
        if side != _HIDDEN:
            return self.match.apply(side, entry)
        self.secrets.hidden[entry[0]] = entry[1:]
        if entry[0] == ROSTER and max(entry) < 128:
            self.seats.seat_players(entry[1:].decode().split("\n"))
        return 0
