"""The computer in a seat of Battleship Express."""

from micropython import const

from holdfast.games.express import captain
from holdfast.games.express.match import attack_entry, target_entry
from holdfast.memory import Part
from holdfast.rules.game import HOUSE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from holdfast.games.express.captain import Table
    from holdfast.games.express.match import ExpressMatch
    from holdfast.match.chance import Chance
    from holdfast.rules.express import Target
    from holdfast.typedefs import Steps

    Result = TypeVar("Result")

HARD = const(3)


class _Table:
    """A game's table, left on flash, since it is half the size of the heap."""

    def __init__(self, match: "ExpressMatch") -> None:
        self.file = open("/holdfast/games/express/" + match.game.id + ".bin", "rb")  # noqa: SIM115

    def __getitem__(self, part: slice) -> bytes:
        self.file.seek(part.start)
        piece: bytes = self.file.read(part.stop - part.start)
        return piece


def _consult(match: "ExpressMatch", plan: "Callable[[Table], Steps[Result]]") -> "Steps[Result]":
    yield
    if match.game.id != HOUSE:
        table = _Table(match)
        with table.file:
            return (yield from plan(table))
    with Part("holdfast.games.express.reckoning"):
        from holdfast.games.express.reckoning import Reckoning

        reckoning = Reckoning(match.game)
        yield from reckoning.work_out()
        return (yield from plan(reckoning))


def line_up(match: "ExpressMatch", level: int, whim: "Chance") -> "Steps[bytes]":
    def plan(table: "Table") -> "Steps[bytes]":
        yield
        return captain.order(match.game, level, whim.below, table, match.terms.option)

    return _consult(match, plan)


def move(match: "ExpressMatch", level: int, whim: "Chance") -> "Steps[bytes]":
    """Begin an attack, or name the target of one that has rolled without."""
    ship, target, stay = yield from advise(match, level, whim)
    return target_entry(target) if match.attack and target else attack_entry(ship, target, stay)


def advise(
    match: "ExpressMatch", level: int, whim: "Chance"
) -> "Steps[tuple[int, Target | None, bool]]":
    """Return the attacker, its target, and whether it stays in its place."""
    goal = match.terms.option
    return _consult(
        match,
        lambda table: captain.choose(
            match.game, match.position, match.attack, goal, level, whim.below, table
        ),
    )
