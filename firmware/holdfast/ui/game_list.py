"""The list of games, which ends with whether anyone is to get a handicap."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.choices import key_of
from holdfast.text.keys import Text
from holdfast.ui.dialogs import breathe
from holdfast.ui.game_names import game_name
from holdfast.ui.menu import Menu
from holdfast.ui.parts import HOUSE_GAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.store.choices import Choices
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


def pick_game(
    ui: "Shell",
    families: "Families",
    choices: "Choices",
    first: bytes,
    helped: bool,
    until: "Until",
) -> "Flow[tuple[Game | None, int, bool]]":
    """Start at the game with that key. Return a game, its switch, and whether to offer help."""
    games = yield from _games(ui)
    notes = yield from _notes(ui, families, games)
    # A game's switch is on its row, so that the usual game costs no press more.
    switches = [choices.recall(game, [])[0] for game in games] + [helped]
    menu = Menu("", [game_name(game) for game in games] + [Text.HANDICAP])
    menu.switches = [row for row in range(len(games)) if len(notes[row]) > 1]

    def adjust(row: int, step: int) -> None:
        switches[row] += step
        menu.notes = [each[switches[at] % len(each)] for at, each in enumerate(notes)]
        menu.title = Text.WHICH_GAME_HELPED if switches[-1] & 1 else Text.WHICH_GAME

    menu.adjust = adjust
    adjust(0, 0)
    keys = [key_of(game).encode() for game in games]
    menu.index = usual = keys.index(first) if first in keys else 0
    while (row := (yield from menu.run(ui, until))) == len(games):
        adjust(-1, 1)
        menu.index = usual if switches[-1] & 1 else len(games)
    if row is None:
        return None, 0, False
    return games[row], switches[row] % len(notes[row]), switches[-1] & 1 > 0


def _games(ui: "Shell") -> "Flow[list[Game]]":
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import GAMES

    # Grids that a small display can show whole come first.
    games: list[Game] = [game for game in GAMES if 0 < game.columns <= ui.surface.width]
    games += [game for game in GAMES if game not in games]
    yield from breathe(ui)
    if ui.station.flash.exists("house"):
        with Part(*HOUSE_GAMES):
            from holdfast.store.house import HouseGames

            games += HouseGames(ui.station.flash).playable()
    return games


def _notes(ui: "Shell", families: "Families", games: "list[Game]") -> "Flow[list[list[Words]]]":
    notes: list[list[Words]] = [[Text.OFF, Text.ON]] * (len(games) + 1)
    for family in sorted({game.family for game in games}):
        yield from breathe(ui)
        with Part() as part:
            setup = families(family, part).setup(part)
            for row, game in enumerate(games):
                if game.family == family:
                    notes[row] = setup.notes(game)
    return notes
