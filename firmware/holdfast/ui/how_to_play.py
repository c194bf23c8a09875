"""The list of guided games, and of each game's rules."""

from micropython import const

from holdfast.rules.games import GAMES
from holdfast.text.keys import Text
from holdfast.ui import manual
from holdfast.ui.game_names import game_name
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_GUIDES = ((Text.LEARN_SEA, "sea"), (Text.LEARN_EXPRESS, "express"))


def browse(ui: "Shell") -> "Flow[str]":
    """Return the family whose guided game is wanted, if any is."""
    families = [game.family for game in GAMES]
    guides = [(words, family) for words, family in _GUIDES if family in families]
    items: list[Words] = [words for words, _ in guides]
    menu = Menu(Text.HOW_TO_PLAY, items + [game_name(game) for game in GAMES])
    while (index := (yield from menu.run(ui))) is not None:
        if index < len(guides):
            return guides[index][1]
        yield from manual.flow(ui, GAMES[index - len(guides)], (), None)
    return ""
