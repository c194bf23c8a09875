"""Turns a browser's button events into presses that a polling firmware can see."""

from collections import deque
from collections.abc import Callable, Hashable

# Longer than the slowest pass of the firmware's loop that the budgets allow.
SETTLE_MS = 60
MAX_WAITING_CHANGES = 64

_ACTS_ON_RELEASE = "b"


class Fingers:
    """The buttons of one unit, which several windows may press.

    A browser can report a press and its release in the same instant. So changes wait in line
    until the firmware has had the time to see the one before.
    """

    def __init__(self, set_button: Callable[[str, bool], None]) -> None:
        self._set_button = set_button
        self._holders: dict[str, set[Hashable]] = {}
        self._waiting: deque[tuple[str, bool]] = deque()
        self._settled_at_ms: dict[str, float] = {}
        self._next_action_at_ms = 0.0

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def press(self, button: str, holder: Hashable) -> None:
        holders = self._holders.setdefault(button, set())
        if not holders:
            # Only presses are ever dropped, so that no button can stick.
            if len(self._waiting) >= MAX_WAITING_CHANGES:
                return
            self._waiting.append((button, True))
        holders.add(holder)

    def release(self, button: str, holder: Hashable) -> None:
        holders = self._holders.get(button, set())
        if holder in holders:
            holders.remove(holder)
            if not holders:
                self._waiting.append((button, False))

    def release_all(self, holder: Hashable) -> None:
        for button in self._holders:
            self.release(button, holder)

    def move(self, now_ms: float) -> None:
        """Make the changes that are due."""
        while self._waiting:
            button, down = self._waiting[0]
            if now_ms < self._settled_at_ms.get(button, 0):
                return
            # Two that are seen in one pass would be taken in pin order, not as typed.
            if down or button == _ACTS_ON_RELEASE:
                if now_ms < self._next_action_at_ms:
                    return
                self._next_action_at_ms = now_ms + SETTLE_MS
            self._settled_at_ms[button] = now_ms + SETTLE_MS
            self._waiting.popleft()
            self._set_button(button, down)
