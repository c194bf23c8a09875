"""The list of house games: making, changing, naming and removing one, and keeping a friend's."""

from micropython import const

from holdfast.memory import Part
from holdfast.rules.limits import fault_of
from holdfast.store.flash import FlashError
from holdfast.store.house import MOST, HouseGames
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice, breathe, flash_title
from holdfast.ui.game_names import game_name
from holdfast.ui.menu import Menu
from holdfast.ui.spelling import ask_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", families: "Families") -> "Flow[None]":
    house = HouseGames(ui.station.flash)
    menu = Menu(Text.HOUSE_RULES, ())
    while True:
        yield from breathe(ui)
        menu.items = _names(house) + [Text.NEW_GAME] * (len(house.rows) < MOST)
        place = yield from menu.run(ui)
        if place is None:
            return
        if place < len(house.rows):
            yield from _manage(ui, families, house, place)
        elif game := (yield from _make(ui, families, house)):
            yield from _save(ui, house, place, game)


def offer_to_keep(ui: "Shell", game: "Game") -> "Flow[None]":
    house = HouseGames(ui.station.flash)
    if house.has(game) or fault_of(game):  # The table of games allows tiles that these do not.
        return
    question = Notice(Text.ASK_KEEP, (Text.KEEP_AS_HOUSE, game.name), Text.KEEP, Text.NO_THANKS)
    if (yield from question.run(ui, None, True)) != CHOOSE:
        return
    place = len(house.rows)
    if place == MOST:
        menu = Menu(Text.IN_PLACE_OF, [Text.KEEP_MY_FOUR] + _names(house))
        menu.grave = True
        place = ((yield from menu.run(ui)) or 0) - 1
    if place < 0:
        return
    others = _names(house)
    del others[place : place + 1]
    if game.name in others:  # everyone's first game is called House 1
        game.name = _free_name(others)
        yield from _offer_to_rename(ui, game)
    yield from _save(ui, house, place, game)


def _names(house: HouseGames) -> "list[Words]":
    games = map(house.game, range(len(house.rows)))
    return [Text.CANNOT_BE_PLAYED if isinstance(game, int) else game.name for game in games]


def _make(ui: "Shell", families: "Families", house: HouseGames) -> "Flow[Game | None]":
    with Part("holdfast.rules.games"):
        from holdfast.rules.games import GAMES

        games = list(GAMES) + house.playable()
    index = yield from Menu(Text.START_FROM, [game_name(game) for game in games]).run(ui)
    if index is None:
        return None
    game = yield from _edit(ui, families, games[index], _free_name(_names(house)))
    if game:
        yield from _offer_to_rename(ui, game)
    return game


def _free_name(taken: "list[Words]") -> str:
    """A game gets a name, so that spelling one is a choice: it is slow with few buttons."""
    names = [f"House {number + 1}" for number in range(MOST)]
    return next(name for name in names if name not in taken)


def _offer_to_rename(ui: "Shell", game: "Game") -> "Flow[None]":
    question = Notice(Text.ASK_NAME, (Text.IT_IS_CALLED, game.name), Text.OK, Text.RENAME)
    if (yield from question.run(ui, None, True)) != CHOOSE:
        game.name = (yield from ask_name(ui, Text.NAME_THE_GAME, game.name)) or game.name


def _manage(ui: "Shell", families: "Families", house: HouseGames, place: int) -> "Flow[None]":
    game = house.game(place)
    if isinstance(game, int):
        question = Notice(Text.CANNOT_BE_PLAYED, game, Text.REMOVE, Text.KEEP)
    else:
        choice = yield from Menu(game.name, (Text.CHANGE, Text.RENAME, Text.REMOVE)).run(ui)
        if choice == 0 and (changed := (yield from _edit(ui, families, game, game.name))):
            yield from _save(ui, house, place, changed)
        elif choice == 1 and (name := (yield from ask_name(ui, Text.NAME_THE_GAME, game.name))):
            game.name = name
            yield from _save(ui, house, place, game)
        if choice != 2:
            return
        question = Notice(Text.ASK_REMOVE, (Text.WILL_BE_GONE, game.name), Text.REMOVE, Text.KEEP)
    question.grave = True
    if (yield from question.run(ui, None, True)) == CHOOSE:
        yield from _save(ui, house, place, None)


def _edit(ui: "Shell", families: "Families", game: "Game", name: str) -> "Flow[Game | None]":
    with Part("holdfast.ui.editor", "holdfast.ui.dials") as part:
        return (yield from families(game.family, part).setup(part).edit(ui, game, name))


def _save(ui: "Shell", house: HouseGames, place: int, game: "Game | None") -> "Flow[None]":
    while True:
        try:
            house.put(place, game)
            return
        except FlashError as error:
            notice = Notice(flash_title(error), Text.NOTHING_WAS_CHANGED, Text.AGAIN, Text.CANCEL)
        if (yield from notice.run(ui, None, True)) != CHOOSE:
            return
