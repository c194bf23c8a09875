"""Notes of the files that were set aside and why, kept until the player has been told."""

from micropython import const

from holdfast.store.flash import FlashError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash

_FILE = "untold"


def make_note(flash: "Flash", name: str, error: ValueError) -> None:
    note = f"{name} {error}".encode()
    if note not in _notes(flash):
        try:
            flash.write(_FILE, note, True)
        except FlashError:
            flash.unsaved_notes.append(note)


def untold(flash: "Flash") -> list[list[str]]:
    """Return each file that was set aside, and the reason."""
    return [note.decode().split(" ", 1) for note in _notes(flash)]


def mark_told(flash: "Flash") -> None:
    flash.unsaved_notes.clear()
    flash.remove(_FILE)


def _notes(flash: "Flash") -> list[bytes]:
    try:
        notes = [note for note in flash.records(_FILE) if _is_a_note(note)]
    except ValueError:
        flash.remove(_FILE)
        notes = []
    return notes + flash.unsaved_notes


def _is_a_note(note: bytes) -> bool:
    return b" " in note and min(note) >= 32 and max(note) < 127
