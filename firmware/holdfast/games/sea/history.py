"""What a Sea Battle's entries have said so far, for all that tells, replays or checks them."""

from micropython import const

# Stands for the answer about a square that nobody shot, but that lies beside a wreck.
WATER = const(63)
# What is above that stands for a power, at the square that it was aimed at. Its shots follow.
POWER = const(64)  # plus its order
ECHO = const(80)  # plus a sonar's count


class History:
    """Each square that has been answered for, in order: where, what the answer was, and whose."""

    def __init__(self) -> None:
        self.squares = bytearray()
        self.answers = bytearray()
        self.defenders = bytearray()

    def __len__(self) -> int:
        return len(self.squares)

    def add(self, square: int, answer: int, defender: int) -> None:
        self.squares.append(square)
        self.answers.append(answer)
        self.defenders.append(defender)
