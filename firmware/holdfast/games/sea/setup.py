"""Sea Battle outside a match: its notes, its terms in words, and the way to the rest."""

from micropython import const

from holdfast.rules.game import HOUSE, Variant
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

_HELPS: "Sequence[Words]" = ((Text.FREE_SHOTS, 5), (Text.FREE_SHOTS, 10), Text.EXTRA_SHOT)
# How many matches in ten each of those wins between equal players, by `make strength`.
_WORTHS = {
    "classic": (6, 7, 9),
    "travel": (6, 7, 9),
    "salvo": (7, 9, 8),
    "notouch": (7, 8, 10),
    "mini": (7, 8, 9),
    "armada": (6, 7, 9),
}


def notes(game: "Game") -> "list[Words]":
    assert isinstance(game, Variant)
    # About half of the sea is shot, by both players, at six seconds a shot.
    minutes = max(game.squares // (14 if game.salvo or game.powers else 10), 1)
    if len(game.options(2)) > 1:
        usual = Text.SWITCH_AGAIN if game.hit_shoots_again else Text.SWITCH_ONE_SHOT
        return [(usual, minutes), (Text.SWITCH_AGAIN, minutes)]
    return [(Text.MINUTES, minutes)]


def describe(terms: "Terms", names: "Sequence[Words]") -> "list[Words]":
    game = terms.game
    assert isinstance(game, Variant)
    turn = Text.HIT_SHOOTS_AGAIN if terms.option or game.hit_shoots_again else Text.ONE_SHOT_A_TURN
    pages: list[Words] = [
        Text.A_SHOT_A_SHIP if game.salvo else Text.A_SHOT_OR_A_POWER if game.powers else turn
    ]
    if game.id == HOUSE:
        lengths = joined(Text.COMMA, [ship.length for ship in game.fleet])
        placing = [Text.MAY_SLANT] * (game.directions == 4) + [Text.MAY_NOT_TOUCH] * game.spaced
        pages.append((Text.SEA_AND_SHIPS, game.rows, game.columns, lengths))
        pages += [joined(Text.BOTH, placing)] if placing else []
    for seat, help in enumerate(terms.handicap):
        if help == len(_HELPS):
            pages.append((Text.HAS_LONGER_SALVO if game.salvo else Text.IS_FORGIVEN, names[seat]))
        elif help:
            pages.append((Text.HAS_HEAD_START, names[seat], 5 * help))
    return pages


def handicaps(terms: "Terms") -> "list[tuple[Words, Words]]":
    id = terms.game.id
    words = Text.WINS_IN_TEN if id in _WORTHS else Text.CLASSIC_WINS_IN_TEN
    worths = _WORTHS.get(id, _WORTHS["classic"])
    return [(help, (words, worth)) for help, worth in zip(_HELPS, worths)]


def guide(part: "Part") -> "Guide":
    part.hold("holdfast.games.sea.guide")
    from holdfast.games.sea import guide

    return guide


def review(part: "Part") -> "Review":
    part.hold("holdfast.games.sea.review")
    from holdfast.games.sea import review

    return review


def edit(ui: "Shell", game: "Game", name: str) -> "Flow[Game | None]":
    assert isinstance(game, Variant)
    views = "holdfast.games.sea.pixel.*", "holdfast.games.sea.led.*"
    with Scene(ui, "holdfast.games.sea.editor", *views) as scene:
        from holdfast.games.sea.editor import SeaEditor

        if ui.surface.has_leds:
            from holdfast.games.sea.led.editor import VIEWS
        else:
            from holdfast.games.sea.pixel.editor import VIEWS
        scene.draw_with(VIEWS)
        return (yield from SeaEditor(game, name).edit(ui))


def sum_up(ui: "Shell", session: "Session") -> "Flow[bool]":
    with Scene(ui, "holdfast.games.sea.summary") as scene:
        from holdfast.games.sea.summary import Summary

        if ui.surface.has_leds:
            from holdfast.games.sea.led.summary import VIEWS
        else:
            from holdfast.games.sea.pixel.summary import VIEWS
        scene.draw_with(VIEWS)
        return (yield from Summary(session).run(ui))


def replay(ui: "Shell") -> "Flow[None]":
    with Scene(ui, "holdfast.games.sea.replay") as scene:
        from holdfast.games.sea.replay import SeaReplay

        if ui.surface.has_leds:
            from holdfast.games.sea.led.replay import VIEWS
        else:
            from holdfast.games.sea.pixel.replay import VIEWS
        scene.draw_with(VIEWS)
        yield from SeaReplay().run(ui)
