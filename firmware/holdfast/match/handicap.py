"""Puts a handicap into terms."""

from holdfast.match.terms import SEATS_AT, Terms


def with_handicap(terms: Terms, handicap: bytes) -> Terms:
    """The rest stays byte for byte, as the other unit has it."""
    count = len(handicap)
    id, _, more = terms.packed[SEATS_AT + count :].partition(b"\0")
    more = handicap + more[count:]
    changed = Terms(terms.game, terms.option, terms.seats)
    changed.handicap = handicap
    changed.packed = terms.packed[: SEATS_AT + count] + id + (b"\0" + more if any(more) else b"")
    return changed
