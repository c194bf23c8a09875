"""Choosing a game and its terms."""

from micropython import const

from holdfast.match.offer import offer
from holdfast.match.terms import BEGINNER, EASY, HARD, NORMAL, seat_byte
from holdfast.memory import Part
from holdfast.rules.games import GAMES
from holdfast.store.choices import Choices, key_of
from holdfast.store.house import HouseGames
from holdfast.store.records import BY_LEVEL, Records
from holdfast.store.settings import PLAYER
from holdfast.text.keys import Text
from holdfast.ui.dialogs import breathe
from holdfast.ui.dials import set_dials
from holdfast.ui.game_names import LEVELS, game_name, level_after, level_name
from holdfast.ui.menu import Menu
from holdfast.ui.parts import HANDICAPS, PLAYERS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.rules.game import Game
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell

_LONG_RUN = const(3)


class Place:
    """Somebody who can fill a seat."""

    def __init__(self, side: int, name: "Words", level: int = 0) -> None:
        self.seat = seat_byte(side, level)
        self.name = name
        self.is_person = not level


def computers(side: int) -> list[Place]:
    return [Place(side, level_name(level), level) for level in (EASY, NORMAL, HARD)]


class Setup:
    """A menu of the option, the number of fleets, and who plays each of them."""

    def __init__(self, game: "Game", places: list[Place], option: int, chosen: list[int]) -> None:
        self.game = game
        self.option = option
        self.chosen = chosen
        self.menu = Menu(game_name(game), (), Text.PLAY)
        self._places = places
        self.adjust(0, 0)

    def adjust(self, row: int, step: int) -> None:
        chosen = self.chosen
        places = self._places
        if row == 0:
            self.option += step
        elif row > 1:
            chosen[row - 2] = (chosen[row - 2] + step) % len(places)
        elif step > 0 and len(chosen) < self.game.most_seats:
            chosen.append(chosen[-2] if places[1].is_person else chosen[-1])
        elif step < 0 and len(chosen) > 2:
            chosen.pop()
        self._seat_people(row - 2)
        options = self.game.options(len(chosen))
        self.option = min(max(self.option, options[0]), options[-1])
        rows: list[tuple[Words, Words]] = [(Text.FIRST_TO, self.option), (Text.FLEETS, len(chosen))]
        for seat, place in enumerate(chosen):
            rows.append(((Text.FLEET_NUMBER, seat + 1), places[place].name))
        set_dials(self.menu, rows, self.adjust)

    def _seat_people(self, changed: int) -> None:
        """Each unit needs a person, who takes another fleet than the one changed if that can be."""
        chosen = self.chosen
        people = [place for place in range(2) if self._places[place].is_person]
        for person in people:
            if person not in chosen:
                spare = [
                    at
                    for at, place in enumerate(chosen)
                    if at != changed and (place not in people or chosen.count(place) > 1)
                ]
                chosen[spare[-1] if spare else changed] = person


class GameList:
    """A menu of the games, and last of whether anyone is to get a handicap."""

    def __init__(
        self, games: "list[Game]", notes: "list[list[Words]]", switches: list[int]
    ) -> None:
        self._notes = notes + [[Text.OFF, Text.ON]]
        # A game's switch is on its row, so that the usual game costs no press more.
        self._switches = switches + [0]
        self.menu = Menu(Text.WHICH_GAME, [game_name(game) for game in games] + [Text.HANDICAP])
        self.menu.adjust = self.adjust
        self.menu.switches = [row for row, each in enumerate(notes) if len(each) > 1]
        self.adjust(0, 0)

    def adjust(self, row: int, step: int) -> None:
        self._switches[row] += step
        self.menu.notes = [each[self.switch(at)] for at, each in enumerate(self._notes)]

    def switch(self, row: int) -> int:
        return self._switches[row] % len(self._notes[row])


def choose_terms(
    ui: "Shell", families: "Families", places: list[Place], rival: int, until: "Until"
) -> "Flow[Terms | None]":
    """The first place is this player's, and `rival` is the index of the usual other."""
    choices = Choices(ui.station.flash, rival, ui.station.settings.options[PLAYER])
    yield from breathe(ui)
    # Grids that a small display can show whole come first.
    games: list[Game] = [game for game in GAMES if 0 < game.columns <= ui.surface.width]
    games += [game for game in GAMES if game not in games]
    games += HouseGames(ui.station.flash).playable()
    yield from breathe(ui)
    with Part() as part:
        notes = [families(game.family, part).setup(part).notes(game) for game in games]
    listed = GameList(games, notes, [choices.recall(game, [0, rival])[0] for game in games])
    keys = [key_of(game).encode() for game in games]
    usual = keys.index(choices.last_game()) if choices.last_game() in keys else 0
    listed.menu.index = usual
    while (picked := (yield from listed.menu.run(ui, until))) is not None:
        if picked == len(games):
            listed.adjust(picked, 1)
            listed.menu.index = usual if listed.switch(picked) else picked
            listed.menu.title = Text.WHICH_GAME_HELPED if listed.switch(picked) else Text.WHICH_GAME
            continue
        game = games[picked]
        terms, chosen = yield from _seat(
            ui, game, listed.switch(picked), choices, places, rival, until
        )
        if terms and not (yield from _pick_others(ui, terms, places)):
            continue
        if terms and listed.switch(-1):
            terms = yield from _help(ui, families, terms, places, until)
        if terms:
            choices.remember(key_of(game), terms.option, chosen)
            return terms
    return None


def _seat(
    ui: "Shell",
    game: "Game",
    switch: int,
    choices: Choices,
    places: list[Place],
    rival: int,
    until: "Until",
) -> "Flow[tuple[Terms | None, list[int]]]":
    """Return the terms, and each seat's place. Against the computer, that is its level."""
    by_level = not places[rival].is_person
    if game.most_seats > 2:
        option, chosen = choices.recall(game, [0, EASY if by_level else rival])
        setup = Setup(game, places, option, [place % len(places) for place in chosen])
        if (yield from setup.menu.run(ui, until)) is None:
            return None, []
        seats = bytes([places[place].seat for place in setup.chosen])
        return offer(game, setup.option, seats), setup.chosen
    if not by_level:
        return offer(game, switch, b"\0\1"), [0, rival]
    level = yield from _pick_level(ui, choices.recall(game, [0, 0])[1][1])
    return offer(game, switch, bytes((0, seat_byte(1, level)))) if level else None, [0, level]


def _pick_level(ui: "Shell", last: int) -> "Flow[int]":
    """It starts at the last one, or the best that has been beaten, or after a run at the next."""
    yield from breathe(ui)
    records = Records(ui.station.flash, ui.station.settings.options[PLAYER])
    beaten = [level for level in LEVELS if records.find(BY_LEVEL + bytes((level,))).wins]
    usual = last if last in LEVELS else ([BEGINNER] + beaten)[-1]
    menu = Menu(Text.HOW_GOOD, [level_name(level) for level in LEVELS], Text.PLAY)
    if records.run(BY_LEVEL + bytes((usual,))) >= _LONG_RUN and usual != HARD:
        usual = level_after(usual)
        menu.notes = [Text.TRY_IT if level == usual else "" for level in LEVELS]
    menu.index = LEVELS.index(usual)
    index = yield from menu.run(ui)
    return 0 if index is None else LEVELS[index]


def _pick_others(ui: "Shell", terms: "Terms", places: list[Place]) -> "Flow[bool]":
    here = (places[0].seat,) if places[1].is_person else (0, 1)
    people = len([seat for seat in terms.seats if seat in here])
    del ui.station.roster[1:]
    if people == 1 or not ui.station.roster:
        return True
    with Part(*PLAYERS):
        from holdfast.ui.players import pick_others

        return (yield from pick_others(ui, people))


def _help(
    ui: "Shell", families: "Families", terms: "Terms", places: list[Place], until: "Until"
) -> "Flow[Terms | None]":
    by_seat = {place.seat: place.name for place in places}
    linked = places[1].is_person
    names: list[Words] = []
    for number, seat in enumerate(terms.seats, 1):
        name = by_seat[seat] if linked else Text.COMPUTER if seat > 1 else Text.YOU
        if len(terms.seats) > 2:
            name = Text.FLEET_NUMBER, number
        elif not (linked or terms.top_level()):
            name = (ui.station.roster + [""] * 2)[number - 1][1:] or (Text.PLAYER_NUMBER, number)
        names.append(Text.YOU if name == Text.HERE else name)
    with Part(*HANDICAPS) as part:
        from holdfast.ui import handicaps

        setup = families(terms.game.family, part).setup(part)
        return (yield from handicaps.choose(ui, setup, terms, names, until))
