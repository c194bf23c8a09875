"""What the editors of all families share."""

from micropython import const

from holdfast.rules.limits import fault_of
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice
from holdfast.ui.dials import set_dials
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_HEADINGS = {
    Text.BAD_GRID: Text.TOO_WIDE,
    Text.BAD_FLEET: Text.TOO_MANY_SQUARES,
    Text.BAD_SHIP: Text.SHIP_TOO_LONG,
    Text.UNSINKABLE: Text.TOO_STRONG,
}


class Editor(Menu):
    """A game may stray beyond the limits on the way to another, but cannot be saved there."""

    fault = 0

    def __init__(self) -> None:
        super().__init__("", (), Text.SAVE)
        self.back = Text.CANCEL

    def offer(self, game: "Game", rows: "Sequence[tuple[Words, Words]]") -> None:
        self.game = game
        self.fault = fault_of(game)
        self.title = _HEADINGS.get(self.fault, Text.TOO_CROWDED) if self.fault else game.name
        set_dials(self, rows, self.change)

    def edit(self, ui: "Shell") -> "Flow[Game | None]":
        self.change(0, 0)
        first = self.game.rules_hash
        while True:
            if (yield from self.run(ui)) is None:
                if self.game.rules_hash == first or (yield from _may_discard(ui)):
                    return None
            elif self.fault:
                yield from Notice(Text.CANNOT_SAVE, self.fault).run(ui)
            else:
                return self.game

    if TYPE_CHECKING:
        # Turn a row's dial, and `offer` the game that this makes.
        def change(self, row: int, step: int) -> None: ...


def _may_discard(ui: "Shell") -> "Flow[bool]":
    menu = Menu(Text.NOT_SAVED_YET, (Text.GO_ON_EDITING, Text.DISCARD))
    menu.grave = True
    return (yield from menu.run(ui)) == 1
