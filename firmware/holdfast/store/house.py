"""The games that the owner has made, or kept from a friend."""

from micropython import const

from holdfast.rules.rows import pack_row, unpack_row
from holdfast.store.lists import read_list, write_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.store.flash import Flash

MOST = const(4)
_FILE = "house"


class HouseGames:
    """A row that cannot be played keeps its place, until the owner removes it."""

    def __init__(self, flash: "Flash") -> None:
        self._flash = flash
        self.rows = read_list(flash, _FILE)[:MOST]

    def game(self, place: int) -> "Game | int":
        """Return a game, or the key of the reason why its row is refused."""
        try:
            return unpack_row(self.rows[place])
        except ValueError as error:
            return int(error.args[0])

    def playable(self) -> "list[Game]":
        games = map(self.game, range(len(self.rows)))
        return [game for game in games if not isinstance(game, int)]

    def has(self, game: "Game") -> bool:
        """Say whether its rules are here, under any name."""
        return game.rules_hash in [each.rules_hash for each in self.playable()]

    def put(self, place: int, game: "Game | None") -> None:
        """Add a game at the end, replace one, or with None remove one."""
        rows = self.rows[:]
        rows[place : place + 1] = [pack_row(game)] if game else []
        write_list(self._flash, _FILE, rows)
        self.rows = rows
