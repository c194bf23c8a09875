"""The words for a ship."""

from micropython import const

from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Words

# By its id: as a heading, and in a sentence.
_NAMES = {
    "carrier": (Text.A_CARRIER, Text.MY_CARRIER),
    "battleship": (Text.BATTLESHIP, Text.MY_BATTLESHIP),
    "submarine": (Text.SUBMARINE, Text.MY_SUBMARINE),
    "destroyer": (Text.DESTROYER, Text.MY_DESTROYER),
    "patrol": (Text.A_PATROL_BOAT, Text.MY_PATROL_BOAT),
    "frigate": (Text.A_FRIGATE, Text.MY_FRIGATE),
    "cruiser": (Text.A_CRUISER, Text.MY_CRUISER),
    "boat": (Text.A_BOAT, Text.MY_BOAT),
}


def ship_heading(id: str) -> "Words":
    return _NAMES[id][0] if id in _NAMES else id[0].upper() + id[1:]


def my_ship(id: str) -> "Words":
    return _NAMES[id][1] if id in _NAMES else (Text.MY_SHIP, id)
