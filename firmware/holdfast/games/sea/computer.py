"""The computer's shots. Its gunner is handed the answers to them, and no more."""

from micropython import const

from holdfast.games.sea.gunner import CALLED, aim
from holdfast.games.sea.history import WATER
from holdfast.games.sea.match import sea_match, shot_entry
from holdfast.match.terms import HARD
from holdfast.memory import Part
from holdfast.rules.battle import MISS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.history import History
    from holdfast.games.sea.match import SeaMatch
    from holdfast.match.chance import Chance
    from holdfast.match.log import Match
    from holdfast.store.flash import Flash
    from holdfast.typedefs import Steps

_ID_BYTES = const(4)


def shoot(match: "Match", seat: int, whim: "Chance", flash: "Flash") -> "Steps[bytes]":
    match = sea_match(match)
    habits = flash.read("habits-" + match.variant.id)[_ID_BYTES:]
    level = match.terms.level_of(seat)
    if match.variant.powers:
        with Part("holdfast.games.sea.armada.tactics", "holdfast.games.sea.armada.powers"):
            from holdfast.games.sea.armada.tactics import move

            return (yield from move(match, seat, _shots_of(match.history, seat, []), whim, habits))
    squares: list[int] = []
    for _ in range(match.battle.shots_due() if match.battle else 0):
        shots = _shots_of(match.history, seat, squares)
        yield
        squares.append((yield from aim(match.variant, shots, level, whim.below, habits)))
    return shot_entry(*squares)


def hint(match: "SeaMatch", seat: int, whim: "Chance", marked: list[int]) -> "Steps[int]":
    """Return the best square to add to those that are marked."""
    shots = _shots_of(match.history, seat, marked)
    yield
    return (yield from aim(match.variant, shots, HARD, whim.below, b""))


def _shots_of(history: "History", seat: int, called: list[int]) -> bytes:
    shots = bytearray()
    answers = history.answers
    for at, defender in enumerate(history.defenders):
        if defender != seat and answers[at] <= WATER:
            shots.append(history.squares[at])
            shots.append(MISS if answers[at] == WATER else answers[at])
    for square in called:
        shots.extend(bytes((square, CALLED)))
    return bytes(shots)
