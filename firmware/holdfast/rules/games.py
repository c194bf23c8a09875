"""The table of games. To add or change a game, edit its row here."""

import struct
from binascii import crc32


class Variant:
    """A game of Sea Battle. A fleet lists each ship's id and length, in the order placed."""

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
    ) -> None:
        self.id = id
        self.name = name
        self.rows = rows
        self.columns = columns
        self.squares = rows * columns
        self.fleet = fleet
        self.directions = 4 if diagonals else 2
        self.hit_shoots_again = hit_shoots_again
        self.rules_hash = _hash((rows, columns, fleet, diagonals, hit_shoots_again))

    def allows(self, option: int, seats: bytes) -> bool:
        return option == 0 and seats == b"\0\1"


def _hash(row: object) -> bytes:
    return struct.pack(">I", crc32(repr(row).encode()))


GAMES = (
    Variant(
        "classic",
        "Classic",
        10,
        10,
        (("carrier", 5), ("battleship", 4), ("submarine", 3), ("destroyer", 3), ("patrol", 2)),
    ),
    Variant(
        "travel",
        "Travel",
        5,
        12,
        (("carrier", 4), ("battleship", 3), ("frigate", 2), ("submarine", 1)),
        diagonals=True,
        hit_shoots_again=True,
    ),
)


def find_game(id: str) -> Variant | None:
    for game in GAMES:
        if game.id == id:
            return game
    return None


def ship_name(id: str) -> str:
    return {"carrier": "aircraft carrier", "patrol": "patrol boat"}.get(id, id)
