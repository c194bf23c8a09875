"""A list to choose from. Import it within `dialogs.menus`."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, IN_A_LIST, RIGHT, across_of, leaves, moved
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell


class Menu(Screen):
    content: tuple[str, ...] = ("title", "items", "index", "notes", "dials")
    moves = IN_A_LIST
    back: "Words" = Text.BACK
    switches: "Sequence[int]" = ()  # the rows that have a second choice, made by a move across
    adjust: "Callable[[int, int], None] | None" = None  # takes a row, and a step left or right

    def __init__(
        self, title: "Words", items: "Sequence[Words]", choose: "Words" = Text.CHOOSE
    ) -> None:
        self.title = title
        self.items: Sequence[Words] = list(items)
        self.choose = choose
        self.index = 0
        self.notes: Sequence[Words] = []  # a few words beside each item
        self.dials: list[int] = []  # the rows whose note is a value that can be changed

    def declare(self) -> None:
        if self.switches:
            self.spares = ((RIGHT, Text.CHANGE),) if self.index in self.switches else ()

    def places(self) -> bytes:
        return bytes(len(self.items))

    def run(self, ui: "Shell", until: "Until" = None) -> "Flow[int | None]":
        """Return the index chosen, or None for going back or once `until()` holds."""
        ui.show(self)
        while not (until and until()):
            action = yield
            if leaves(action):
                break
            if action and self.items:
                if action == CHOOSE:
                    return self.index
                if self.adjust and across_of(action):
                    self.adjust(self.index, across_of(action))
                else:
                    self.index = moved(self.index, action, len(self.items))
                self.dirty = True
        return None
