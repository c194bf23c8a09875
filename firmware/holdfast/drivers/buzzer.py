"""Plays a tune a note at a time."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_NOTE_MS = const(60)
_HZ = (880, 988, 523, 587, 659, 698, 784)  # A to G


class Buzzer:
    def __init__(self, tone: "Callable[[int, int, int], None]") -> None:
        """`tone` takes a pitch or 0, its milliseconds or 0 at the end, and a volume from 1 to 3."""
        self._tone = tone
        self._tune = b""
        self._played = 0
        self._note_ms = 0

    def play(self, tune: bytes, volume: int) -> None:
        """Start a tune: C to B are notes, c to b are an octave higher, and a dot is a rest."""
        self._tune = tune + b"."
        self._volume = volume
        self._played = self._note_ms = 0

    def stop(self) -> None:
        self._played = len(self._tune)
        self._tone(0, 0, 0)

    def step(self, elapsed_ms: int) -> None:
        if self._played == len(self._tune):
            return
        self._note_ms -= elapsed_ms
        if self._note_ms <= 0:
            self._note_ms = _NOTE_MS
            note = self._tune[self._played]
            self._played += 1
            hz = _HZ[(note & 31) - 1] << (note > 96) if note > 64 else 0
            self._tone(hz, _NOTE_MS * (self._played < len(self._tune)), self._volume)
