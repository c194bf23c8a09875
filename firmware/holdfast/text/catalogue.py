"""Turns words into text. A catalogue stays on flash, and the words in use are remembered.

Its file has a slot for each key, so that most texts take one read. A slot is the text's length, and
then the text or, if that is too long for it, its offset in two bytes.
"""

from micropython import const

from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

    from holdfast.typedefs import Words

FOLDER = "/holdfast/text/"
_ZERO = const(48)  # in ASCII
_SLOT_BYTES = const(16)
_REMEMBERED_MOST = const(12)


class Catalogue:
    def __init__(self, language: str) -> None:
        # What stands in for each control that a text may name, as `[back]`.
        self.signs: Sequence[tuple[bytes, Words]] = ()
        self._remembered: dict[int, bytes] = {}
        self.open(language)

    def open(self, language: str) -> None:
        """A language that this unit does not have gives English."""
        self.language = language or "en"
        try:
            self._file: BinaryIO | None = self._open_file()
        except OSError:
            if not language:
                raise
            self.open("")
        self.forget()

    def _open_file(self) -> "BinaryIO":
        file: BinaryIO = open(FOLDER + self.language + ".bin", "rb")  # noqa: SIM115
        return file

    def forget(self) -> None:
        self._remembered.clear()

    def say(self, words: "Words") -> bytes:
        """Keys are negative, so that a count can stand beside one. Raise OSError if flash fails.

        Text is bytes, since MicroPython looks every new string up among all the names it knows.
        """
        if isinstance(words, int):
            return b"%d" % words if words >= 0 else self._remembered.get(words) or self._read(words)
        return words.encode() if isinstance(words, str) else self._fill_in(words)

    def _fill_in(self, words: "tuple[Words, ...]") -> bytes:
        pieces = self.say(words[0]).split(b"$")
        text = pieces.pop(0)
        for piece in pieces:
            text += self.say(words[piece[0] - _ZERO]) + piece[1:]
        # A friend who is called You must not make "You resigned" a lie.
        if words[0] == Text.SOMEONE and text.lower() == self.say(Text.YOU).lower():
            return self.say((Text.QUOTED, text.decode()))
        return text

    def _read(self, key: int) -> bytes:
        # It is put back only if all goes well, since littlefs spoils a file whose read has failed.
        file, self._file = self._file or self._open_file(), None
        file.seek(_SLOT_BYTES * (-1 - key))
        slot = file.read(_SLOT_BYTES)
        if slot[0] < _SLOT_BYTES:
            text: bytes = slot[1 : 1 + slot[0]]
        else:
            file.seek(slot[1] << 8 | slot[2])
            text = file.read(slot[0])
        self._file = file
        if b"[" in text:
            for control, sign in self.signs:
                if control in text:
                    text = text.replace(control, self.say(sign))
            if b"[" in text:  # it tells of a control that this board lacks
                text = b""
        if len(self._remembered) == _REMEMBERED_MOST:
            self.forget()
        self._remembered[key] = text
        return text
