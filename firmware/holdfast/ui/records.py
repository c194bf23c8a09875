"""The records: wins and losses, the fewest shots, and the streak."""

from micropython import const

from holdfast.link.unpacking import clean_name
from holdfast.rules.game import HOUSE
from holdfast.rules.games import GAMES
from holdfast.store.flash import FlashError
from holdfast.store.records import BY_FRIEND, BY_GAME, BY_LEVEL, BY_SEAT, Records
from holdfast.store.settings import PLAYER
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, flash_title
from holdfast.ui.game_names import LEVELS, game_name, level_name
from holdfast.ui.medals import MEDAL_WORDS
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.records import Tally
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_PAGES = (
    Text.BY_GAME,
    Text.BY_LEVEL,
    Text.BY_FRIEND,
    Text.PASS_AND_PLAY,
    Text.FEWEST,
    Text.MEDALS,
    Text.RESET,
)
_KINDS = (BY_GAME, BY_LEVEL, BY_FRIEND, BY_SEAT, BY_GAME)
_ADDRESS_BYTES = const(6)


def flow(ui: "Shell") -> "Flow[None]":
    menu = Menu("", _PAGES)
    while True:
        records = Records(ui.station.flash, ui.station.settings.options[PLAYER])
        streak = records.streak()
        title = Text.STREAK_WON if streak > 0 else Text.STREAK_LOST
        menu.title = (title, abs(streak)) if streak else Text.RECORDS
        index = yield from menu.run(ui)
        if index is None:
            return
        if _PAGES[index] == Text.RESET:
            yield from _reset(ui, records)
        elif _PAGES[index] == Text.MEDALS:
            yield from _show_medals(ui, records.medals())
        else:
            yield from _show(ui, _PAGES[index], _rows(records, _KINDS[index]))


def _rows(records: Records, kind: bytes) -> "list[tuple[Words, Tally]]":
    records.player *= kind != BY_SEAT  # A match with no names is nobody's own.
    tallies = records.tallies(kind)
    names: list[tuple[bytes, Words]]
    if kind == BY_FRIEND:
        return [(clean_name(tally.subject[_ADDRESS_BYTES:]), tally) for tally in tallies]
    if kind == BY_LEVEL:
        names = [(bytes((level,)), level_name(level)) for level in LEVELS]
    elif kind == BY_SEAT:
        names = [(bytes((seat,)), (Text.PLAYER_NUMBER, seat + 1)) for seat in range(4)]
    else:
        names = [(game.id.encode(), game_name(game)) for game in GAMES]
        names.append((HOUSE.encode(), Text.HOUSE_RULES))
    return [(name, tally) for wanted, name in names for tally in tallies if tally.subject == wanted]


def _show(ui: "Shell", page: int, rows: "list[tuple[Words, Tally]]") -> "Flow[None]":
    fewest = page == Text.FEWEST
    rows = [(name, tally) for name, tally in rows if tally.fewest or not fewest]
    if not rows:
        text = Text.NO_FEWEST_YET if fewest else Text.NO_RECORDS_YET
        yield from Notice(page, text, "", Text.BACK).run(ui)
        return
    table = Menu(Text.FEWEST_TO_WIN if fewest else page, [name for name, _ in rows], "")
    table.notes = [tally.fewest if fewest else _score(tally) for _, tally in rows]
    while (yield from table.run(ui)) is not None:
        pass


def _show_medals(ui: "Shell", medals: int) -> "Flow[None]":
    menu = Menu(Text.MEDALS, [name for name, _ in MEDAL_WORDS], Text.HOW)
    menu.notes = [Text.EARNED if medals >> at & 1 else "" for at in range(len(MEDAL_WORDS))]
    while (index := (yield from menu.run(ui))) is not None:
        yield from Notice(*MEDAL_WORDS[index]).run(ui)


def _score(tally: "Tally") -> "Words":
    played = tally.wins + tally.losses
    return Text.WON_OF if played < 100 else Text.OF, tally.wins, played


def _reset(ui: "Shell", records: Records) -> "Flow[None]":
    # Two different presses, so that hammering on one cannot wipe them.
    menu = Menu(Text.ASK_RESET, (Text.KEEP_THEM, Text.WIPE_THEM))
    menu.grave = True
    if (yield from menu.run(ui)) == 1:
        records.reset()
        try:
            records.save()
        except FlashError as error:
            yield from Notice(flash_title(error), Text.NOTHING_WAS_CHANGED).run(ui)
