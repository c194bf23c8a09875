"""Express outside a match: its notes, its terms in words, and the way to the rest."""

from micropython import const

from holdfast.games.express.tiles import TILE_NAMES, tile_powers
from holdfast.rules.game import HOUSE, DiceGame
from holdfast.text.keys import Text
from holdfast.ui.dialogs import joined
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.match.terms import Terms
    from holdfast.memory import Part
    from holdfast.play.family import Review
    from holdfast.play.session import Session
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.family import Guide
    from holdfast.ui.shell import Shell

_MINUTES = const(8)  # of a duel to 5
_HELPS = (Text.ONE_POINT, Text.TWO_POINTS)
# For a duel to 2, 3, 4 and 5: how many matches in ten each of those wins between equal players,
# by `make strength`.
_WORTHS = ((9,), (8, 9), (7, 9), (8, 9))


def notes(game: "Game") -> "list[Words]":
    return [(Text.DICE_MINUTES, _MINUTES)]


def describe(terms: "Terms", names: "Sequence[Words]") -> "list[Words]":
    game = terms.game
    assert isinstance(game, DiceGame)
    pages: list[Words] = [(Text.SENTENCE, (Text.BOTH, Text.FIRST_TO, terms.option))]
    if len(names) > 2:
        seats = joined(Text.COMMA, [(Text.SCORED, at + 1, n) for at, n in enumerate(names)])
        pages.append((Text.BOTH, Text.FLEETS, seats))
    for ship, tile in enumerate(game.tiles if game.id == HOUSE else ()):
        powers = joined(Text.COMMA, tile_powers(tile))
        name = TILE_NAMES[ship]
        pages.append((Text.TILE_IN_WORDS, name, tile.dice, tile.rolls, tile.defense, powers))
    for seat, points in enumerate(terms.handicap):
        if points:
            pages.append((Text.STARTS_WITH, names[seat], _HELPS[points - 1]))
    return pages


def handicaps(terms: "Terms") -> "list[tuple[Words, Words]]":
    if terms.option == 1:
        return []
    words = Text.WINS_IN_TEN if len(terms.seats) == 2 else Text.DUEL_WINS_IN_TEN
    worths = _WORTHS[min(terms.option, 5) - 2]
    return [(help, (words, worth)) for help, worth in zip(_HELPS, worths)]


def guide(part: "Part") -> "Guide":
    part.hold("holdfast.games.express.guide")
    from holdfast.games.express import guide

    return guide


def review(part: "Part") -> "Review":
    part.hold("holdfast.games.express.review")
    from holdfast.games.express import review

    return review


def edit(ui: "Shell", game: "Game", name: str) -> "Flow[Game | None]":
    assert isinstance(game, DiceGame)
    views = "holdfast.games.express.pixel.*", "holdfast.games.express.led.*"
    with Scene(ui, "holdfast.games.express.editor", *views) as scene:
        from holdfast.games.express.editor import TileEditor

        if ui.surface.has_leds:
            from holdfast.games.express.led.editor import VIEWS
        else:
            from holdfast.games.express.pixel.editor import VIEWS
        scene.draw_with(VIEWS)
        return (yield from TileEditor(game, name).edit(ui))


def sum_up(ui: "Shell", session: "Session") -> "Flow[bool]":
    with Scene(ui, "holdfast.games.express.summary") as scene:
        from holdfast.games.express.summary import Standings

        if ui.surface.has_leds:
            from holdfast.games.express.led.summary import VIEWS
        else:
            from holdfast.games.express.pixel.summary import VIEWS
        scene.draw_with(VIEWS)
        return (yield from Standings(session).run(ui))


def replay(ui: "Shell") -> "Flow[None]":
    with Scene(ui, "holdfast.games.express.replay", "holdfast.ui.pixel.headline") as scene:
        from holdfast.games.express.replay import ExpressReplay

        if ui.surface.has_leds:
            from holdfast.games.express.led.replay import VIEWS
        else:
            from holdfast.games.express.pixel.replay import VIEWS
        scene.draw_with(VIEWS)
        yield from ExpressReplay().run(ui)
