"""Picking who plays, and the list of those who can."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.flash import FlashError
from holdfast.store.players import MOST, free_number, read_players, write_players
from holdfast.store.settings import PLAYER
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice, flash_title
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def pick_first(ui: "Shell", title: "Words") -> "Flow[int | None]":
    """Begin the station's roster, and return that player's number, or None for going back."""
    station = ui.station
    players = read_players(station.flash)
    options = station.settings.options
    station.roster = players[:1]
    if len(players) > 1:
        menu = Menu(title, [player[1:] for player in players])
        menu.index = max("".join([player[0] for player in players]).find(str(options[PLAYER])), 0)
        if (index := (yield from menu.run(ui))) is None:
            return None
        station.roster = [players[index]]
    number = int(station.roster[0][0]) if players else 0
    if number != options[PLAYER]:
        options[PLAYER] = number
        try:
            station.save_settings()
        except FlashError:  # a full flash is reported where it matters, as the match begins
            return number
    return number


def pick_others(ui: "Shell", people: int) -> "Flow[bool]":
    """Fill the roster of a match that so many play here. Return False for going back."""
    roster = ui.station.roster
    players = read_players(ui.station.flash)
    while len(players) > 1 and len(roster) < people:
        others = [player for player in players if player not in roster]
        names: list[Words] = [player[1:] for player in others]
        index = yield from Menu(Text.WHO_ELSE, names + [Text.A_GUEST]).run(ui)
        if index is None:
            return False
        roster.append((others + [""])[index])
    return True


def manage(ui: "Shell") -> "Flow[None]":
    menu = Menu(Text.PLAYERS, ())
    while True:
        players = read_players(ui.station.flash)
        names: list[Words] = [player[1:] for player in players]
        menu.items = names + [Text.ADD_A_PLAYER] * (len(players) < MOST)
        menu.index = min(menu.index, len(menu.items) - 1)
        if (index := (yield from menu.run(ui))) is None:
            return
        try:
            yield from _change(ui, players, index)
        except FlashError as error:
            yield from Notice(flash_title(error), Text.NOTHING_WAS_CHANGED).run(ui)


def _change(ui: "Shell", players: list[str], index: int) -> "Flow[None]":
    player = players[index] if index < len(players) else free_number(players)
    choice = (yield from Menu(player[1:], (Text.RENAME, Text.REMOVE)).run(ui)) if player[1:] else 0
    if choice == 0:
        with Part("holdfast.ui.spelling"):
            from holdfast.ui.spelling import ask_name

            name = yield from ask_name(ui, Text.YOUR_NAME, player[1:])
        if name:
            players[index : index + 1] = [player[0] + name]
            write_players(ui.station.flash, players)
    elif choice == 1:
        question = Notice(Text.ASK_REMOVE, (Text.LOSES_RECORDS, player[1:]), Text.REMOVE, Text.KEEP)
        question.grave = True
        if (yield from question.run(ui, None, True)) == CHOOSE:
            _wipe(ui, int(players.pop(index)[0]))
            write_players(ui.station.flash, players)


def _wipe(ui: "Shell", number: int) -> None:
    """Leave nothing for the next player who is given that number."""
    with Part("holdfast.store.records", "holdfast.store.choices"):
        from holdfast.store.choices import file_of
        from holdfast.store.records import Records

        records = Records(ui.station.flash, number)
        records.reset()
        records.save()
        ui.station.flash.remove(file_of(number))
