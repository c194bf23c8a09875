"""What the shooting screen makes way for, since RAM has no room for both."""

from micropython import const

SINKING = const(1)
COMPUTERS_MOVE = const(2)
HINT = const(3)
POWERS = const(4)  # to use one, or to be shown one
