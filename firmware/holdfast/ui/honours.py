"""What follows the word of who won: how it went, the running score, and any new medals."""

from micropython import const

from holdfast.memory import Part
from holdfast.play.merits import MEDALS, entrants, medals_for, rival_key
from holdfast.store.records import Records
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, breathe, linger
from holdfast.ui.medals import Medal
from holdfast.ui.names import player_name, seat_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell

_STORY_MS = const(6000)
_MEDAL_MS = const(2500)


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    match = session.match
    yield from breathe(ui)
    records = Records(ui.station.flash)
    players = [] if match.id in records.counted else entrants(session)
    title: Words = Text.HOW_IT_WENT
    if session.seats.linked and players:
        records.player, _, won = players[0]
        score = records.find(rival_key(session))
        title = (
            Text.RUNNING_SCORE,
            score.wins + won,
            score.losses + (not won),
            session.seats.peer.name,
        )
    yield from breathe(ui)
    with Part() as part:
        names = [seat_name(session.seats, seat) for seat in range(len(match.seals))]
        story = session.family.setup(part).review(part).story(match, names)
    yield from _show(ui, Notice(title, story, Text.NEXT), _STORY_MS)
    for player, seat, won in players:
        records.player = player
        yield from breathe(ui)
        medals = medals_for(session, records, seat, won)
        for number in range(MEDALS):
            if medals >> number & 1:
                ui.sound(b"ceg.gcc")
                yield from _show(ui, Medal(number, player_name(session.seats, seat)), _MEDAL_MS)


def _show(ui: "Shell", screen: "Screen", for_ms: int) -> "Flow[int]":
    ui.show(screen)
    return linger(screen, for_ms)
