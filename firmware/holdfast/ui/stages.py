"""The order of things. Each stage is dropped before the next is loaded."""

from micropython import const

from holdfast.ui.screens import Notice, work

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", held_at_start: int) -> "Flow[None]":
    station = ui.station
    at_title = not station.unfinished_id  # else straight to the menu, which offers to continue
    if held_at_start:
        yield from ui.visit("selftest")
    while True:
        resume = yield from ui.visit("home", at_title)
        at_title = False
        if resume or (yield from ui.visit("meet", None)):
            station.close_lobby()
            ui.show(Notice("Continue", "Loading the match", "", waiting=True))
            yield from work(ui, station.resume())
        while station.session:
            rematch = None
            if (yield from ui.visit("match", station.session, own_views=False)):
                rematch = yield from ui.visit("ending", station.session)
            station.leave()
            if rematch:
                yield from ui.visit("meet", rematch)
        station.close_lobby()
