# What running a match needs of a family of games. A unit never loads this file.
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from holdfast.match.chance import Chance
from holdfast.match.log import Match
from holdfast.match.terms import Terms
from holdfast.memory import Part
from holdfast.rules.game import Game
from holdfast.store.flash import Flash
from holdfast.store.journal import Journal
from holdfast.typedefs import Steps, Words

class Review(Protocol):
    # Return the medals, as bits, that a seat has earned in ways that only this family knows of.
    def feats(self, match: Match, seat: int) -> int: ...
    # Tell the turning point of a match that was won, and how near the loser came.
    def story(self, match: Match, names: Sequence[Words]) -> Words: ...

class Describer(Protocol):
    def review(self, part: Part) -> Review: ...
    # What stands beside a game in the list of games: one note, or one for each side of its switch.
    def notes(self, game: Game) -> list[Words]: ...
    # The terms, a page at a time, given each seat's name. The first follows the game's name.
    def describe(self, terms: Terms, names: Sequence[Words]) -> list[Words]: ...
    # Each handicap that a seat may have, from 1, and what it is worth.
    def handicaps(self, terms: Terms) -> list[tuple[Words, Words]]: ...

class Family(Protocol):
    # What is needed only outside a match. Its code stays for as long as `part` does.
    def setup(self, part: Part) -> Describer: ...
    def new_match(self, id: bytes, terms: Terms) -> Match: ...
    # Return what the computer hides in a seat that is not sealed yet, and else its next entry.
    def think(self, match: Match, seat: int, whim: Chance, flash: Flash) -> Steps[bytes]: ...
    # Let the computer in a seat remember something of a match that is over.
    def learn(self, match: Match, seat: int, flash: Flash) -> Steps[None]: ...
    # Move a match that is being loaded ahead, and return the journal's length there, or 0.
    def skip(self, match: Match, journal: Journal) -> int: ...

Families: TypeAlias = Callable[[str, Part], Family]
