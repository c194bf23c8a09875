"""Choosing how well the computer plays."""

from micropython import const

from holdfast.match.terms import BEGINNER, HARD
from holdfast.play.merits import LONG_RUN
from holdfast.store.records import BY_LEVEL, Records
from holdfast.store.settings import PLAYER
from holdfast.text.keys import Text
from holdfast.ui.dialogs import breathe
from holdfast.ui.game_names import LEVELS, level_after, level_name
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell


def pick_level(ui: "Shell", last: int) -> "Flow[int]":
    """It starts at the last one, or else the best one beaten; after a run, at the next."""
    yield from breathe(ui)
    records = Records(ui.station.flash, ui.station.settings.options[PLAYER])
    yield from breathe(ui)
    beaten = [level for level in LEVELS if records.find(BY_LEVEL + bytes((level,))).wins]
    usual = last if last in LEVELS else ([BEGINNER] + beaten)[-1]
    menu = Menu(Text.HOW_GOOD, [level_name(level) for level in LEVELS], Text.PLAY)
    if records.run(BY_LEVEL + bytes((usual,))) >= LONG_RUN and usual != HARD:
        usual = level_after(usual)
        menu.notes = [Text.TRY_IT if level == usual else "" for level in LEVELS]
    menu.index = LEVELS.index(usual)
    index = yield from menu.run(ui)
    return 0 if index is None else LEVELS[index]
