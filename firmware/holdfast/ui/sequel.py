"""What is asked between a summary and whatever follows: to keep the game, or to even it up."""

from micropython import const

from holdfast.memory import Part
from holdfast.rules.game import HOUSE
from holdfast.ui.dialogs import menus
from holdfast.ui.names import seat_name
from holdfast.ui.parts import HOUSE_GAMES, MERITS, ROWS
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow
    from holdfast.ui.shell import Shell


def next_terms(ui: "Shell", session: "Session") -> "Flow[Terms]":
    """Return the terms of a rematch. It is asked while a friend's own offer is still answered."""
    seats = session.seats
    terms = seats.terms
    people = [seat for side in seats.sides for seat in terms.people_of(side)]
    ui.station.roster = [seats.players.get(seat, "") for seat in people] if seats.players else []
    with Part(*MERITS):
        from holdfast.play.merits import LONG_RUN, entrants, rival_key
        from holdfast.store.records import Records

        players, rival = entrants(session), rival_key(session)
        run = Records(ui.station.flash, players[0][0]).run(rival) if players and rival else 0
    if abs(run) < LONG_RUN or not (seats.linked or run % LONG_RUN == 0 < run):
        return terms
    code = "holdfast.ui.game_names", "holdfast.match.offer", "holdfast.match.handicap"
    with Scene(ui, "holdfast.ui.evening_up", *(code + ROWS)) as scene:
        from holdfast.ui.evening_up import suggest, suggest_level

        if not seats.linked:
            return (yield from suggest_level(ui, terms, run))
        names = [seat_name(seats, seat) for seat in range(len(terms.seats))]
        loser = seats.side ^ (run > 0)
        return (yield from suggest(ui, session.family.setup(scene), terms, names, loser, abs(run)))


def keep_game(ui: "Shell", session: "Session") -> "Flow[None]":
    game = session.seats.terms.game
    if session.seats.linked and game.id == HOUSE:
        with menus(
            ui, "holdfast.ui.house", "holdfast.ui.game_names", "holdfast.ui.spelling", *HOUSE_GAMES
        ):
            from holdfast.ui.house import offer_to_keep

            yield from offer_to_keep(ui, game)
