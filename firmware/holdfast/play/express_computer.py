"""The computer in a seat of Battleship Express."""

from micropython import const

from holdfast.ai import captain
from holdfast.match.express import attack_entry, target_entry

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from holdfast.match.express import ExpressMatch
    from holdfast.play.session import Session

_HARD = const(3)


def prepare(session: "Session", seat: int) -> "Generator[None, None, None]":
    match: ExpressMatch = session.match  # type: ignore[assignment]
    terms = match.terms
    below = session.whim(seat).below
    session.hide(
        seat, captain.order(match.game, terms.level_of(seat), below, _table(session), terms.option)
    )
    yield


def move(session: "Session", seat: int) -> "Generator[None, None, None]":
    """Begin an attack, or name the target of one that has rolled without."""
    match: ExpressMatch = session.match  # type: ignore[assignment]
    ship, target, stay = yield from hint(session, seat, match.terms.level_of(seat))
    entry = target_entry(target) if match.attack and target else attack_entry(ship, target, stay)
    session.move(entry, seat)


def hint(
    session: "Session", seat: int, level: int = _HARD
) -> "Generator[None, None, tuple[int, tuple[int, int] | None, bool]]":
    match: ExpressMatch = session.match  # type: ignore[assignment]
    goal = match.terms.option
    below = session.whim(seat).below
    return captain.choose(
        match.game, match.position, match.attack, goal, level, below, _table(session)
    )


def _table(session: "Session") -> bytes:
    with open("/holdfast/ai/" + session.match.terms.game.id + ".bin", "rb") as file:
        table: bytes = file.read()
    return table
