"""The children who share a handheld. Each has a number, under which their records are kept."""

from micropython import const

from holdfast.store.lists import read_list, write_list

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash

MOST = const(6)
_FILE = "players"
_ZERO = const(48)  # in ASCII
_LONGEST_BYTES = const(13)


def read_players(flash: "Flash") -> list[str]:
    """Return each player as their number, a digit, and then their name."""
    return [
        item.decode()
        for item in read_list(flash, _FILE)[:MOST]
        if 1 < len(item) <= _LONGEST_BYTES and 0 <= item[0] - _ZERO < MOST
        if min(item) >= 32 and max(item) < 127
    ]


def write_players(flash: "Flash", players: list[str]) -> None:
    write_list(flash, _FILE, [player.encode() for player in players])


def free_number(players: list[str]) -> str:
    taken = [player[0] for player in players]
    return next(str(number) for number in range(MOST) if str(number) not in taken)
