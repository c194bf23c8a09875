"""Lets a long match of Express be continued without rolling all of its dice again.

A bookmark is the state of the match between two attacks, with the length of the journal then. The
file has the match's id and the last two. The older is the one to start from, since the peer may
yet ask for the entries just before the newer. Without the file, continuing is only slower.
"""

import struct

from micropython import const

from holdfast.games.express.match import express_match
from holdfast.rules.express import Position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.log import Match
    from holdfast.store.journal import Journal

# The journal's length; the attacks; each side's count, hash, draws and seal; the position.
_LAYOUT = ">IH2H2I2H16s16s11s"
_BYTES = const(65)


def place(match: "Match", journal: "Journal") -> None:
    """The journal must have all of the match."""
    match = express_match(match)
    if match.attack or any(match.ends):
        return
    sides = match.counts + match.hashes + match.draws + match.share_seals
    mark = struct.pack(_LAYOUT, journal.length, match.attacks, *(sides + [match.position.packed]))
    last = journal.read_beside(journal.mark_name, match.id)[-_BYTES:]
    if mark != last:
        journal.write_beside(journal.mark_name, match.id, last + mark)


def skip(match: "Match", journal: "Journal") -> int:
    """Move a match that has started on to its bookmark, and return the journal's length there.

    Return 0 if there is none beyond what has been read of the journal.
    """
    match = express_match(match)
    marks = journal.read_beside(journal.mark_name, match.id)
    if len(marks) != 2 * _BYTES:
        return 0
    length, attacks, *sides, packed = struct.unpack_from(_LAYOUT, marks)
    position = Position(packed)
    if length <= journal.length or not _is_sound(position, len(match.seals)):
        return 0
    match.forget_draw()
    match.attack = None
    match.attacks = attacks
    for pair in (match.counts, match.hashes, match.draws, match.share_seals):
        pair[0], pair[1], *sides = sides
    match.position = position
    return int(length)


def _is_sound(position: Position, seats: int) -> bool:
    afloat = position.afloat()
    ships = [ship for seat in afloat for ship in position.line(seat)]
    in_play = len(afloat) > 1 and position.turn() in afloat and afloat[-1] < seats
    return in_play and min(ships) >= 0 and max(ships) < 5
