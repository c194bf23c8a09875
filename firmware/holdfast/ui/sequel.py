"""What is asked between a summary and whatever follows: to keep the game, or to even it up."""

from micropython import const

from holdfast.memory import Part
from holdfast.rules.game import HOUSE
from holdfast.ui.dialogs import menus
from holdfast.ui.names import seat_name
from holdfast.ui.parts import HANDICAPS, HOUSE_GAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell

_LONG_RUN = const(3)


def next_terms(ui: "Shell", session: "Session") -> "Flow[Terms]":
    """Return the terms of a rematch. It is asked while a friend's own offer is still answered."""
    seats = session.seats
    terms = seats.terms
    with Part("holdfast.store.records", "holdfast.store.lists"):
        from holdfast.store.records import BY_FRIEND, Records

        run = Records(ui.station.flash).run(BY_FRIEND + seats.peer.mac) if seats.linked else 0
    if abs(run) < _LONG_RUN:
        return terms
    with menus(ui, *HANDICAPS) as scene:
        from holdfast.ui.handicaps import suggest

        names = [seat_name(seats, seat) for seat in range(len(terms.seats))]
        loser = seats.side ^ (run > 0)
        return (yield from suggest(ui, session.family.setup(scene), terms, names, loser, abs(run)))


def keep_game(ui: "Shell", session: "Session") -> "Flow[None]":
    game = session.seats.terms.game
    if session.seats.linked and game.id == HOUSE:
        with menus(ui, "holdfast.ui.house", "holdfast.ui.spelling", *HOUSE_GAMES):
            from holdfast.ui.house import offer_to_keep

            yield from offer_to_keep(ui, game)
