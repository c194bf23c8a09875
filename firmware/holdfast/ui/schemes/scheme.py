"""What the shell needs of a control scheme."""

from micropython import const

from holdfast.keys import A

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.typedefs import Inputs, Words
    from holdfast.ui.screen import Screen

_WAITING_MOST = const(8)


class Scheme:
    # What a catalogue's texts show for each control: a small picture, or its name.
    signs: "Sequence[tuple[bytes, Words]]" = ()
    has_arrows = False  # which turn with the screen
    stop = row = 0  # how far a stepping highlight has come

    def __init__(self, inputs: "Inputs") -> None:
        self._inputs = inputs
        self.waiting: list[int] = []  # keys that are yet to become actions

    def press(self, key: int) -> None:
        if len(self.waiting) < _WAITING_MOST:
            self.waiting.append(key)

    def forget_moves(self) -> None:
        self.waiting = [key for key in self.waiting if key >= A]

    def begin(self) -> None:
        """A screen is being shown."""

    def read(self, screen: "Screen") -> dict[str, object]:
        """Return what a program must know to work these controls."""
        return {}

    if TYPE_CHECKING:
        # A screen has declared its actions: set its `prompts`, `aside` and `aim`.
        def prompt(self, screen: Screen) -> None: ...
        # Called on each pass. A key means what it does on the screen that takes it.
        def next_action(self, screen: Screen, elapsed_ms: int) -> int: ...
        def is_held(self, action: int) -> bool: ...
