"""The pause menu."""

from micropython import const

from holdfast.match.log import RESIGNED
from holdfast.memory import Part
from holdfast.rules.game import HOUSE
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, FIRST_EXTRA, PUT_ASIDE
from holdfast.ui.dialogs import Notice
from holdfast.ui.menu import Menu
from holdfast.ui.names import seat_name
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell

_ALWAYS: "list[Words]" = [Text.RULES, Text.SOUND_AND_LIGHT, Text.PUT_ASIDE, Text.RESIGN]


def flow(ui: "Shell", session: "Session", paused: "Screen") -> "Flow[int]":
    """Return the action of the extra that was chosen, PUT_ASIDE, or 0."""
    link = ui.station.switchboard.link
    menu = Menu(Text.PAUSED, ())

    def over() -> bool:
        title = Text.PAUSED_YOUR_MOVE if session.match.awaits(session.seats.side) else Text.PAUSED
        if title != menu.title:
            menu.title = title
            menu.dirty = True
        return session.over()

    while True:
        extras = [] if session.trouble() else list(paused.extras)
        menu.items = extras + [Text.SAY_SOMETHING] * bool(link and not session.trouble()) + _ALWAYS
        menu.index = 0
        index = yield from menu.run(ui, over)
        if index is None:
            return 0
        if index < len(extras):
            return FIRST_EXTRA + index
        if menu.items[index] == Text.PUT_ASIDE:
            return PUT_ASIDE
        if menu.items[index] == Text.RESIGN:
            yield from _offer_to_resign(ui, session)
            return 0
        if link and menu.items[index] == Text.SAY_SOMETHING:
            with Part("holdfast.ui.reacting"):
                from holdfast.ui import reacting

                yield from reacting.flow(ui, link)
            return 0
        if menu.items[index] == Text.RULES:
            yield from _show_rules(ui, session)
            continue
        with Part("holdfast.ui.comfort"):
            from holdfast.ui import comfort

            yield from comfort.flow(ui, session.seats.linked, session.over)


def _show_rules(ui: "Shell", session: "Session") -> "Flow[None]":
    terms = session.match.terms
    special: list[Words] = []
    if terms.game.id == HOUSE or any(terms.handicap):
        with Part() as part:
            names = [seat_name(session.seats, seat) for seat in range(len(terms.seats))]
            special = session.family.setup(part).describe(terms, names)
    with Scene(ui, "holdfast.ui.manual", "holdfast.ui.game_names"):
        from holdfast.ui import manual

        yield from manual.flow(ui, terms.game, special, session.over)


def _offer_to_resign(ui: "Shell", session: "Session") -> "Flow[None]":
    seats = session.seats
    text: Words = Text.EVERYONE_GIVES_UP if seats.shared() else Text.YOU_GIVE_UP
    if seats.passing:
        text = Text.GIVES_UP, seat_name(seats, seats.side)
    question = Notice(Text.ASK_RESIGN, text, Text.RESIGN, Text.PLAY_ON)
    question.grave = True
    if (yield from question.run(ui, session.over, True)) == CHOOSE:
        session.end(RESIGNED)
