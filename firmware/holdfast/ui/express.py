"""The stages of Battleship Express."""

from micropython import const

from holdfast.ui.screens import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.express import ExpressMatch
    from holdfast.play.session import Session
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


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
    text = session.peer.name + " is still lining up."
    waiting = Notice("Line ready", text, "", waiting=True)
    yield from waiting.run(ui, lambda: match.started or session.over())
    if not session.over():
        yield from ui.visit("turns", session)
