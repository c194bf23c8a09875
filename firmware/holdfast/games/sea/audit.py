"""Checks a revealed Sea Battle fleet against the rules and the answers that it gave."""

from micropython import const

from holdfast.games.sea.history import ECHO, WATER
from holdfast.rules.battle import MISS, Waters
from holdfast.rules.fleet import Fleet
from holdfast.rules.placement import Placement

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.sea.history import History
    from holdfast.rules.game import Variant
    from holdfast.typedefs import Steps


def lawful_fleet(variant: "Variant", packed: bytes) -> Fleet | None:
    return Fleet(variant, packed) if Placement.unpack(variant, packed) else None


def first_lie(fleet: Fleet, history: "History", side: int) -> "Steps[int | None]":
    """Return the first square for which a side's answer does not fit its fleet."""
    waters = Waters(fleet.variant)
    for at, square in enumerate(history.squares):
        if at % 8 == 0:
            yield
        given = history.answers[at]
        if history.defenders[at] != side:
            continue
        if given >= ECHO:
            if given != ECHO + _true_echo(fleet, waters, square):
                return square
        elif given <= WATER:
            answer = waters.true_answer(fleet, square)
            if answer != (MISS if given == WATER else given):
                return square
            waters.record(square, answer)
    return None


def _true_echo(fleet: Fleet, waters: Waters, square: int) -> int:
    from holdfast.games.sea.armada.powers import SONAR, reach

    block = reach(fleet.variant, SONAR << 1, square)
    return sum([fleet.index_at(at) >= 0 and not waters.is_hit(at) for at in block])
