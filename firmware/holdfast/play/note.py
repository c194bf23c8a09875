"""Where the player is in a match, which its log does not say. The match does not depend on it."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.journal import Journal

_REST_MS = const(500)  # so that a note is not written for every press


class Note:
    def __init__(self, journal: "Journal", match_id: bytes) -> None:
        self._journal = journal
        self._match_id = match_id
        self._unsaved = b""
        self.due_ms = 0  # until it is saved, or 0 if that can wait until the match is left

    def jot(self, note: bytes, soon: bool = False) -> None:
        self._unsaved = note
        if soon:
            self.due_ms = _REST_MS

    def recall(self) -> bytes:
        """Return the last note that reached the flash."""
        return self._journal.read_beside(self._journal.note_name, self._match_id)

    def save(self) -> None:
        if self._unsaved:
            self._journal.write_beside(self._journal.note_name, self._match_id, self._unsaved)
            self._unsaved = b""

    def step(self, elapsed_ms: int) -> None:
        if self.due_ms > 0:
            self.due_ms -= elapsed_ms
            if self.due_ms <= 0:
                self.save()
