"""Scrolling words, blinking, and small pictures on an LED grid.

A large grid has two halves of 16 x 8: a stage for a picture, and a band for words. Where there is
no room for both, they take turns, and a press brings the picture back.
"""

import framebuf
from micropython import const

from holdfast.colours import GREEN, WHITE
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE, TURN
from holdfast.ui.lettering import letter
from holdfast.ui.surface import Surface

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol, TypeAlias

    from holdfast.text.catalogue import Catalogue
    from holdfast.typedefs import Views, Words
    from holdfast.ui.screen import Screen

    class Display(Protocol):
        frame: framebuf.FrameBuffer
        width: int
        height: int
        coloured: bool

    Phrases: TypeAlias = list[Words]  # which scroll by with a gap after each that is not empty


FRAME_MS = const(60)  # words move a column a frame

# Rhythms, as a bit for each of 16 frames.
FLICKER = const(0x3333)
BLINK = const(0x1F1F)
GLINT = const(0x0003)
SLOW = const(0x003F)

_LEAD_FRAMES = const(6)  # the first letters stand still for this long
_CLOCK_WRAP_MS = const(FRAME_MS << 22)


def prompts(screen: "Screen") -> "Phrases":
    """Say what the controls do."""
    first, second = screen.prompts
    return [first and (Text.LED_CHOOSE, first), second and (Text.LED_BACK, second)]


class Canvas(Surface):
    has_leds = True

    def __init__(self, display: "Display", catalogue: "Catalogue", views: "Views") -> None:
        super().__init__(catalogue, views)
        self.display = display
        self.frame = display.frame
        self.width = display.width
        self.height = display.height
        self.coloured = display.coloured
        self.stage_width = min(display.width, 16)
        self._palette = (bytearray(2), 2, 1, framebuf.GS8)
        self._clock_ms = 0
        self._said_ms = 0  # since the words changed, or a press sent them back to their start
        self.forget()

    def forget(self) -> None:
        super().forget()
        self._said: Phrases = []
        self._said_columns: bytes | bytearray = b""
        self.covered = False  # a view sets this while its words hide the cursor
        self.untouched = True  # nothing has been pressed on this screen

    def step(self, screen: "Screen", action: int, elapsed_ms: int) -> int:
        """An action that would act on what words are covering only skips the words."""
        action = Surface.step(self, screen, action, elapsed_ms)
        self._clock_ms = (self._clock_ms + elapsed_ms) % _CLOCK_WRAP_MS
        self._said_ms = (self._said_ms + elapsed_ms) % _CLOCK_WRAP_MS
        if not (action and screen.moves):  # taps must not keep a message from being read
            return action
        self._said_ms = self._clock_ms = 0  # so that a cursor that has moved is lit at once
        self.untouched = False
        screen.dirty = True
        return 0 if self.covered and CHOOSE <= action <= TURN else action

    def draw(self, screen: "Screen") -> bool:
        if not screen.dirty:
            return False
        self.frame.fill(0)
        self.covered = screen.speaking = False
        if screen.aside or self.remark:  # There is no room for it beside the picture.
            self.scroll(screen, [screen.prompts[0] if screen.aside else self.remark], GREEN)
            self._redraw_ms = FRAME_MS
            screen.dirty = False
            return True
        return self.run_view(screen)

    def beat(self, rhythm: int) -> int:
        return rhythm >> (self._clock_ms // FRAME_MS & 15) & 1

    def sprite(self, sprite: object, x: int, y: int, colour: int) -> None:
        self._palette[0][1] = colour
        blit: Callable[..., None] = self.frame.blit  # the stubs know nothing of tuples as sprites
        blit(sprite, x, y, 0, self._palette)

    def text(self, words: "Words", x: int, y: int, colour: int = WHITE) -> None:
        """Draw capitals, which leave the bottom row free."""
        if columns := letter(self.catalogue.say(words).upper()):
            self.sprite((columns, len(columns), 8, 0), x, y, colour)

    def scroll(
        self,
        screen: "Screen",
        phrases: "Phrases",
        colour: int = WHITE,
        picture_ms: int = 0,
        whole: bool = False,
    ) -> bool:
        """Scroll words over and over. Call this first, and draw the picture if it returns True.

        Where they must take turns, the picture comes first, for `picture_ms`. With `whole` the
        picture is a grid, which needs both halves of a square display; or else there is none.
        """
        if phrases != self._said:
            text = b"   ".join(filter(None, [self.catalogue.say(words) for words in phrases]))
            self._said_columns = letter(text.upper())
            self._said = phrases
            self._said_ms = 0
        said_px = len(self._said_columns) + 1
        side_by_side = self.width > 8 and not (whole and (self.height > 8 or not picture_ms))
        left = 17 if side_by_side and self.width > 16 else 0
        lead = (0 if side_by_side else picture_ms // FRAME_MS) + _LEAD_FRAMES
        frames = self._said_ms // FRAME_MS
        fits = said_px <= self.width - left + 1
        screen.speaking = frames < lead + (0 if fits else said_px)
        frames %= lead + said_px + 2
        if frames < lead - _LEAD_FRAMES:
            return True
        top = 8 if side_by_side and self.height > 8 else (self.height - 8) // 2
        x = left - (0 if fits else max(frames - lead, 0))
        if self._said_columns:
            self.sprite((self._said_columns, said_px - 1, 8, 0), x, top, colour)
        self.frame.fill_rect(0, 0, left, 8, 0)
        return side_by_side

    def pips(self, count: int, x: int, y: int, colour: int, across: bool = True) -> None:
        self.frame.fill_rect(x, y, count if across else 1, 1 if across else count, colour)

    def badge(self, sprite: object, colour: int, y: int = 0) -> None:
        """Draw a picture of 8 x 8 in the middle of the stage."""
        self.sprite(sprite, self.stage_width // 2 - 4, y, colour)
