"""Notes of the files that were set aside and why, kept until the player has been told."""

from holdfast.store.flash import UNTOLD, Flash


def untold(flash: Flash) -> list[list[str]]:
    """Return each file that was set aside, and the reason."""
    notes = flash.notes()
    notes += [note for note in sorted(flash.unsaved_notes) if note not in notes]
    return [note.decode().split(" ", 1) for note in notes if _is_a_note(note)]


def mark_told(flash: Flash) -> None:
    flash.unsaved_notes.clear()
    flash.remove(UNTOLD)


def _is_a_note(note: bytes) -> bool:
    return b" " in note and min(note) >= 32 and max(note) < 127
