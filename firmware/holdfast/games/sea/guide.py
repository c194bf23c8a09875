"""The guided Sea Battle: two ships on a small sea, and a tip for each thing as it first happens."""

from micropython import const

from holdfast.match.terms import BEGINNER, Terms, seat_byte
from holdfast.rules.game import HOUSE, Variant
from holdfast.text.keys import Text
from holdfast.ui.actions import TURN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

BRIEFLY = {
    Text.TIP_HIDE: Text.BRIEF_HIDE,
    Text.TIP_TURN: Text.BRIEF_TURN,
    Text.TIP_READY: Text.BRIEF_READY,
    Text.TIP_AIM: Text.BRIEF_AIM,
    Text.TIP_MISS: Text.BRIEF_MISS,
    Text.TIP_HIT: Text.BRIEF_HIT,
    Text.TIP_SUNK: Text.BRIEF_SUNK,
    Text.TIP_THEIR_TURN: Text.BRIEF_THEIR_TURN,
}
ACTION_AFTER = {Text.TIP_HIDE: TURN}


def terms() -> Terms:
    pond = Variant(HOUSE, "Holdfast", 5, 5, (("cruiser", 3), ("patrol", 2)))
    return Terms(pond, 0, bytes((seat_byte(0), seat_byte(1, BEGINNER))))


def tip(screen: "Any") -> int:
    """A screen goes by its name, since to import its class would keep its code loaded."""
    kind = type(screen).__name__
    if kind == "Placing":
        if not screen.by_hand:
            return Text.TIP_HIDE
        return (0, Text.TIP_TURN, Text.TIP_READY)[len(screen.fleet)]
    if kind != "Shooting" or screen.telling or screen.chart.behind():
        return 0
    chart = screen.chart
    if chart.match.over():
        return 0
    if not screen.own_turn:
        if not chart.told or chart.defender == chart.side:
            return Text.TIP_THEIR_TURN
        return (Text.TIP_MISS, Text.TIP_HIT, Text.TIP_SUNK)[min(chart.answer, 2)]
    return Text.TIP_AIM
