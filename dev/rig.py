"""The firmware's layers below the screens, on CPython or MicroPython, for several units at once.

The tests, the fuzzers and the power cuts each bring their own flash, and their own air.
"""

import sys

from dev import random_moves
from holdfast.games import registry
from holdfast.match.chance import Chance
from holdfast.memory import Part
from holdfast.play import saves
from holdfast.play.meeting import Meeting
from holdfast.play.station import Station
from holdfast.rules import rows
from holdfast.rules.game import AIMS_LATE, HOUSE, DiceGame
from holdfast.store.flash import Flash
from holdfast.store.journal import LINKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.match.terms import Terms
    from holdfast.play.linked import LinkedSession

    Carry = Callable[[bytes, bytes, bytes], None]  # the sender, the receiver and the frame

# One of each family, with switches and tiles that no game in the table has together.
HOUSE_GAMES = {
    "house-sea": rows.sea_game(
        HOUSE, ("Reef",), 6, 7, rows.DIAGONALS | rows.SALVO | rows.SPACED, (3, 2, 2, 1)
    ),
    "house-express": DiceGame(
        HOUSE,
        "Our tiles",
        [(8, 4, 0, 8, 0), (4, 1, 2, 1, 0), (8, 4, 1, 5, AIMS_LATE)] + [(8, 3, 1, 2, 0)] * 2,
    ),
}


def _ignore(part: Part, *names: str) -> None:
    """All code stays loaded: the units share it, and a unit that loses power drops nothing."""


if sys.implementation.name == "micropython":  # on CPython, `make_importable` holds every module
    Part.hold = Part.drop = _ignore  # type: ignore[assignment, method-assign]


class Radio:
    strength_dbm = -50

    def __init__(self, mac: bytes, carry: "Carry") -> None:
        self.mac = mac
        self.sender = b""
        self.on = False
        self.inbox: list[tuple[bytes, bytes]] = []  # the sender and the frame
        self._carry = carry

    def power(self, on: bool) -> None:
        self.on = on

    def expect(self, elapsed_ms: int) -> None:
        """This receiver never goes deaf."""

    def ping(self, mac: bytes) -> None:
        raise NotImplementedError("only the self-test pings")

    def send(self, mac: bytes, data: bytes) -> None:
        assert len(mac) == 6, "sent to a bad address"
        assert 0 < len(data) <= 250, f"sent a frame of {len(data)} bytes"
        if self.on:
            self._carry(self.mac, mac, data)

    def receive(self) -> bytes | None:
        if not (self.on and self.inbox):
            return None
        self.sender, data = self.inbox.pop(0)
        return data


class _EagerMeeting(Meeting):
    """Runs a match as soon as it is agreed on, as the screens do."""

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        if self.agreed:
            saves.run_new(self._station, *self.agreed)


class Device:
    """A station that can lose power, and a player who does what its screens would suggest."""

    def __init__(self, number: int, folder: str, carry: "Carry") -> None:
        self.radio = Radio(bytes((2, 0, 0, 0, 0, number)), carry)
        self._folder = folder

    def power_on(self, seed: bytes) -> None:
        self.radio.on = False
        self.radio.inbox = []
        self.station = Station(self.radio, Flash(self._folder), Chance(seed), registry.load)

    @property
    def link(self) -> "LinkedSession | None":
        return self.station.switchboard.link

    @property
    def lobby(self) -> Meeting | None:
        lobby = self.station.switchboard.lobby
        return lobby if isinstance(lobby, Meeting) else None

    def open_lobby(self) -> Meeting:
        return self.lobby or _EagerMeeting(self.station).__enter__()

    def close_lobby(self) -> None:
        if self.lobby:
            self.lobby.close()

    def resume(self, kind: str = LINKED) -> None:
        """Continue the match of that kind, if there is one."""
        for _ in saves.resume(self.station, kind):
            pass

    def seek_match(self, terms: "Terms | None" = None) -> None:
        """Accept any invitation. With terms, invite whoever was heard last."""
        lobby = self.open_lobby()
        if invitation := lobby.handshake.invitation:
            lobby.handshake.accept(invitation)
        elif terms and lobby.near.ranked and lobby.me.public:
            lobby.invite(min(lobby.near.ranked, key=lambda peer: peer.quiet_ms), terms)

    def move(self, below: "Callable[[int], int]") -> None:
        """Make a random legal move, if there is one to make."""
        if self.station.session:
            random_moves.play(self.station.session, below)
