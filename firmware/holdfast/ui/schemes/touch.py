"""The control scheme of a touch screen: a finger points, and a bar of buttons does the rest.

A button or a menu's row acts as the finger leaves it, and only if it also came down there.
"""

from micropython import const

from holdfast.keys import A, B
from holdfast.memory import Part
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, DRAG, GRIP, IN_A_LIST, PAUSE, POINT, TURN, TWIRL
from holdfast.ui.guard import LONGEST_PASS_MS
from holdfast.ui.pixel.theme import HIGHLIGHT, INK, PANEL
from holdfast.ui.pixel.widgets import Banner
from holdfast.ui.schemes.scheme import Scheme

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from holdfast.typedefs import Flow, Inputs, Words
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.screen import Screen
    from holdfast.ui.shell import Shell

    class Panel(Inputs, Protocol):
        x: int
        y: int


BAR_PX = const(20)  # of the page, so 7 mm
_CHOOSE_SHARE = const(11)  # of the bar, in letters
_NEXT_PAGE = const(126)
_AFTERGLOW_MS = const(150)  # a button stays lit, so that drawing it does not hold up what it does
_BOUNCE_MS = const(250)  # a touch so soon after a new screen was the second half of a double tap


class Touch(Scheme):
    signs = ((b"[CHOOSE]", Text.THE_SCREEN),)

    def __init__(self, ui: "Shell", page: "Page", panel: "Panel") -> None:
        super().__init__(panel)
        self._panel = panel
        # Whether its axes are swapped, then what it reads at the left, right, top and bottom.
        self.edges: tuple[int, ...] = (0, 200, 3700, 290, 3850)
        self._calibrating = False
        self._ui = ui
        self._page = page
        self._buttons: list[tuple[int, Words, int, int]] = []  # action, words, x and width
        self.begin()
        page.reserve(BAR_PX, self._draw)

    def begin(self) -> None:
        self._pressed = 0  # the action of the button or the place where the finger came down
        self._under = 0  # and of what is under it now
        self._strayed = self._was_lit = False
        self._shown_ms = self._lifted_ms = 0

    def prompt(self, screen: "Screen") -> None:
        screen.prompts = "", ""

    def next_action(self, screen: "Screen", elapsed_ms: int) -> int:
        key = self.waiting.pop(0) if self.waiting else 0
        if not self._page.owes_picture():
            self._shown_ms = min(self._shown_ms + min(elapsed_ms, LONGEST_PASS_MS), _BOUNCE_MS)
        if self._lifted_ms > 0:
            self._lifted_ms -= elapsed_ms
            screen.dirty |= self._lifted_ms <= 0
        if self._calibrating:
            return BACK if key == B else 0
        if key == B:
            if self._ui.may_pause:
                return PAUSE
            if screen.choose or screen.back:  # and not while the self-test asks for the button
                self._ui.interrupt(self.calibrate())
        elif key and self._shown_ms == _BOUNCE_MS:
            self._pressed = self._under = self._find(screen)
            self._strayed = False
            self._was_lit = self._pressed == POINT + screen.index
            screen.dirty |= self._pressed > 0
            if self._pressed >= POINT:
                return self._pressed - POINT + GRIP if screen.drags else self._pressed
            return CHOOSE if self._pressed == CHOOSE and screen.filled is not None else 0
        elif self._pressed:
            return self._follow(screen) if self._inputs.is_down(A) else self._lift(screen)
        return 0

    def is_held(self, action: int) -> bool:
        return self._pressed == self._under == action

    def read(self, screen: "Screen") -> dict[str, object]:
        """Pixels are the panel's."""
        y = 2 * self._page.full_height + BAR_PX
        buttons = [[action, 2 * x + width, y] for action, _, x, width in self._buttons]
        targets = self._page.targets
        return {
            "buttons": buttons,
            "targets": targets and list(targets[:5]),
            "cells": [place + 1 for place in targets[5]] if targets else [],  # 0 for none
            "takes_touch": self._shown_ms == _BOUNCE_MS and not self._ui.owes_picture(),
        }

    def calibrate(self) -> "Flow[None]":
        with Part("holdfast.ui.schemes.calibration", "holdfast.store.controls"):
            from holdfast.ui.schemes import calibration

            self._calibrating = True
            try:
                self.edges = (yield from calibration.flow(self._ui, self._panel)) or self.edges
            finally:
                self._calibrating = False

    def _follow(self, screen: "Screen") -> int:
        under = self._find(screen)
        if under == self._under:
            return 0
        self._under = under
        self._strayed = True
        if self._pressed < POINT or under < POINT:
            screen.dirty = True
            return 0
        return under - POINT + DRAG if screen.drags else under

    def _lift(self, screen: "Screen") -> int:
        pressed, under = self._pressed, self._under
        self._pressed = self._under = 0
        self._lifted_ms = _AFTERGLOW_MS if pressed < POINT else 0
        if pressed != under or (pressed == CHOOSE and screen.filled is not None):
            return 0
        if pressed == _NEXT_PAGE and self._page.targets:
            return POINT + (self._page.targets[5][-1] + 1) % len(screen.places())
        if pressed < POINT:
            return pressed
        if screen.drags:
            return 0 if self._strayed else TWIRL
        # A row with a switch takes a second tap. One with a dial, or a grave one, takes the button.
        at_once = len(screen.spares) <= self._was_lit and not screen.grave
        return CHOOSE if screen.moves == IN_A_LIST and at_once else 0

    def _find(self, screen: "Screen") -> int:
        """Return the action of what is under the finger, or 0. Here, pixels are the panel's."""
        page = self._page
        swapped, left, right, top, bottom = self.edges
        x, y = self._panel.x, self._panel.y
        if swapped:
            x, y = y, x
        x = (x - left) * 2 * page.width // (right - left)
        y = (y - top) * 2 * (page.full_height + BAR_PX) // (bottom - top)
        if y >= 2 * page.full_height:
            for action, _, left, width in self._buttons:
                if x < 2 * (left + width) or left + width == page.width:
                    return action
        elif page.targets:
            left, top, width, height, columns, places = page.targets
            column = (x - left) // width
            cell = (y - top) // height * columns + column
            if 0 <= column < columns and 0 <= cell < len(places) and places[cell] >= 0:
                return POINT + places[cell]
        elif screen.choose in (Text.NEXT, Text.SET_SAIL):
            return CHOOSE
        return 0

    def _offers(self, screen: "Screen") -> "list[tuple[int, Words]]":
        """Empty places are kept for `choose` and a grid's `turn`, so that no other moves there."""
        offers: list[tuple[int, Words]] = []
        if screen.back or self._ui.may_pause:
            offers.append((BACK, screen.back) if screen.back else (PAUSE, Text.MENU))
        if screen.turn and (TURN, screen.turn) not in screen.spares:
            offers.append((TURN, screen.turn))
        elif screen.columns:
            offers.append((0, ""))
        offers += screen.spares
        targets = self._page.targets
        if screen.moves == IN_A_LIST and targets:
            if len(targets[5]) < len(screen.places()):
                offers.append((_NEXT_PAGE, Text.MORE_BELOW))
            if not (screen.spares or screen.grave):
                return offers
        return offers + [(CHOOSE if screen.choose and not screen.unaimed else 0, screen.choose)]

    def _draw(self, screen: "Screen") -> None:
        page = self._page
        offers = [] if self._calibrating else self._offers(screen)
        say = page.catalogue.say
        shares = [max(len(say(words)), 4) + 2 for _, words in offers]
        if offers and offers[-1][0] in (0, CHOOSE):
            shares[-1] = max(shares[-1], _CHOOSE_SHARE)
        self._buttons = []
        x = taken = 0
        for (action, words), share in zip(offers, shares):
            taken += share
            width = page.width * taken // sum(shares) - x
            self._buttons.append((action, words, x, width))
            if action:
                role = INK if self.is_held(action) else HIGHLIGHT if action == CHOOSE else PANEL
                page.add(Banner, words, x + 1, page.bottom + 1, width - 2, BAR_PX - 1, role)
            x += width
