"""The guided match of Express: a short duel, and a tip for each thing as it first happens."""

from micropython import const

from holdfast.match.terms import EASY, Terms, seat_byte
from holdfast.memory import Part
from holdfast.rules.game import DiceGame
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_GOAL = const(2)

BRIEFLY = {
    Text.TIP_LINE: Text.BRIEF_LINE,
    Text.TIP_ATTACKER: Text.BRIEF_ATTACKER,
    Text.TIP_TARGET: Text.BRIEF_TARGET,
    Text.TIP_DICE: Text.BRIEF_DICE,
    Text.TIP_ROLL_AGAIN: Text.BRIEF_ROLL_AGAIN,
}
ACTION_AFTER: dict[int, int] = {}


def terms() -> Terms:
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import GAMES

        game = next(game for game in GAMES if isinstance(game, DiceGame))
    return Terms(game, _GOAL, bytes((seat_byte(0), seat_byte(1, EASY))))


def tip(screen: "Any") -> int:
    """A screen goes by its name, since to import its class would keep its code loaded."""
    kind = type(screen).__name__
    if kind == "Ordering":
        return Text.TIP_LINE
    if kind == "Dice" and not screen.who:
        return Text.TIP_ROLL_AGAIN if screen.asks else Text.TIP_DICE
    if kind == "Table" and screen.lit and not screen.announcing:
        return Text.TIP_TARGET if screen.percents else Text.TIP_ATTACKER
    return 0
