"""Looks back on a match of Express: its feats, its turning point, and how near the loser came."""

from micropython import const

from holdfast.games.express.match import express_match
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.play.merits import LUCKY_DICE, UNSCATHED
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.match.log import Match
    from holdfast.typedefs import Words

_LONG_ENOUGH = const(3)  # points


def feats(match: "Match", seat: int) -> int:
    match = express_match(match)
    if match.winner != seat:
        return 0
    whole = len(match.position.line(seat)) == len(match.game.tiles)
    return LUCKY_DICE | UNSCATHED * (whole and match.terms.option >= _LONG_ENOUGH)


def story(match: "Match", names: "Sequence[Words]") -> "Words":
    match = express_match(match)
    losers = [seat for seat in range(len(names)) if seat != match.winner]
    second = max(losers, key=match.position.score)
    short = match.terms.option - match.position.score(second)
    near = Text.ONE_SHIP_SHORT if short == 1 else Text.SHIPS_SHORT, names[second], short
    attack = match.turning_point
    if not (attack and attack.target and attack.before.turn() == match.winner):
        return near
    turn = Text.TURNED_WHEN, TILE_NAMES[attack.ship], TILE_NAMES[attack.target.ship]
    return Text.BOTH, turn, near
