"""What a row of the table of games is."""

import struct
from binascii import crc32
from collections import namedtuple

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import NamedTuple

    class Ship(NamedTuple):
        id: str
        length: int

    class Tile(NamedTuple):
        dice: int
        rolls: int
        burst: int
        defense: int
        powers: int

else:
    Ship = namedtuple("Ship", ("id", "length"))
    Tile = namedtuple("Tile", ("dice", "rolls", "burst", "defense", "powers"))

HOUSE = "house-game"  # the id of any game that is not in this unit's table

# The handicaps of a Sea Battle: 1 and 2 are a head start of so many times five shots.
EXTRA_SHOT = const(3)

# What a burst is worth to a tile, besides a number of hits.
SINKS = const(99)
# A tile's powers.
AIMS_LATE = const(1)  # names its target after the first roll, and need not move to the front
REACHES_ALL = const(2)


class Game:
    """What the menus and the lobby know of any game. Each has one option, a small number."""

    family = ""
    most_seats = 2
    usual_option = 0
    columns = 0  # of its grid, if it has one

    def __init__(self, id: str, name: str, rules: object) -> None:
        """Saves and invitations carry a hash of `rules`, which must be the row's plain values."""
        self.id = id
        self.name = name
        self.rules_hash = struct.pack(">I", crc32(repr(rules).encode()))

    if TYPE_CHECKING:

        def options(self, seats: int) -> range: ...
        # A handicap has a byte for each seat, which is 0 for none.
        def allows(self, handicap: bytes | bytearray, option: int) -> bool: ...


class Variant(Game):
    """A game of Sea Battle. A fleet lists each ship's id and length, in the order placed.

    A `salvo` is a shot for each ship afloat. `spaced` ships may not touch. With a `switch`, the
    players choose whether a hit shoots again. With `powers`, each of the first four ships has one.
    """

    family = "sea"

    def __init__(
        self,
        id: str,
        name: str,
        rows: int,
        columns: int,
        fleet: tuple[tuple[str, int], ...],
        diagonals: bool = False,
        hit_shoots_again: bool = False,
        salvo: bool = False,
        spaced: bool = False,
        switch: bool = False,
        powers: bool = False,
    ) -> None:
        rules: tuple[object, ...] = rows, columns, fleet, diagonals, hit_shoots_again
        # Saves carry the hash, so a rule that a row does not use must leave it alone.
        rules += (salvo, spaced, powers)[: 3 if powers else 2 * (salvo or spaced)]
        super().__init__(id, name, rules)
        self.rows = rows
        self.columns = columns
        self.squares = rows * columns
        self.fleet = tuple([Ship(*ship) for ship in fleet])
        self.directions = 4 if diagonals else 2
        self.hit_shoots_again = hit_shoots_again
        self.salvo = salvo
        self.spaced = spaced
        self.powers = powers
        self._switch = switch

    def options(self, seats: int) -> range:
        return range(1 + self._switch)

    def allows(self, handicap: bytes | bytearray, option: int) -> bool:
        return min(handicap) == 0 and max(handicap) <= EXTRA_SHOT


class DiceGame(Game):
    """A game of Battleship Express, played with one column of the tiles."""

    family = "express"
    most_seats = 4
    usual_option = 5

    def __init__(self, id: str, name: str, tiles: list[tuple[int, int, int, int, int]]) -> None:
        super().__init__(id, name, tiles)
        self.tiles = [Tile(*tile) for tile in tiles]

    def options(self, seats: int) -> range:
        return range(1, 6 if seats == 2 else 11)

    def allows(self, handicap: bytes | bytearray, option: int) -> bool:
        return max(handicap) < min(option, 3)
