"""Choosing who gets help."""

from micropython import const

from holdfast.match.handicap import with_handicap
from holdfast.text.keys import Text
from holdfast.ui.dials import set_dials, turned
from holdfast.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.match.terms import Terms
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell


def choose(
    ui: "Shell",
    helps: "list[tuple[Words, Words]]",
    terms: "Terms",
    names: "Sequence[Words]",
    until: "Until",
) -> "Flow[Terms | None]":
    """Show a dial for each seat, under what the last one turned is worth."""
    game = terms.game
    handicap = bytearray(len(names))
    menu = Menu(Text.WHO_GETS_HELP, (), Text.PLAY)

    def adjust(seat: int, step: int) -> None:
        value = handicap[seat] = turned(handicap[seat], step, 0, len(helps))
        if not game.allows(handicap, terms.option):  # only one may have any
            handicap[1 - seat] = 0
        value = value or max(handicap)
        menu.title = helps[value - 1][1] if value else Text.WHO_GETS_HELP
        rows: list[tuple[Words, Words]] = []
        for name, each in zip(names, handicap):
            if each and ui.surface.has_leds:  # which show a title only until the first press
                name = Text.BOTH, name, helps[each - 1][1]
            rows.append((name, helps[each - 1][0] if each else Text.NONE))
        set_dials(menu, rows, adjust)

    adjust(0, 0)
    if helps and (yield from menu.run(ui, until)) is None:
        return None
    return with_handicap(terms, bytes(handicap))


def names_for(terms: "Terms", side: int, friend: str, roster: list[str]) -> "list[Words]":
    """Return what to call each seat of a match that has yet to begin."""
    if len(terms.seats) > 2:
        return [(Text.FLEET_NUMBER, seat + 1) for seat in range(len(terms.seats))]
    if friend or terms.top_level():
        return [Text.YOU if seat == side else friend or Text.COMPUTER for seat in terms.seats]
    return [(roster + [""] * 2)[at][1:] or (Text.PLAYER_NUMBER, at + 1) for at in range(2)]
