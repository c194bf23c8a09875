"""The stages of Battleship Express."""

import struct

from micropython import const

from holdfast.games.express.match import express_match
from holdfast.memory import Part
from holdfast.store.settings import QUICK
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, await_computer, breathe, linger
from holdfast.ui.names import seat_name
from holdfast.ui.shell import Scene
from holdfast.ui.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.games.express.match import ExpressMatch
    from holdfast.play.session import Session
    from holdfast.rules.express import Attack
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell

_BOOKMARK_ATTACKS = const(5)
_THINK_MS = const(600)  # so that the player can follow the computer
_NOTE = ">HB"  # the attacks told, and whether it was told that the other side has left
_NOTE_BYTES = const(3)
_VIEWS = ("holdfast.games.express.pixel.*", "holdfast.games.express.led.*")


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    match = express_match(session.match)
    if not match.started:
        yield from _order(ui, session)
    yield from breathe(ui)
    told, alone = _already_told(session, match)

    def changed() -> bool:
        return match.attacks != told or match.alone != alone or session.over()

    if not (match.attacks or session.over()):
        yield from _tell(ui, session, Text.STARTS)
    while True:
        session.note.jot(struct.pack(_NOTE, told, alone))
        # A screen that has fallen far behind skips what the match no longer keeps.
        behind = min(match.attacks - told, len(match.recent))
        if behind:
            told = match.attacks - behind + 1
            yield from _show_attack(ui, session, match, match.recent[-behind])
            if told % _BOOKMARK_ATTACKS == 0:
                yield from _place_bookmark(ui, session)
        elif session.over():
            return
        elif match.alone != alone:
            alone = True
            yield from _tell(ui, session, Text.PLAY_ON_ALONE)
        elif session.seats.thinks(seat := match.position.turn()):
            yield from _think(ui, session, seat)
        elif extra := (yield from _show_table(ui, session, None, False, changed)):
            yield from _show_extra(ui, session, match, extra)


def _is_brisk(ui: "Shell", session: "Session", seat: int) -> bool:
    """On LEDs there is little to see of a computer's turn."""
    quick = ui.station.settings.options[QUICK]
    return bool(quick or (ui.surface.has_leds and session.seats.terms.level_of(seat)))


def _think(ui: "Shell", session: "Session", seat: int) -> "Flow[None]":
    if _is_brisk(ui, session, seat):
        yield from await_computer(ui)
        return
    ui.show(Notice(seat_name(session.seats, seat), Text.THINKING, "", waiting=True))
    yield from await_computer(ui)
    yield from linger(ui.screen, _THINK_MS)


def _show_extra(
    ui: "Shell", session: "Session", match: "ExpressMatch", extra: "Words"
) -> "Flow[None]":
    if extra == Text.HINT:
        yield from _tell(ui, session, Text.HINT)
        return
    for attack in [each for each in match.recent if each.over()][-len(match.seals) :]:
        yield from _show_table(ui, session, attack, True, None)
        yield from _show_dice(ui, session, attack, True, None)


def _already_told(session: "Session", match: "ExpressMatch") -> tuple[int, bool]:
    """The player has surely seen all that came before their own last attack."""
    told = match.attacks
    if session.over() and match.winner is None:
        return told, match.alone
    for attack in reversed(match.recent):
        told -= 1
        if session.seats.plays(attack.before.turn()):
            break
    note = session.note.recall()
    noted, told_alone = struct.unpack(_NOTE, note) if len(note) == _NOTE_BYTES else (0, 0)
    finished = match.attacks - (match.attack is not None)
    told = max(told, min(noted, finished))
    return told, match.alone and told_alone > 0


def _show_attack(
    ui: "Shell", session: "Session", match: "ExpressMatch", attack: "Attack"
) -> "Flow[None]":
    def called_off() -> bool:
        return not attack.over() and (match.attack is not attack or session.over())

    before = attack.before
    if attack.aims_late or not session.seats.plays(before.turn()):
        yield from _show_table(ui, session, attack, False, called_off)
    if attack.aims_late:
        yield from _show_dice(ui, session, attack, False, called_off)
        if session.seats.thinks(before.turn()) and not (attack.target or called_off()):
            yield from await_computer(ui)
        while extra := not called_off() and (
            yield from _show_table(ui, session, attack, True, called_off)
        ):
            yield from _show_extra(ui, session, match, extra)
    if not called_off():
        yield from _show_dice(ui, session, attack, True, called_off)
    seat = attack.target.seat if attack.target else 0
    if attack.sinks() and len(before.line(seat)) == 1 and len(before.afloat()) > 2:
        yield from _tell(ui, session, Text.KNOCKED_OUT, seat)


def _order(ui: "Shell", session: "Session") -> "Flow[None]":
    with Stage(ui, "holdfast.games.express.ordering") as stage:
        from holdfast.games.express import ordering

        stage.draw_from(
            "holdfast.games.express.led.ordering", "holdfast.games.express.pixel.ordering", *_VIEWS
        )
        yield from ordering.flow(ui, session)


def _show_table(
    ui: "Shell", session: "Session", attack: "Attack | None", rolled: bool, until: "Until"
) -> "Flow[Words]":
    with Stage(ui, "holdfast.games.express.table") as stage:
        from holdfast.games.express import table

        stage.draw_from(
            "holdfast.games.express.led.table",
            "holdfast.games.express.pixel.table",
            "holdfast.ui.pixel.headline",
            *_VIEWS,
        )
        brisk = attack is not None and _is_brisk(ui, session, attack.before.turn())
        return (yield from table.flow(ui, session, attack, rolled, brisk, until))


def _show_dice(
    ui: "Shell", session: "Session", attack: "Attack", aimed: bool, until: "Until"
) -> "Flow[None]":
    with Stage(ui, "holdfast.games.express.dice") as stage:
        from holdfast.games.express import dice

        stage.draw_from(
            "holdfast.games.express.led.dice",
            "holdfast.games.express.pixel.dice",
            "holdfast.ui.led.sprites",
            *_VIEWS,
        )
        yield from dice.flow(
            ui, session, attack, aimed, _is_brisk(ui, session, attack.before.turn()), until
        )


def _tell(ui: "Shell", session: "Session", topic: int, seat: int = 0) -> "Flow[None]":
    with Scene(ui, "holdfast.games.express.news"):
        from holdfast.games.express import news

        yield from news.flow(ui, session, topic, seat)


def _place_bookmark(ui: "Shell", session: "Session") -> "Flow[None]":
    yield from breathe(ui)
    if not session.flash_error:
        with Part("holdfast.games.express.bookmark"):
            from holdfast.games.express import bookmark

            bookmark.place(session.match, session.journal)
    yield from breathe(ui)
