"""Looks up the best move in a duel to the last ship, which host_tools/solver/duels.py has found."""

from micropython import const

from holdfast.rules.game import AIMS_LATE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.express import Position, Target
    from holdfast.rules.game import DiceGame

    Move = tuple[int, Target | None, bool]

_SHIPS = const(5)
_LINES = const(326)
_SHORTER_LINES = b"\x00\x01\x06\x1a\x56\xce"  # how many there are, by a line's length
_UNSAID = const(15)


def number_of(position: "Position", goal: int) -> int:
    """Return a position's place in the table, or -1 if it is no such duel."""
    seat = position.turn()
    rivals = [other for other in position.afloat() if other != seat]
    mine, theirs = position.line(seat), position.line(rivals[0])
    to_the_last = (
        position.score(seat) + len(theirs) <= goal >= position.score(rivals[0]) + len(mine)
    )
    return _LINES * _rank(mine) + _rank(theirs) if to_the_last and len(rivals) == 1 else -1


def move_in(game: "DiceGame", position: "Position", place: int) -> "Move | None":
    """Take four bits of the table."""
    moves: list[Move] = []
    for ship in position.line(position.turn()):
        if game.tiles[ship].powers & AIMS_LATE:
            moves += (ship, None, False), (ship, None, True)
        else:
            moves += [(ship, target, False) for target in position.targets(game, ship)]
    return moves[place] if place < _UNSAID else None


def _rank(line: list[int]) -> int:
    """Lines go by their length, and then in dictionary order."""
    unused = list(range(_SHIPS))
    rank = 0
    for ship in line:
        rank = rank * len(unused) + unused.index(ship)
        unused.remove(ship)
    return _SHORTER_LINES[len(line)] + rank
