"""A match as a bare log, with both sides' secrets at hand and no flash or radio."""

from collections.abc import Callable, Sequence
from typing import Any

from holdfast.games.express import family as express
from holdfast.games.sea import family as sea
from holdfast.match.chance import Chance
from holdfast.match.log import Secrets
from holdfast.match.terms import Terms
from host_tools.generators import finish

Policy = Callable[["BareMatch", int], bytes]  # gives a seat's secret, or its next entry


class _EmptyFlash:
    def read(self, name: str) -> bytes:
        return b""


class BareMatch:
    def __init__(self, terms: Terms, seed: object) -> None:
        self.family: Any = sea if terms.game.family == "sea" else express
        self.match = self.family.new_match(b"0001", terms)
        self.whim = Chance(f"{seed} whim".encode())
        self.seed = f"{seed} secrets".encode()
        self.secrets = Secrets(self.seed)
        self.entries: list[tuple[int, bytes]] = []
        self.settle()

    def write(self, side: int, entry: bytes) -> None:
        if self.match.apply(side, entry):
            raise ValueError(f"Side {side}'s entry {entry.hex()} was refused.")
        self.entries.append((side, entry))

    def owed(self, side: int) -> bytes | None:
        entry: bytes | None = self.match.owed(side, self.secrets)
        return entry

    def settle(self) -> None:
        """Write all that takes no choice."""
        while (entry := self.owed(side := 0)) or (entry := self.owed(side := 1)):
            self.write(side, entry)

    def play(self, policies: Sequence[Policy]) -> int:
        """Play to the end, and return the winner's seat."""
        match = self.match
        while not match.over():
            seat = next(filter(match.awaits_seat, range(len(policies))))
            choice = policies[seat](self, seat)
            if match.seals[seat]:
                self.write(match.terms.side_of(seat), choice)
            else:
                self.secrets.hidden[seat] = choice
            self.settle()
        return int(match.winner)


def computer(bare: BareMatch, seat: int) -> bytes:
    """Play as a handheld does at the seat's level, having learnt nothing."""
    choice: bytes = finish(bare.family.think(bare.match, seat, bare.whim, _EmptyFlash()))
    return choice
