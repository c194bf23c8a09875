"""What the buttons report. Zero means that nothing was pressed."""

from micropython import const

UP = const(1)
DOWN = const(2)
LEFT = const(3)
RIGHT = const(4)
A = const(5)
B = const(6)
HOLD_B = const(7)
