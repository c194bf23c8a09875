"""Shows a game's rules, a page at a time. They stay on flash until asked for."""

from errno import ENOENT

from micropython import const

from holdfast.memory import Part
from holdfast.store.flash import FlashError
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, IN_A_LIST, leaves, step_of
from holdfast.ui.dialogs import Notice, work
from holdfast.ui.game_names import game_name
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Steps, Until, Words
    from holdfast.ui.shell import Shell

_GUIDES = ((Text.LEARN_SEA, "sea"), (Text.LEARN_EXPRESS, "express"))


def browse(ui: "Shell") -> "Flow[str]":
    """Return the family whose guided game is wanted, if any is."""
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import GAMES
    guides = [(words, name) for words, name in _GUIDES if any(g.family == name for g in GAMES)]
    items: list[Words] = [words for words, _ in guides]
    menu = Menu(Text.HOW_TO_PLAY, items + [game_name(game) for game in GAMES])
    while (index := (yield from menu.run(ui))) is not None:
        if index < len(guides):
            return guides[index][1]
        yield from flow(ui, GAMES[index - len(guides)], (), None)
    return ""


def flow(ui: "Shell", game: "Game", special: "Sequence[Words]", until: "Until") -> "Flow[None]":
    """What is `special` about a match comes before its game's own pages."""
    language = ui.surface.catalogue.language
    number = 0
    while True:
        page, count = yield from work(ui, _find(game, language, number - len(special)))
        count += len(special)
        title, text = page.strip().split("|") if page else (game_name(game), special[number])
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


def _find(game: "Game", language: str, number: int) -> "Steps[tuple[str, int]]":
    """Return a page, and how many there are: the game's own, if any, and then its family's."""
    page = ""
    count = 0
    for name in (game.id, game.family):
        for path in (language + "-" + name, name)[language == "en" :]:
            yield
            try:
                with open("/holdfast/pages/" + path + ".txt") as file:
                    while line := file.readline():
                        page = line if count == number else page
                        count += 1
                break
            except OSError as error:
                if error.errno != ENOENT:
                    raise FlashError(error)
    return page, count
