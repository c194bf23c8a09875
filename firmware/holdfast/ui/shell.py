"""Runs the screens: hands each key to the current flow, and has the view draw what changed.

A flow is a generator. It shows a screen, and gets each pass's key, or 0, from `yield`.
A view is a function of a canvas and a screen. If it animates, it returns the milliseconds until
its next picture.
"""

from micropython import const

from holdfast.keys import A, B
from holdfast.modules import Loaded
from holdfast.ui.screens import REDRAW, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from holdfast.play.station import Station
    from holdfast.ui.screens import Flow

_GUARD_MS = const(350)
_AGE_WRAP_MS = const(1 << 28)


class Shell:
    def __init__(self, station: "Station", family: str, surface: object) -> None:
        self.station = station
        self.screen = Screen()
        self.busy = False  # a flow sets this on each pass that has more work for the next
        self.guard_ms = 0
        self._family = "holdfast.ui." + family + "."
        common = Loaded(self._family + "common").module
        self._canvas = common.Canvas(surface)
        self._views: list[dict[type, Callable[[Any, Any], int | None]]] = [common.VIEWS]
        self._redraw_ms: int | None = None

    def start(self, flow: "Flow[None]") -> None:
        self._flow = flow
        next(flow)

    def show(self, screen: Screen, guarded: bool = False) -> None:
        """A guarded screen takes no A or B until they have rested, or an arrow is pressed.

        That is for one that comes up unasked, while a child may still be hammering on a button.
        """
        self.screen = screen
        self.guard_ms = _GUARD_MS if guarded else 0
        screen.age_ms = 0
        screen.dirty = REDRAW

    def step(self, key: int, elapsed_ms: int) -> bool:
        """Say whether anything was drawn."""
        self.screen.age_ms = (self.screen.age_ms + elapsed_ms) % _AGE_WRAP_MS
        self.busy = False
        if self.guard_ms:
            self.guard_ms = 0 if key else max(self.guard_ms - elapsed_ms, 0)
            if key == A or key == B:
                self.guard_ms = _GUARD_MS
                key = 0
        self._flow.send(key)
        screen = self.screen
        if self._redraw_ms is not None:
            self._redraw_ms -= elapsed_ms
            if self._redraw_ms <= 0:
                screen.dirty = REDRAW
        if not screen.dirty:
            return False
        self._redraw_ms = None
        for views in self._views:
            if type(screen) in views:
                if screen.dirty == REDRAW:
                    self._canvas.clear()
                self._redraw_ms = views[type(screen)](self._canvas, screen)
        screen.dirty = 0
        return True

    def visit(self, name: str, *arguments: object, own_views: bool = True) -> "Flow[Any]":
        """Load a part's screens and this display's views of them, run its `flow`, and drop them.

        A part that shows only notices and menus has no views of its own.
        """
        part = Loaded("holdfast.ui." + name)
        views = Loaded(self._family + (name if own_views else "common"))
        self._views.append(views.module.VIEWS)
        try:
            return (yield from part.module.flow(self, *arguments))
        finally:
            self._views.pop()
            self.screen = Screen()  # the last one would keep its code alive
            views.drop()
            part.drop()
