"""What the display families share: finding a screen's view, and running it when it is due."""

from errno import EIO

from micropython import const

from holdfast.ui.actions import TURN
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.text.catalogue import Catalogue
    from holdfast.typedefs import Views, Words

_REMARK_MS = const(3000)


class Surface:
    has_leds = False
    width: int

    def __init__(self, catalogue: "Catalogue", views: "Views") -> None:
        self.catalogue = catalogue
        self.views = [views]  # those of every scene that is open
        self._redraw_ms: int | None = None
        self.remark: Words = ""  # which is shown over any screen, for a while
        self._remark_ms = 0

    def pop_up(self, screen: Screen, remark: "Words") -> None:
        self.remark = remark
        self._remark_ms = _REMARK_MS
        screen.dirty = True

    def forget(self) -> None:
        """Let go of the last screen. Its picture stays until another is drawn."""
        self.catalogue.forget()
        self._redraw_ms = None

    def step(self, screen: Screen, action: int, elapsed_ms: int) -> int:
        """Let time pass. Return the action, unless the display has used it up."""
        if self.remark:
            self._remark_ms -= elapsed_ms
            if action and self.has_leds:  # where it hides the picture, so a press only clears it
                self.pop_up(screen, "")
                action *= action > TURN
            elif self._remark_ms <= 0 and not screen.speaking:
                self.pop_up(screen, "")
        if self._redraw_ms is not None:
            self._redraw_ms -= elapsed_ms
            screen.dirty |= self._redraw_ms <= 0
        return action

    def run_view(self, screen: Screen) -> bool:
        """Say whether there is a new picture."""
        for views in self.views:
            if type(screen) in views:
                break
        try:
            if type(screen) is not Screen:  # which is blank. Any other needs a view.
                self._redraw_ms = views[type(screen)](self, screen)
        except OSError as error:
            if error.errno != EIO:
                raise
            return False  # its words could not be read, and the next pass tries again
        screen.dirty = False
        return True

    def owes_picture(self) -> bool:
        return False

    if TYPE_CHECKING:
        # Draw what has changed, or as much as fits in a pass. Say if a new picture is complete.
        def draw(self, screen: Screen) -> bool: ...
