"""Reads names, peers and terms from the air or the flash. A match that is running needs none."""

from micropython import const

from holdfast.link.peer import NAME_LONGEST, Peer
from holdfast.match.terms import BEGINNER, HARD, SEATS_AT, Terms, seat_byte
from holdfast.memory import Part
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game

_LONGEST_ID = const(18)


def clean_name(raw: bytes) -> str:
    """Return a name as letters, digits and spaces, so that it is safe to show."""
    letters = [chr(code) for code in raw[:NAME_LONGEST] if code < 128]
    return "".join([c for c in letters if c.isalpha() or c.isdigit() or c == " "]).strip() or "Pal"


def unpack_peer(packed: bytes) -> Peer:
    return Peer(packed[:6], packed[6:38], clean_name(packed[70:]), packed[38:70])


def unpack_terms(packed: bytes) -> Terms | None:
    """Return the terms, unless this unit cannot play by them."""
    try:
        return read_terms(packed)
    except ValueError:
        return None


def read_terms(packed: bytes) -> Terms:
    """Raise ValueError with the key of the reason, if this unit cannot play by them."""
    count = packed[SEATS_AT - 1] if len(packed) > SEATS_AT else 0
    seats = packed[SEATS_AT : SEATS_AT + count]
    id, *more = packed[SEATS_AT + count :].split(b"\0", 1)
    handicap, row = (more[0][:count], more[0][count:]) if more else (bytes(count), b"")
    if not (2 <= count == len(handicap) and 0 < len(id) <= _LONGEST_ID and max(id) < 128):
        raise ValueError(Text.UNKNOWN_RULES)
    game = _game(id.decode(), packed[:4], packed[4], count, row)
    # The seats of a game for two are its sides.
    crossed = game.most_seats == 2 and (seats[0] & 1 or not seats[1] & 1)
    top_level = BEGINNER if game.most_seats == 2 else HARD
    if crossed or count > game.most_seats or max(seats) > seat_byte(1, top_level):
        raise ValueError(Text.UNKNOWN_RULES)
    if packed[4] not in game.options(count) or not game.allows(handicap, packed[4]):
        raise ValueError(Text.UNKNOWN_RULES)
    terms = Terms(game, packed[4], seats)
    terms.handicap = handicap
    terms.packed = packed
    return terms


def _game(id: str, rules_hash: bytes, option: int, seats: int, row: bytes) -> "Game":
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import find_game

        game = find_game(id)
    if game and game.rules_hash == rules_hash and option in game.options(seats):
        return game
    with Part("holdfast.rules.rows", "holdfast.rules.limits"):
        from holdfast.rules.rows import unpack_row

        return unpack_row(row, id)
