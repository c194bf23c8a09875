"""What was last chosen for each game and each way of playing it, the latest first."""

from micropython import const

from holdfast.rules.game import HOUSE
from holdfast.store.flash import FlashError
from holdfast.store.lists import read_list, write_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game
    from holdfast.store.flash import Flash

# The ways of playing.
PASSED_ROUND = const(0)
WITH_A_FRIEND = const(1)
AGAINST_COMPUTER = const(2)

_MOST = const(24)


def key_of(game: "Game") -> str:
    """House games all have one id."""
    return "*" + game.name if game.id == HOUSE else game.id


def file_of(player: int) -> str:
    return f"terms-{player}" if player else "terms"


class Choices:
    """An item is the way, the option, a count of seats, the place of each, and the game's key."""

    def __init__(self, flash: "Flash", way: int, player: int = 0) -> None:
        self._file = file_of(player)
        self._flash = flash
        self._way = way
        self._items = [item for item in read_list(flash, self._file) if 3 < len(item) > 3 + item[2]]

    def last_game(self) -> bytes:
        for item in self._items:
            if item[0] == self._way:
                return item[3 + item[2] :]
        return b""

    def recall(self, game: "Game", usual_places: list[int]) -> tuple[int, list[int]]:
        """Return the option and the places that a game last had, or else the usual ones."""
        for item in self._items:
            if self._is_of(item, key_of(game)) and 2 <= item[2] <= game.most_seats:
                return item[1], list(item[3 : 3 + item[2]])
        return game.usual_option, usual_places

    def remember(self, id: str, option: int, places: list[int]) -> None:
        items = [bytes([self._way, option, len(places)] + places) + id.encode()]
        items += [item for item in self._items if not self._is_of(item, id)]
        try:
            if items != self._items:
                write_list(self._flash, self._file, items[:_MOST])
        except FlashError:  # a full flash is reported where it matters, as the match begins
            return

    def _is_of(self, item: bytes, id: str) -> bool:
        return item[0] == self._way and item[3 + item[2] :] == id.encode()
