"""Looks back on a Sea Battle: its feats, its turning point, and how near the loser came."""

from micropython import const

from holdfast.games.sea.history import WATER
from holdfast.games.sea.match import sea_match
from holdfast.play.merits import COMEBACK, FIVE_HITS, UNSCATHED
from holdfast.rules.fleet import square_name
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.games.sea.history import History
    from holdfast.match.log import Match
    from holdfast.typedefs import Words

_HITS_RUNNING = const(5)
_FAR_BEHIND = const(5)  # hits


def feats(match: "Match", seat: int) -> int:
    match = sea_match(match)
    history = match.history
    run = longest = 0
    for at, answer in enumerate(history.answers):
        if history.defenders[at] != seat and answer < WATER:
            run = run + 1 if answer else 0
            longest = max(longest, run)
    medals = FIVE_HITS * (longest >= _HITS_RUNNING)
    if match.battle and match.winner == seat:
        medals |= UNSCATHED * (match.battle.waters[seat].afloat == len(match.variant.fleet) > 2)
        medals |= COMEBACK * (_race(history, seat)[1] >= _FAR_BEHIND)
    return medals


def story(match: "Match", names: "Sequence[Words]") -> "Words":
    match = sea_match(match)
    winner = match.winner or 0
    assert match.battle
    square, behind = _race(match.history, winner)
    turn: Words = Text.NEVER_BEHIND, names[winner]
    if behind:
        turn = Text.TURNED_AT, square_name(match.variant, square)
    short = match.battle.hull_squares - match.battle.waters[winner].hits
    near = Text.ONE_HIT_SHORT if short == 1 else Text.HITS_SHORT
    return Text.BOTH, turn, (near, names[1 - winner], short)


def _race(history: "History", side: int) -> tuple[int, int]:
    """Return the hit that put a side ahead for good, and the most that it was ever behind."""
    lead = behind = square = 0
    for at, answer in enumerate(history.answers):
        if 0 < answer < WATER:
            step = -1 if history.defenders[at] == side else 1
            lead += step
            behind = max(behind, -lead)
            if lead == step == 1:
                square = history.squares[at]
    return square, behind
