"""The widgets on a pixel display, and the parts of it that wait to be painted.

No whole picture need be in RAM: what has changed is painted a tile at a time, by each widget that
reaches into the tile. A pixel of the page is one of an OLED's, or two by two of a colour panel's.
"""

from micropython import const

from holdfast.memory import Part
from holdfast.text.keys import Text
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import GREEN, HIGHLIGHT, PANEL, PAPER
from holdfast.ui.pixel.widgets import AROUND, UP_TO, Banner, Label, Typesetter
from holdfast.ui.surface import Surface

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol, TypeVarTuple, Unpack

    import framebuf

    from holdfast.text.catalogue import Catalogue
    from holdfast.typedefs import Views, Words
    from holdfast.ui.pixel.widgets import Box, Widget
    from holdfast.ui.screen import Screen

    Looks = TypeVarTuple("Looks")

    class Display(Protocol):
        width: int
        height: int
        coloured: bool
        rows_mask: int  # of the rows on which a tile may begin

        def rows_in_tile(self, width: int, fine: bool) -> int: ...
        def open_tile(
            self, x: int, y: int, width: int, height: int, fine: bool
        ) -> framebuf.FrameBuffer: ...
        def refine(self, frame: framebuf.FrameBuffer) -> framebuf.FrameBuffer: ...
        def close_tile(self) -> None: ...


_STAGE_HEIGHT = const(64)
_NARROW_PX = const(128)
_NARROWEST_PX = const(24)  # of a strip that is worth tiles of its own
_MARGIN_PX = const(4)
_PASS_PX = const(8192)  # that a pass has time to paint
_COLOUR_COST = const(4)  # how many of those a pixel of colour is like, and a fine one twice that
_WIDGET_PX = const(1000)  # and how many it is like to make a widget
_LARGE_PX = const(700)  # in colour, a rectangle of more begins a pass of its own
_DRIFT_MS = const(160)
_STILL_MS = const(700)  # water waits while the player is busy, so that it keeps no press waiting
_BECALMED_MS = const(45_000)
_TILE_COST_PX = const(400)  # beginning another tile takes about as long as painting so many
_MANY_WIDGETS = const(6)  # to make so many anew is enough for one pass


class Page(Surface):
    def __init__(
        self, display: "Display", catalogue: "Catalogue", views: "Views", theme: "Sequence[int]"
    ) -> None:
        super().__init__(catalogue, views)
        self.display = display
        self.coloured = display.coloured
        self.margin = (
            _MARGIN_PX if display.width > _NARROW_PX else 0
        )  # since glass has round corners
        self.end = display.width - self.margin
        self.overlay: Callable[[Screen], None] | None = None
        self._canvas = Canvas(theme)
        self._typesetter = Typesetter(catalogue)
        self._widgets: list[Widget] = []
        self._damage: list[Box] = []
        self._laid = self._renewed = self._reserved = 0
        self.kept_code = Part()  # what `kept` needs
        self.forget()

    def forget(self) -> None:
        super().forget()
        self._typesetter.forget()
        self._widgets.clear()
        self._damage.clear()
        self._fresh = True
        self._prompts: object = None
        self._behind = False  # a picture has been laid out, and is not yet ready to be sent
        self.width = self.display.width
        self.height = self.full_height = self.bottom = self.display.height - self._reserved
        self.top = 0
        self.kept: Any = None  # whatever a view would rather not work out again
        # For a finger, in the panel's pixels: the left, top, width and height of the first of a
        # lattice of cells, how many are in a row, and each one's place or -1.
        self.targets: tuple[int, int, int, int, int, Sequence[int]] | None = None
        # It moves some water, and returns where.
        self.drift: Callable[[], Box] | None = None
        self._still_ms = self._drifted_ms = 0
        self.kept_code.drop()

    def reserve(self, rows: int, overlay: "Callable[[Screen], None] | None") -> None:
        """Keep the bottom of every screen for `overlay` to add widgets to."""
        self._reserved = rows
        self.overlay = overlay

    def stage(self) -> None:
        """Give this screen 64 rows in the middle. `top` and `bottom` stay at the edges."""
        self.height = _STAGE_HEIGHT
        self.top = (_STAGE_HEIGHT - self.full_height + 1) // 2
        self.bottom = self.top + self.full_height

    def add(self, kind: "Callable[[Typesetter, *Looks], Widget]", *looks: "Unpack[Looks]") -> None:
        """Lay a widget over those so far. The one in that place stays if it looks the same."""
        old = self._widgets[self._laid] if self._laid < len(self._widgets) else None
        if not old or old.looks != looks or type(old) is not kind:
            self._replace(old, kind(self._typesetter, *looks), looks)
        self._laid += 1

    def banner(self, words: "Words", lit: bool = True, x: int = 0) -> None:
        """Head a screen, or a panel on its right. Lit means that it is this player's move."""
        self.add(Banner, words, x, self.top, self.width - x, 10, HIGHLIGHT if lit else PANEL)

    def prompts(self, screen: "Screen", x: int = 0, end: int = 0, note: "Words" = "") -> None:
        """Say what the controls do, along the bottom. The second gives way to a note between."""
        first, second = screen.prompts
        first = first and (Text.TO_CHOOSE, first)
        y = self.bottom - 8
        x = x or self.margin
        end = end or self.end
        second = second and (Text.TO_GO_BACK, second)
        if screen.prompts != self._prompts:
            self._prompts = screen.prompts
            letter = self._typesetter.letter
            self._prompts_px = len(letter(first)), len(letter(second))
        width, second_px = self._prompts_px
        if screen.aside:
            self.add(Banner, first, x, y - 1, width + 4, 10, HIGHLIGHT)
        else:
            self.add(Label, first, x, y)
        x += width + 4 * screen.aside
        fits = x + (len(self._typesetter.letter(note)) + 8 if note else 0) + second_px < end
        self.add(Label, second if fits else "", end, y, UP_TO)
        if note:
            self.add(Label, note, (x + end - second_px * fits) // 2, y, AROUND, HIGHLIGHT)

    def step(self, screen: "Screen", action: int, elapsed_ms: int) -> int:
        if self.drift:
            self._still_ms = 0 if action else min(self._still_ms + elapsed_ms, _BECALMED_MS)
            self._drifted_ms = min(self._drifted_ms + elapsed_ms, _DRIFT_MS)
        return Surface.step(self, screen, action, elapsed_ms)

    def draw(self, screen: "Screen") -> bool:
        """A small change takes one pass. A large one is laid out, painted and sent in turn."""
        if self._behind:
            self._behind = bool(self._damage)
            self._paint()
            if self.coloured:  # whose tiles have been sent by now
                self._behind = bool(self._damage)
        elif screen.dirty and self._lay_out(screen):
            if self._renewed < _MANY_WIDGETS:
                self._paint(_PASS_PX - _WIDGET_PX * self._renewed * self.coloured)
            self._behind = bool(self._damage)
        elif (
            self.drift
            and self._drifted_ms == _DRIFT_MS
            and _STILL_MS < self._still_ms < _BECALMED_MS
        ):
            self._drifted_ms = 0
            self._spoil(self.drift())
            self._paint()
        else:
            return False
        return not self._behind

    def owes_picture(self) -> bool:
        return self._behind

    def _lay_out(self, screen: "Screen") -> bool:
        self._laid = self._renewed = 0
        if not self.run_view(screen):
            return False
        if self.overlay and self._laid:
            self.overlay(screen)
        if self.remark and self._laid:
            self.add(
                Banner, self.remark, 0, self.top + self.display.height - 10, self.width, 10, GREEN
            )
        while len(self._widgets) > self._laid:
            self._renewed += 1
            self._spoil(self._widgets.pop().box)
        if self._fresh and self._laid:
            self._fresh = False
            self._renewed = _MANY_WIDGETS
            self._spoil((0, self.top, self.width, self.top + self.display.height))
        return True

    def _replace(self, old: "Widget | None", new: "Widget", looks: tuple[object, ...]) -> None:
        new.looks = looks
        self._renewed += new.weight
        if old:
            self._widgets[self._laid] = new
        else:
            self._widgets.append(new)
        if not self._fresh:
            for box in new.changes(old) if old else (new.box,):
                self._spoil(box)

    def _spoil(self, box: "Box") -> None:
        """Note a rectangle as changed, as one with any others where that saves work."""
        left, top, right, bottom = box
        if right <= left:
            return
        damage = self._damage
        for at in range(len(damage) - 1, -1, -1):
            x, y, end_x, end_y = damage[at]
            apart_px = (end_x - x) * (end_y - y) + (right - left) * (bottom - top) + _TILE_COST_PX
            x, end_x = left if left < x else x, right if right > end_x else end_x
            y, end_y = top if top < y else y, bottom if bottom > end_y else end_y
            if (end_x - x) * (end_y - y) <= apart_px:
                damage.pop(at)
                left, top, right, bottom = x, y, end_x, end_y
        damage.append((left, top, right, bottom))

    def _paint(self, room_px: int = _PASS_PX) -> None:
        begun = False
        while self._damage and room_px > 0:
            left, top, right, bottom = self._damage[-1]
            if self.coloured and begun and (right - left) * (bottom - top) > _LARGE_PX:
                break
            done_px = self._paint_tile(self._damage.pop())
            room_px -= done_px
            begun |= done_px > 0

    def _paint_tile(self, box: "Box") -> int:
        """Paint the top of a rectangle, leave the rest for later, and return the work done."""
        display = self.display
        left, top, right, bottom = box
        left = max(left, 0)
        right = min(right, self.width)
        top = (max(top - self.top, 0) & display.rows_mask) + self.top
        end = min(bottom, display.height + self.top)
        width = right - left
        if width <= 0 or end <= top:
            return 0
        bottom = min(end, top + display.rows_in_tile(width, False))
        coarse: list[Widget] = []
        fine: list[Widget] = []
        for widget in self._widgets:
            x, y, end_x, end_y = widget.box
            if y < bottom and top < end_y and x < right and left < end_x and x < end_x:
                (fine if widget.fine and self.coloured else coarse).append(widget)
        if fine:
            edge = fine[0].box[2]
            if bottom < end and edge < right - _NARROWEST_PX:  # the rest may be all coarse
                self._damage += (edge, top, right, end), (left, top, edge, end)
                return 0
            bottom = min(end, top + display.rows_in_tile(width, True))
        if bottom < end:
            self._damage.append((left, bottom, right, end))
        height = bottom - top
        canvas = self._canvas
        frame = display.open_tile(left, top - self.top, width, height, bool(fine))
        canvas.begin(frame, left, top, width, height)
        canvas.fill(left, top, width, height, PAPER)
        for widget in coarse:
            widget.paint(canvas)
        if fine:
            canvas.begin(display.refine(frame), 2 * left, 2 * top, 2 * width, 2 * height)
            for widget in fine:
                widget.paint(canvas)
        display.close_tile()
        if self.coloured:
            return (width * height + _TILE_COST_PX // 2) * _COLOUR_COST << bool(fine)
        return width * height
