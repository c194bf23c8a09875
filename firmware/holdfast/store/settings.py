"""The owner's choices."""

from micropython import const

BRIGHTEST = const(5)
LOUDEST = const(3)

# The places of `options`.
WELCOMED = const(0)  # the guided game has been offered; or ERASING
VOLUME = const(1)
QUICK = const(2)
TURNED = const(3)
DIM_S = const(4)
SLEEP_MIN = const(5)
HIDE_FLEET = const(6)
REACTIONS = const(7)
PLAYER = const(8)  # who was last picked

ERASING = const(2)  # so that the next start finishes it, if the power goes


class Settings:
    sound: int
    brightness: int
    name: str  # empty until the owner picks one
    language: str  # likewise
    options: bytearray
