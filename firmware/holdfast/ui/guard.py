"""Keeps a press that was meant for one screen from acting on the next."""

from micropython import const

from holdfast.ui.actions import BACK, CHOOSE, TURN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.schemes.scheme import Scheme
    from holdfast.ui.screen import Screen

_GUARD_MS = const(400)  # about as long as a child takes to notice a new screen
_LONGEST_GUARD_MS = const(2000)
LONGEST_PASS_MS = const(50)  # any more of a pass went on loading, with nothing new to see


class Guard:
    def __init__(self) -> None:
        self.left_ms = 0
        self._patience_ms = 0  # for how long more presses may still prolong that
        self._back_was_early = False  # it went down too early, and is reported as it comes up

    def reset(self, surprise: bool, final: bool) -> None:
        """A screen whose choice is `final` also waits a while for a child to stop hammering."""
        self.left_ms = _GUARD_MS if surprise or final else 0
        self._patience_ms = _LONGEST_GUARD_MS if final else 0

    def check(self, action: int, screen: "Screen", controls: "Scheme", elapsed_ms: int) -> int:
        """Return the action, unless it is too early. A move shows that the screen has been seen."""
        if not (self.left_ms or self._back_was_early):
            return action
        early = action == BACK or action == TURN or (action == CHOOSE and self.left_ms > 0)
        elapsed_ms = min(elapsed_ms, LONGEST_PASS_MS)
        self._back_was_early = controls.is_held(BACK)
        self._patience_ms = max(self._patience_ms - elapsed_ms, 0)
        self.left_ms = max(self.left_ms - elapsed_ms, 0)
        if early:
            self.left_ms = max(self.left_ms, min(_GUARD_MS, self._patience_ms))
            return 0
        if action and screen.moves:
            self.left_ms = 0
        return action
