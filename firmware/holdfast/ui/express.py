"""The stages of Battleship Express."""

from micropython import const

from holdfast.ui.screens import Notice, linger

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.express import ExpressMatch
    from holdfast.play.session import Session
    from holdfast.rules.express import Attack
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_NEWS_MS = const(2500)


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    match: ExpressMatch = session.match  # type: ignore[assignment]
    own_seats = match.terms.seats_of(session.side)
    for seat in own_seats:
        if match.seals[seat]:
            continue
        if len(own_seats) > 1:
            text = f"Hand over to whoever plays fleet {seat + 1}. Others, look away!"
            yield from Notice(session.seat_name(seat), text, "Ready").run(ui, session.over, True)
        line = not session.over() and (yield from ui.visit("ordering", session, seat))
        if line:
            session.hide(seat, line)
    text = session.peer_name + " is still lining up."
    waiting = Notice("Line ready", text, "", waiting=True)
    yield from waiting.run(ui, lambda: match.started or session.over())
    if not session.over():
        yield from _take_turns(ui, session, match)


def _take_turns(ui: "Shell", session: "Session", match: "ExpressMatch") -> "Flow[None]":
    told = match.attacks - (match.attack is not None)
    alone = match.alone

    def changed() -> bool:
        return match.attacks != told or match.alone != alone or session.over()

    if not match.attacks:
        first = session.seat_name(match.position.turn())
        own = " and ".join([str(seat + 1) for seat in match.terms.seats_of(session.side)])
        title = "You start!" if first == "You" else first + " starts"
        yield from _tell(ui, title, f"This handheld plays line {own}.")
    while True:
        # A screen that has fallen far behind skips what the match no longer keeps.
        behind = min(match.attacks - told, len(match.recent))
        if behind:
            told = match.attacks - behind + 1
            yield from _show_attack(ui, session, match, match.recent[-behind])
        elif session.over():
            return
        elif match.alone != alone:
            alone = True
            yield from _tell(ui, "Play on!", session.peer_name + " resigned. The rest play on.")
        else:
            yield from ui.visit("table", session, None, False, changed)


def _show_attack(
    ui: "Shell", session: "Session", match: "ExpressMatch", attack: "Attack"
) -> "Flow[None]":
    def called_off() -> bool:
        return not attack.over() and (match.attack is not attack or session.over())

    before = attack.before
    if attack.aims_late or not match.owns(session.side, before.turn()):
        yield from ui.visit("table", session, attack, False, called_off)
    if attack.aims_late:
        yield from ui.visit("dice", session, attack, False, called_off)
        if not called_off():
            yield from ui.visit("table", session, attack, True, called_off)
    if not called_off():
        yield from ui.visit("dice", session, attack, True, called_off)
    seat = attack.target[0] if attack.target else 0
    if attack.sinks() and len(before.line(seat)) == 1 and len(before.afloat()) > 2:
        text = session.seat_name(seat) + ": no ships left."
        if not match.fleets_of(session.side):
            text += " This handheld helps to roll, so resign if you must go."
        yield from _tell(ui, "Knocked out", text)


def _tell(ui: "Shell", title: str, text: str) -> "Flow[int]":
    ui.show(Notice(title, text))
    return linger(ui.screen, _NEWS_MS)
