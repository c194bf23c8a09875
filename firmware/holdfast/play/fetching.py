"""Reads entries back from the flash, for a peer that has fallen far behind."""

from micropython import const

from holdfast.link.sync import WINDOW_ENTRIES
from holdfast.match.log import split_entries
from holdfast.store.flash import FlashError
from holdfast.store.journal import Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from holdfast.link.sync import Sync


def fetch(saved: Journal, side: int, sync: "Sync") -> "Generator[bool, None, None]":
    """Hand the sync those of a side's entries that it wants, at a record a pass."""
    first = sync.wanted()
    entries: list[bytes] = []
    number = 0
    # A journal of its own, since reading moves one's place.
    pieces = Journal(saved.flash, saved.name).read()
    try:
        next(pieces, None)  # the header
        while len(entries) < WINDOW_ENTRIES and (piece := next(pieces, None)) is not None:
            for event in split_entries(piece):
                if event[0] == side:
                    number += 1
                    if number > first:
                        entries.append(event[1:])
            yield True
    except (FlashError, ValueError):  # the peer will ask again
        return
    finally:
        pieces.close()
    if first >= 0:
        sync.supply(first, entries)
