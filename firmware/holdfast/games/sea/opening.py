"""All that comes before the toss: hiding the fleets."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice, await_computer
from holdfast.ui.names import rival_name
from holdfast.ui.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.games.sea.match import SeaMatch
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell


def place_fleets(
    ui: "Shell", session: "Session", match: "SeaMatch", hand_over: "Callable[[int], Flow[None]]"
) -> "Flow[None]":
    """Have every side here hide its fleet, and wait for the toss."""
    seats = session.seats
    for side in seats.sides:
        if match.seals[side] or match.over():
            continue
        if seats.thinks(side):
            ui.show(Notice(Text.COMPUTER, Text.HIDING_ITS_FLEET, "", waiting=True))
            yield from await_computer(ui)
            continue
        yield from hand_over(side)
        if packed := not match.over() and (yield from _place(ui, match)):
            session.hide(side, packed)
    text = Text.HERE_WE_GO if all(match.seals) else (Text.IS_STILL_PLACING, rival_name(seats))
    waiting = Notice(Text.FLEET_READY, text, "", waiting=True)
    yield from waiting.run(ui, lambda: match.battle or match.over())


def _place(ui: "Shell", match: "SeaMatch") -> "Flow[bytes]":
    views = "holdfast.games.sea.pixel.*", "holdfast.games.sea.led.*"
    with Stage(
        ui,
        "holdfast.games.sea.placing",
        "holdfast.games.sea.dragging",
        "holdfast.games.sea.ship_names",
        "holdfast.rules.placement",
    ) as stage:
        from holdfast.games.sea.placing import Placing

        stage.draw_from(
            "holdfast.games.sea.led.placing", "holdfast.games.sea.pixel.placing", *views
        )
        return (yield from Placing(match.variant).run(ui, match.over))
