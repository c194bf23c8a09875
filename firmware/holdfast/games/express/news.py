"""What Express says between attacks: who starts, who is out, and a hint."""

from micropython import const

from holdfast.games.express.match import express_match
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.memory import Part
from holdfast.play.session import HINTED
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, joined, linger, work
from holdfast.ui.names import rival_name, seat_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.express.match import ExpressMatch
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_NEWS_MS = const(2500)


def flow(ui: "Shell", session: "Session", topic: int, seat: int) -> "Flow[None]":
    """The topic is the key of its title: a hint, who starts, playing on alone or a knock-out."""
    match = express_match(session.match)
    seats = session.seats
    if topic == Text.HINT:
        text = yield from _hint(ui, session, match)
        yield from Notice(Text.HINT, text).run(ui, session.over)
        return
    if topic == Text.STARTS:
        first = match.position.turn()
        own = joined(Text.AND, [seat + 1 for seat in match.terms.people_of(seats.side)])
        title = Text.YOU_START if seats.is_you(first) else (Text.STARTS, seat_name(seats, first))
        notice = Notice(title, (Text.YOU_PLAY_LINE, own))
    elif topic == Text.PLAY_ON_ALONE:
        notice = Notice(Text.PLAY_ON_ALONE, (Text.THE_REST_PLAY_ON, rival_name(seats)))
    else:
        notice = Notice(Text.KNOCKED_OUT, (Text.NO_SHIPS_LEFT, seat_name(seats, seat)))
        if seats.linked and not match.fleets_of(seats.side):
            notice.text = Text.BOTH, notice.text, Text.HELPS_TO_ROLL
    ui.show(notice)
    yield from linger(notice, _NEWS_MS)


def _hint(ui: "Shell", session: "Session", match: "ExpressMatch") -> "Flow[Words]":
    with Part(
        "holdfast.games.express.computer",
        "holdfast.games.express.captain",
        "holdfast.games.express.duels",
    ):
        from holdfast.games.express.computer import HARD, advise

        session.hide(HINTED, b"")
        whim = session.whim(match.position.turn())
        ship, target, stay = yield from work(ui, advise(match, HARD, whim))
    if target:
        return Text.AIM_YOUR, TILE_NAMES[ship], TILE_NAMES[target.ship], target.seat + 1
    return Text.ROLL_AND_STAY if stay else Text.ROLL_IN_FRONT, TILE_NAMES[ship]
