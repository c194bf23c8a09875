"""Sea Battle, as the rest of the firmware sees it. Each part is loaded only while it is needed."""

from micropython import const

from holdfast.memory import Part
from holdfast.rules.game import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.chance import Chance
    from holdfast.match.log import Match
    from holdfast.match.terms import Terms
    from holdfast.play.session import Session
    from holdfast.store.flash import Flash
    from holdfast.store.journal import Journal
    from holdfast.typedefs import Flow, Steps
    from holdfast.ui.family import Setup
    from holdfast.ui.shell import Shell


def setup(part: Part) -> "Setup":
    part.hold("holdfast.games.sea.setup")
    from holdfast.games.sea import setup

    return setup


def new_match(id: bytes, terms: "Terms") -> "Match":
    assert isinstance(terms.game, Variant)
    if terms.game.powers:
        from holdfast.games.sea.armada.match import ArmadaMatch

        return ArmadaMatch(id, terms)
    from holdfast.games.sea.match import SeaMatch

    return SeaMatch(id, terms)


def think(match: "Match", seat: int, whim: "Chance", flash: "Flash") -> "Steps[bytes]":
    if match.seals[seat]:
        with Part("holdfast.games.sea.computer", "holdfast.games.sea.gunner"):
            from holdfast.games.sea.computer import shoot

            return (yield from shoot(match, seat, whim, flash))
    with Part("holdfast.games.sea.dockyard", "holdfast.rules.placement"):
        from holdfast.games.sea.dockyard import place

        terms = match.terms
        assert isinstance(terms.game, Variant)
        return (yield from place(terms.game, terms.level_of(seat), whim.below))


def learn(match: "Match", seat: int, flash: "Flash") -> "Steps[None]":
    with Part("holdfast.games.sea.habits"):
        from holdfast.games.sea.habits import study

        yield from study(match, 1 - seat, flash)


def skip(match: "Match", journal: "Journal") -> int:
    return 0


def play(ui: "Shell", session: "Session") -> "Flow[None]":
    with Part("holdfast.games.sea.stages"):
        from holdfast.games.sea import stages

        yield from stages.flow(ui, session)
