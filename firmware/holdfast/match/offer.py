"""Makes the terms of a new match, with all that the other unit may lack."""

from binascii import hexlify

from micropython import const

from holdfast.match.terms import Terms
from holdfast.rules.rows import pack_row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game

# The id and hash of each game that was released, whose terms must stay as they were.
_RELEASED = (
    b" classic:d6d87a38 travel:11f681a8 salvo:b2d2a27e notouch:80f77bdd mini:d4afef64"
    b" captain:16e6b02f admiral:392fcfe9 armada:b22fd399 "
)


def offer(game: "Game", option: int, seats: bytes) -> Terms:
    terms = Terms(game, option, seats)
    released = b" " + game.id.encode() + b":" + hexlify(game.rules_hash) + b" " in _RELEASED
    switched = option and game.most_seats == 2 and game.id != "classic"  # no hash has the switch
    if switched or not released:
        terms.packed += b"\0" + terms.handicap + pack_row(game)
    return terms
