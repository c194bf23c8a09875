"""Battleship Express, as the rest of the firmware sees it. Each part is loaded only when needed."""

from micropython import const

from holdfast.memory import Part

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
    part.hold("holdfast.games.express.setup")
    from holdfast.games.express import setup

    return setup


def new_match(id: bytes, terms: "Terms") -> "Match":
    from holdfast.games.express.match import ExpressMatch

    return ExpressMatch(id, terms)


def think(match: "Match", seat: int, whim: "Chance", flash: "Flash") -> "Steps[bytes]":
    from holdfast.games.express.match import ROLL_ENTRY, express_match

    match = express_match(match)
    if match.attack and match.attack.target:
        return ROLL_ENTRY
    with Part(
        "holdfast.games.express.computer",
        "holdfast.games.express.captain",
        "holdfast.games.express.duels",
    ):
        from holdfast.games.express import computer

        step = computer.move if match.seals[seat] else computer.line_up
        choice = yield from step(match, match.terms.level_of(seat), whim)
    yield
    return choice


def learn(match: "Match", seat: int, flash: "Flash") -> "Steps[None]":
    yield


def skip(match: "Match", journal: "Journal") -> int:
    with Part("holdfast.games.express.bookmark"):
        from holdfast.games.express import bookmark

        return bookmark.skip(match, journal)


def play(ui: "Shell", session: "Session") -> "Flow[None]":
    with Part("holdfast.games.express.stages", "holdfast.ui.names"):
        from holdfast.games.express import stages

        yield from stages.flow(ui, session)
