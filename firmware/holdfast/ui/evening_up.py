"""What a rematch suggests after a run of wins: a handicap, or the computer's next level."""

from micropython import const

from holdfast.match.handicap import with_handicap
from holdfast.match.offer import offer
from holdfast.match.terms import seat_byte
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import Notice
from holdfast.ui.game_names import level_after, level_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.match.terms import Terms
    from holdfast.play.family import Describer
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def suggest(
    ui: "Shell", setup: "Describer", terms: "Terms", names: "Sequence[Words]", loser: int, run: int
) -> "Flow[Terms]":
    """Offer the side that keeps losing one step more: first the winner's help goes."""
    handicap = bytearray(terms.handicap)
    seat = terms.people_of(loser)[0]
    winners = terms.people_of(1 - loser)
    text: Words = Text.WITHOUT_HELP
    if any(handicap[each] for each in winners):
        for each in winners:
            handicap[each] = 0
    elif handicap[seat] < len(helps := setup.handicaps(terms)):
        text = Text.GIVE_HELP, names[seat], helps[handicap[seat]][0]
        handicap[seat] += 1
    else:
        return terms
    text = Text.BOTH, (Text.WON_RUNNING, names[winners[0]], run), text
    question = Notice(Text.ASK_EVEN_UP, text, Text.YES, Text.NO_THANKS)
    if (yield from question.run(ui, None, True)) != CHOOSE:
        return terms
    return with_handicap(terms, bytes(handicap))


def suggest_level(ui: "Shell", terms: "Terms", run: int) -> "Flow[Terms]":
    level = level_after(terms.top_level())
    question = Notice(
        Text.ASK_STEP_UP, (Text.TRY_LEVEL, run, level_name(level)), Text.YES, Text.NO_THANKS
    )
    if level == terms.top_level() or (yield from question.run(ui, None, True)) != CHOOSE:
        return terms
    seats = bytes([seat_byte(seat & 1, level) if seat > 1 else seat for seat in terms.seats])
    return with_handicap(offer(terms.game, terms.option, seats), terms.handicap)
