"""The colours of an LED. Where there is no colour, all but OFF and FAINT are lit."""

from micropython import const

OFF = const(0)
FAINT = const(1)
WHITE = const(2)
RED = const(3)
GREEN = const(4)
BLUE = const(5)
YELLOW = const(6)
ORANGE = const(7)
CYAN = const(8)
PURPLE = const(9)
