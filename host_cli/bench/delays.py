"""Reads the delays that a player feels from a unit's timed passes."""

import numpy as np
from numpy.typing import NDArray

from host_sim.timing import CHOOSE, Passes

Delays = dict[int, float]  # device-ms, by the pass in which each began

_LEFT = 3
_WITH_A_CURSOR = (
    *("Menu", "Nearby", "Naming", "SeaEditor", "TileEditor"),
    *("Placing", "Shooting", "Aiming", "Ordering", "Table"),
)


def boot(passes: Passes, panel_ms: int = 0) -> Delays:
    shown = passes.shown_by(int(np.flatnonzero(passes.drawn)[0]))
    return {0: passes.device_ms(passes.began[0], shown) - panel_ms}


def resume(passes: Passes) -> Delays:
    """From the press on Continue to the first picture of the match."""
    pressed = int(np.flatnonzero(passes.key == CHOOSE)[0])
    in_play = np.isin(passes.screen, ("Shooting", "Table", "Dice")) & (passes.drawn > 0)
    shown = passes.shown_by(int(np.flatnonzero(in_play)[0]))
    return {pressed: passes.device_ms(passes.contact_before(pressed), shown)}


def stalls(passes: Passes) -> Delays:
    waits = passes.slept - passes.began - passes.exempt_wait
    return dict(list(enumerate(passes.work + waits))[1:])


def cursor_moves(passes: Passes) -> Delays:
    """An arrow moves a cursor if its screen stays up and starts no work, such as a shuffle."""
    moved = (passes.key > 0) & (passes.key < CHOOSE) & (passes.busy == 0)
    moved &= np.isin(passes.screen, _WITH_A_CURSOR)
    moved &= (passes.screen != "Ordering") | (passes.key >= _LEFT)  # where up and down shuffle
    moved[1:] &= (passes.screen[1:] == passes.screen[:-1]) & (passes.telling[:-1] == 0)
    delays = {}
    pictures = np.flatnonzero(passes.drawn_anew)
    for at in map(int, np.flatnonzero(moved[: pictures[-1]])):
        drawn = int(pictures[np.searchsorted(pictures, at)])
        # Or else the press changed nothing, or turned a page.
        if passes.hurried[at:drawn].all() and not passes.changed[at : drawn + 1].any():
            delays[at] = passes.device_ms(passes.contact_before(at), passes.shown_by(drawn))
    return delays


def page_turns(passes: Passes) -> Delays:
    """From a move past the end of a colour panel's menu to the last byte of its next page."""
    turns = (
        (passes.key > 0) & (passes.key < CHOOSE) & (passes.screen == "Menu") & (passes.changed > 0)
    )
    pictures = np.flatnonzero(passes.drawn)
    return {
        at: passes.device_ms(
            passes.contact_before(at), int(pictures[np.searchsorted(pictures, at)])
        )
        for at in map(int, np.flatnonzero(turns[: pictures[-1]]))
    }


def screen_changes(passes: Passes) -> Delays:
    """From a press of A to the last byte of the next picture, if that is of another screen.

    A unit that rests in between is waiting for something else, such as the other player.
    """
    delays = page_turns(passes)
    pictures = np.flatnonzero((passes.drawn > 0) & (passes.screen != "Screen"))  # which is blank
    for at in map(int, np.flatnonzero(passes.key[: pictures[-1]] == CHOOSE)):
        drawn = int(pictures[np.searchsorted(pictures, at)])
        changed = at + np.flatnonzero(passes.changed[at:drawn])
        if len(changed) and passes.hurried[at : changed[0]].all():
            delays[at] = passes.device_ms(passes.contact_before(at), passes.shown_by(drawn))
    return delays


def answers(passes: Passes) -> Delays:
    """From the press that fires to the last byte of the first picture that tells the answer."""
    delays = {}
    told = np.flatnonzero(passes.telling & passes.drawn_anew)
    grown = np.diff(passes.entries, prepend=0)
    # The other unit computes too. It is of the same build, so it takes what this one takes to
    # hear a shot, save it and send the answer.
    answering = (grown > 1) & (passes.until_send > 0) & (passes.screen == "Shooting")
    answering = np.flatnonzero(answering & (passes.key == 0) & (np.roll(passes.fired, 1) == 0))
    for at in _rises(passes.fired) if len(answering) else ():
        later = told[told > at]
        # On one unit, a shot is written with its answer. And a menu may hide the answer.
        if len(later) and grown[at] == 1 and set(passes.screen[at : later[0]]) == {"Shooting"}:
            delays[at] = passes.device_ms(passes.contact_before(at), passes.shown_by(int(later[0])))
            delays[at] += passes.until_send[answering[np.abs(answering - at).argmin()]]
    return delays


def computer_moves(passes: Passes) -> Delays:
    """From loading the computer to its choice. Saving that, and what follows, is left out."""
    delays = {}
    done = np.flatnonzero(passes.thinking == 0)
    for at in _rises(passes.thinking):
        last = int(done[done > at][0]) if done[-1] > at else at
        made_a_move = passes.entries[last] > passes.entries[at]
        if made_a_move and passes.under_way[at]:
            virtual = passes.began[last] - passes.began[at]
            shots = max(passes.shots[last] - passes.shots[at], 1)  # several, in a salvo
            delays[at] = float(virtual + passes.cpu[at:last].sum() + passes.work[last]) / shots
    return delays


def _rises(values: NDArray[np.integer]) -> list[int]:
    return [int(at) + 1 for at in np.flatnonzero(values[1:] > values[:-1])]
