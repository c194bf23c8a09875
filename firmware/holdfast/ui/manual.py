"""Shows a game's rules, a page at a time. They stay on flash until asked for."""

from errno import ENOENT

from micropython import const

from holdfast.memory import Part
from holdfast.rules.game import HOUSE
from holdfast.store.flash import FlashError
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, IN_A_LIST, leaves, step_of
from holdfast.ui.dialogs import Notice, work

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.play.session import Session
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Steps, Until, Words
    from holdfast.ui.shell import Shell


def of_match(ui: "Shell", session: "Session") -> "Flow[None]":
    terms = session.match.terms
    special: list[Words] = []
    if terms.game.id == HOUSE or any(terms.handicap):
        with Part("holdfast.ui.names") as part:
            from holdfast.ui.names import seat_name

            names = [seat_name(session.seats, seat) for seat in range(len(terms.seats))]
            special = session.family.setup(part).describe(terms, names)
    yield from flow(ui, terms.game, special, session.over)


def flow(ui: "Shell", game: "Game", special: "Sequence[Words]", until: "Until") -> "Flow[None]":
    """What is `special` about a match comes before its game's own pages."""
    language = ui.surface.catalogue.language
    number = 0
    while True:
        page, count = yield from work(ui, _find(game, language, number - len(special)))
        count += len(special)
        title, text = page.strip().split("|") if page else (Text.RULES, special[number])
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
