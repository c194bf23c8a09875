"""A match on flash: a header, then everything that happened, in order.

littlefs rewrites a file of up to 128 bytes without an erase, but erases for every append to a
larger one. So new bytes go to a small tail file, and move to the main file when that is full.
The tail starts with a check of the main file, which tells a tail that has already moved.

Tails have a folder of their own. Every thirty writes or so littlefs compacts the folder, which
among the other saves would take ten times as long.
"""

from binascii import crc32

from micropython import const

from holdfast.store.flash import FlashError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from holdfast.store.flash import Flash

# A unit keeps one unfinished match of each kind, and the last that it finished, under these names.
LINKED = "linked"
LOCAL = "local"
LAST = "last"
GUIDED = "guided"  # which is never written
# The header of a match that has been said yes to. The unfinished match stays until this one starts.
PROMISED = "promised"

_TAIL_ROOM_BYTES = const(117)
_MOVE_BYTES = const(28)  # a salvo and its answers


class Journal:
    def __init__(self, flash: "Flash", name: str) -> None:
        self.flash = flash
        self.name = name
        self._tail_name = "tail/" + name + "-tail"
        self.mark_name = "tail/" + name + "-mark"
        self.note_name = "tail/" + name + "-note"
        self.length = 0  # of all that follows the header; whoever reads it counts that in
        self.skipped = 0  # and of what a bookmark let them pass over
        self._check = 0
        self._tail = b""
        self._in_doubt = b""  # what the main file may have taken, though the flash failed
        self._landed = 0  # and how many bytes of the failed append it turned out to have

    def begin(self, header: bytes, written_to: str = "") -> None:
        """Replace whatever match was here. The header may be in a file of its own already."""
        if written_to:
            self.flash.rename(written_to, self.name)
        else:
            self.flash.write(self.name, header)
        self._check = crc32(header)
        self._tail = b""

    def read(self) -> "Generator[bytes, None, None]":
        """Yield the header, then the rest in pieces. Read to the end before appending."""
        self._check = 0
        self._tail = b""
        pieces = self.flash.records(self.name)
        try:
            for piece in pieces:
                self._check = crc32(piece, self._check)
                yield piece
        finally:
            pieces.close()  # MicroPython would leave the file open until a collection
        if not self._check:  # there is no match, and each look costs
            return
        yield b""  # a place to pause, since the tail is slow to find
        tail = b"".join(self.flash.records(self._tail_name))
        if tail[:4] == self._check.to_bytes(4, "big"):
            self._tail = tail[4:]
            yield self._tail

    def append(self, data: bytes, to_main_file: bool = False) -> None:
        """Save the bytes, or raise FlashError. The next call must then begin with the same."""
        if self._in_doubt:
            self._resolve_doubt()
        tail = self._tail + data[self._landed :]
        if to_main_file or len(tail) > _TAIL_ROOM_BYTES:
            try:
                self.flash.write(self.name, tail, True)
            except FlashError as error:
                self._in_doubt = b"" if error.full else tail
                raise
            self._check = crc32(tail, self._check)
            tail = b""
        else:
            self.flash.write(self._tail_name, self._check.to_bytes(4, "big") + tail)
        self._tail = tail
        self._landed = 0
        self.length += len(data)

    def _resolve_doubt(self) -> None:
        """Written twice, the same events would make the match unreadable."""
        check = 0
        for piece in self.flash.records(self.name):
            check = crc32(piece, check)
        if check != self._check:
            self._check = check
            self._landed += len(self._in_doubt) - len(self._tail)
            self._tail = b""
        self._in_doubt = b""

    def make_room(self) -> None:
        """Move a tail that is nearly full now, so that the erase does not delay the next move."""
        if len(self._tail) > _TAIL_ROOM_BYTES - _MOVE_BYTES:
            self.append(b"", True)

    def read_beside(self, name: str, id: bytes) -> bytes:
        """Return what a file that the match can do without holds after the match's id."""
        try:
            payload = b"".join(self.flash.records(name))
        except (FlashError, ValueError):
            return b""
        return payload[len(id) :] if payload.startswith(id) else b""

    def write_beside(self, name: str, id: bytes, payload: bytes) -> None:
        try:
            self.flash.write(name, id + payload)
        except FlashError:  # which is reported where it matters, on the next move
            return

    def archive(self, name: str) -> None:
        """Keep a finished match, in one file, under another name."""
        self.append(b"", True)
        self.flash.rename(self.name, name)

    def set_aside(self, error: ValueError) -> None:
        self.flash.set_aside(self.name, error)
        self.flash.move_away(self._tail_name)
