"""Shows a game's rules, a page at a time. They stay on flash until asked for."""

from errno import ENOENT

from micropython import const

from holdfast.memory import Part
from holdfast.store.flash import FlashError
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, IN_A_LIST, leaves, step_of
from holdfast.ui.dialogs import Notice, work
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Steps, Until, Words
    from holdfast.ui.shell import Shell


def browse(ui: "Shell") -> "Flow[None]":
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import GAMES
    menu = Menu(Text.HOW_TO_PLAY, [game.name for game in GAMES], Text.READ)
    while (index := (yield from menu.run(ui))) is not None:
        yield from flow(ui, GAMES[index], (), None)


def flow(ui: "Shell", game: "Game", special: "Sequence[Words]", until: "Until") -> "Flow[None]":
    """What is `special` about a match comes before its game's own pages."""
    number = 0
    while True:
        page, count = yield from work(ui, _find(game, number - len(special)))
        count += len(special)
        title, text = page.strip().split("|") if page else (game.name, special[number])
        last = number + 1 == count
        notice = Notice(title, text, Text.DONE if last else Text.NEXT, Text.CLOSE)
        notice.page = Text.OUT_OF, number + 1, count
        notice.moves = IN_A_LIST
        ui.show(notice)
        while not (action := (yield)):
            if until and until():
                return
        if leaves(action) or (action == CHOOSE and last):
            return
        number = min(max(number + (action == CHOOSE) + step_of(action), 0), count - 1)


def _find(game: "Game", number: int) -> "Steps[tuple[str, int]]":
    """Return a page, and how many there are: the game's own, if any, and then its family's."""
    page = ""
    count = 0
    for name in (game.id, game.family):
        yield
        try:
            with open("/holdfast/pages/" + name + ".txt") as file:
                while line := file.readline():
                    page = line if count == number else page
                    count += 1
        except OSError as error:
            if error.errno != ENOENT:
                raise FlashError(error)
    return page, count
