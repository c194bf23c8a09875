"""The scenes of a match, which make way for the pause menu."""

import sys

from micropython import const

from holdfast.memory import Part
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views

open_stages: "list[Stage]" = []


class Stage(Scene):
    """It has its views by name, so that it can do without their code for a while."""

    def draw_from(self, led: str, pixel: str, *needs: str) -> None:
        """Take the two modules of views, and name what only they import."""
        self._view_names = (led if self._ui.surface.has_leds else pixel,) + needs
        self._view_code = Part()
        self._views: Views = {}
        self.draw_with(self._views)
        open_stages.append(self)
        self.set_up()

    def set_up(self) -> None:
        name = self._view_names[0]
        self._view_code.hold(*self._view_names)
        __import__(name)
        self._views.update(sys.modules[name].VIEWS)

    def strike(self) -> None:
        self._ui.surface.forget()
        self._views.clear()
        self._view_code.drop()

    def drop(self) -> None:
        if self in open_stages:
            open_stages.remove(self)
            self.strike()
        super().drop()
