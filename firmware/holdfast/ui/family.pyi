# The whole of a family of games, as its `family.py` provides it. A unit never loads this file.
from collections.abc import Callable
from typing import Protocol, TypeAlias

from holdfast.match.terms import Terms
from holdfast.memory import Part
from holdfast.play.family import Describer
from holdfast.play.family import Family as Playable
from holdfast.play.session import Session
from holdfast.rules.game import Game
from holdfast.typedefs import Flow
from holdfast.ui.screen import Screen
from holdfast.ui.shell import Shell

class Guide(Protocol):
    BRIEFLY: dict[int, int]  # each tip in a word or two, for LEDs
    ACTION_AFTER: dict[int, int]  # what is done for the player once a tip has been read
    def terms(self) -> Terms: ...
    # Return the tip that suits a screen, or 0.
    def tip(self, screen: Screen) -> int: ...

class Setup(Describer, Protocol):
    def guide(self, part: Part) -> Guide: ...
    # Let the player make a house game of that name out of a game, or return None.
    def edit(self, ui: Shell, game: Game, name: str) -> Flow[Game | None]: ...
    # Show how it went, and say whether the player wants a rematch.
    def sum_up(self, ui: Shell, session: Session) -> Flow[bool]: ...
    # Step through the last finished match.
    def replay(self, ui: Shell) -> Flow[None]: ...

class Family(Playable, Protocol):
    def setup(self, part: Part) -> Setup: ...
    # Show a match until it is over.
    def play(self, ui: Shell, session: Session) -> Flow[None]: ...

Families: TypeAlias = Callable[[str, Part], Family]
