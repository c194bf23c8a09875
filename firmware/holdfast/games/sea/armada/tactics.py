"""The computer's use of its powers. Like its gunner, it is handed the answers and no more."""

from micropython import const

from holdfast.games.sea.armada.match import ArmadaMatch, power_entry
from holdfast.games.sea.armada.powers import BROADSIDE, SONAR, STRIKE, TORPEDO, reach, ready
from holdfast.games.sea.gunner import best_square, survey
from holdfast.games.sea.history import ECHO, WATER
from holdfast.games.sea.match import shot_entry
from holdfast.match.terms import HARD
from holdfast.rules.battle import MISS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from holdfast.games.sea.history import History
    from holdfast.games.sea.match import SeaMatch
    from holdfast.match.chance import Chance
    from holdfast.rules.game import Variant
    from holdfast.typedefs import Steps

    # The centre of a sonar's block, its count, and how many shots had been answered by then.
    Echo = tuple[int, int, int] | None

PLAIN_SHOT = const(-1)
_DAWDLES_ONE_IN = const(4)  # below Hard, it thinks of a power only now and then
_USUAL_WATER_A_SHIP = const(6)  # squares of sea for each square of ship


def move(
    match: "SeaMatch", seat: int, shots: bytes, whim: "Chance", habits: bytes
) -> "Steps[bytes]":
    assert isinstance(match, ArmadaMatch)
    echo, level = _last_echo(match.history, seat), match.terms.level_of(seat)
    yield
    order, square = yield from choose(
        match.variant, shots, echo, ready(match), level, whim.below, habits
    )
    return shot_entry(square) if order == PLAIN_SHOT else power_entry(order, square)


def _last_echo(history: "History", seat: int) -> "Echo":
    shots = 0
    for at, answer in enumerate(history.answers):
        if history.defenders[at] != seat:
            if answer >= ECHO:
                return history.squares[at], answer - ECHO, shots
            shots += answer < WATER
    return None


def choose(
    variant: "Variant",
    shots: bytes,
    echo: "Echo",
    offered: "Sequence[int]",
    level: int,
    below: "Callable[[int], int]",
    habits: bytes,
) -> "Steps[tuple[int, int]]":
    """Return an order or PLAIN_SHOT, and its square. A power that waits may sink with its ship."""
    block, left = _still_hidden(variant, shots, echo)
    if not left:
        shots += b"".join([bytes((square, MISS)) for square in block])
    sea, scores, wounds = yield from survey(variant, shots, level, below, habits)
    columns = variant.columns
    for square in block if left else ():
        at = square + square // columns
        scores[at] = scores[at] // len(block) * (_USUAL_WATER_A_SHIP * left + 4)
    orders = (
        _orders_to_weigh(offered, wounds) if level == HARD or not below(_DAWDLES_ONE_IN) else []
    )
    best, choice = 0, (PLAIN_SHOT, best_square(variant, sea, scores, level, wounds, below))
    if orders:
        yield
        for at in range(len(scores)):
            scores[at] = (scores[at] >> 4) + 1
        for at in range(0, len(shots), 2):
            scores[shots[at] + shots[at] // columns] = 0
    for order in orders:
        for square in _centres(variant, order, choice[1], below):
            yield
            worth = sum([scores[at + at // columns] for at in reach(variant, order, square)])
            if worth > best:
                best, choice = worth, (order, square)
    return choice


def _still_hidden(variant: "Variant", shots: bytes, echo: "Echo") -> tuple[list[int], int]:
    """Return the unshot squares of the sonar's block, and how many of them hold a ship."""
    if not echo:
        return [], 0
    centre, left, before = echo
    block = reach(variant, SONAR << 1, centre)
    for at in range(0, len(shots), 2):
        if shots[at] in block:
            block.remove(shots[at])
            left -= at >= 2 * before and shots[at + 1] != MISS
    return block, left


def _orders_to_weigh(offered: "Sequence[int]", wounds: int) -> list[int]:
    """A broadside finishes a ship that is hit. A sonar and a torpedo are for finding one."""
    powers = [order >> 1 for order in offered]
    liked = (BROADSIDE,) if wounds else (TORPEDO, STRIKE, SONAR, BROADSIDE)
    for power in liked:
        if power in powers:
            return [order for order in offered if order >> 1 == power]
    return []


def _centres(variant: "Variant", order: int, best: int, below: "Callable[[int], int]") -> list[int]:
    """To weigh every square would take too long, so try a few, and those by the best one."""
    near = reach(variant, order if order >> 1 == BROADSIDE else STRIKE, best)
    return near + [below(variant.squares) for _ in range(5)]
