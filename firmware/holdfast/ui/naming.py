"""Spelling a name."""

from micropython import const

from holdfast.link.peer import NAME_LONGEST
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, DOWN, ON_A_GRID, POINT, TYPED, UP, down_of, moved
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_LETTERS = " abcdefghijklmnopqrstuvwxyz0123456789"


class Naming(Screen):
    """Each word gets its capital by itself."""

    content = ("title", "text", "index")
    moves = ON_A_GRID
    choose = Text.SAVE
    back = Text.CANCEL
    spares = (DOWN, Text.LETTER_AFTER), (UP, Text.LETTER_BEFORE)
    spells = True

    def __init__(self, title: "Words", name: str) -> None:
        self.title = title
        self._letters = list((name.lower() + " " * NAME_LONGEST)[:NAME_LONGEST])
        self._untouched = True

    def text(self) -> str:
        words = "".join(self._letters).split(" ")
        return " ".join([word[:1].upper() + word[1:] for word in words])

    def places(self) -> bytes:
        return bytes(NAME_LONGEST)

    def run(self, ui: "Shell") -> "Flow[str | None]":
        """Return the name, which is empty for the unit's own, or None if it is cancelled."""
        ui.show(self)
        while (action := (yield)) != CHOOSE:
            if action == BACK:
                return None
            if TYPED <= action < POINT:
                self._type(action - TYPED)
            elif down_of(action):
                at = _LETTERS.find(self._letters[self.index]) + down_of(action)
                self._letters[self.index] = _LETTERS[at % len(_LETTERS)]
            else:
                self.index = moved(self.index, action, NAME_LONGEST)
            if action:
                self.dirty = True
                self._untouched = False
        return " ".join(self.text().split())

    def _type(self, code: int) -> None:
        """Typing straight away replaces the old name."""
        if self._untouched:
            self._letters = [" "] * NAME_LONGEST
        if not code and self._letters[self.index] == " ":
            self.index = max(self.index - 1, 0)
        self._letters[self.index] = chr(code or ord(" "))
        self.index = min(self.index + (code > 0), NAME_LONGEST - 1)
