"""One running match: takes moves, and saves each before anything else is done with it."""

from micropython import const

from holdfast.match import log, terms  # noqa: F401 - a match keeps its terms, so no part may own them
from holdfast.modules import Loaded

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.saves import Header
    from holdfast.store.journal import Journal

# In the journal an entry follows a byte that says whose it is: side 0's, side 1's, or this.
_HIDDEN = const(2)  # a seat, then the fleet or line that it seals
_SAVE_RETRY_MS = const(1000)


class Session:
    def __init__(self, header: "Header", journal: "Journal") -> None:
        self.code = [Loaded("holdfast.match." + header.terms.game.family)]
        self.match: log.Match = self.code[0].module.MATCH(header.id, header.terms)
        self.side = header.side
        self.peer_name = header.peer.name
        self.secrets = log.Secrets(header.seed)
        self.journal = journal
        self.flash_full = False
        self.closed = False  # it is archived, and nothing more will be sent or taken
        self._unsaved: list[bytes] = []
        self._retry_ms = 0

    def drop(self) -> None:
        for part in self.code:
            part.drop()

    def restore(self, record: bytes) -> bool:
        """Take a record from the journal, if it is sound."""
        sound = len(record) > 1 and record[0] <= _HIDDEN and not self._take(record[0], record[1:])
        self._unsaved.clear()
        return sound

    def over(self) -> bool:
        """Say whether the match is over for this unit. The other may be playing on alone."""
        return self.match.ends[self.side] != 0 or self.match.over()

    def seat_name(self, seat: int) -> str:
        side = self.match.terms.side_of(seat)
        if len(self.match.terms.seats_of(side)) > 1:
            return f"Fleet {seat + 1}"
        return "You" if side == self.side else self.peer_name

    def hide(self, seat: int, secret: bytes) -> None:
        """Commit a seat to its fleet or line."""
        self._take(_HIDDEN, bytes((seat,)) + secret)
        self.settle()

    def move(self, entry: bytes) -> bool:
        """Make a player's move, if it is legal."""
        legal = not self._take(self.side, entry)
        self.settle()
        return legal

    def end(self, reason: int) -> None:
        """Close this unit's stream, unless it is closed."""
        self.move(self.match.end_entry(self.side, reason, self.secrets))

    def step(self, elapsed_ms: int) -> None:
        if self.flash_full:
            self._retry_ms -= elapsed_ms
            if self._retry_ms <= 0:
                self.settle()

    def trouble(self) -> tuple[str, str] | None:
        """Return a title and a text, while something keeps the match from going on."""
        if self.flash_full:
            return "Flash is full", "The match waits until it can be saved."
        return None

    def settle(self) -> None:
        """Write the entries that need no player, then save all that is new in one write."""
        while entry := self.match.owed(self.side, self.secrets):
            if self._take(self.side, entry):
                # Only a save that was tampered with makes a unit's own answer impossible.
                self._take(self.side, self.match.end_entry(self.side, log.DAMAGED, self.secrets))
        try:
            if self._unsaved:
                self.journal.append(log.frame_entries(self._unsaved))
                self._unsaved.clear()
            self.flash_full = False
        except OSError:
            self.flash_full = True
            self._retry_ms = _SAVE_RETRY_MS

    def _take(self, side: int, entry: bytes) -> int:
        if side == _HIDDEN:
            self.secrets.hidden[entry[0]] = entry[1:]
        else:
            refusal = self.match.apply(side, entry)
            if refusal:
                return refusal
        self._unsaved.append(bytes((side,)) + entry)
        return 0
