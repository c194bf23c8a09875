"""Shows a game's rules, a page at a time. They stay on flash until asked for."""

from micropython import const

from holdfast.keys import HOLD_B, A, B
from holdfast.ui.screens import Notice, key_step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.games import Game
    from holdfast.ui.screens import Flow, Until
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", game: "Game", until: "Until") -> "Flow[None]":
    pages = _pages(game.id) + _pages(game.family)
    number = 0
    while number < len(pages):
        title, text = pages[number].strip().split("|")
        notice = Notice(title, text, "Next" if number + 1 < len(pages) else "Done", "Close")
        notice.page = f"{number + 1}/{len(pages)}"
        ui.show(notice)
        while not (key := (yield)):
            if until and until():
                return
        if key == B or key == HOLD_B:
            return
        number = number + 1 if key == A else min(max(number + key_step(key), 0), len(pages) - 1)


def _pages(name: str) -> list[str]:
    """Return a file's lines, each a title, a bar and a text. A game need not have a file."""
    try:
        with open("/holdfast/ui/pages/" + name + ".txt") as file:
            return list(file)
    except OSError:
        return []
