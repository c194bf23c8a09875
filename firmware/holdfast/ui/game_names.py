"""The words for the shipped games and the computer's levels."""

from micropython import const

from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.typedefs import Words

LEVELS = (BEGINNER, EASY, NORMAL, HARD)  # the gentlest first

# By the name in its row, so that a game that an owner has renamed goes by that name.
_GAMES = {
    "Classic": Text.CLASSIC,
    "Travel": Text.TRAVEL,
    "Salvo": Text.SALVO,
    "No-touch": Text.NO_TOUCH,
    "Mini": Text.MINI,
    "Armada": Text.ARMADA,
    "Captain's Game": Text.CAPTAINS_GAME,
    "Admiral's Game": Text.ADMIRALS_GAME,
}


def game_name(game: "Game") -> "Words":
    return _GAMES.get(game.name, game.name)


def level_name(level: int) -> int:
    return (Text.BEGINNER, Text.EASY, Text.NORMAL, Text.HARD)[LEVELS.index(level)]


def level_after(level: int) -> int:
    return LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)]
