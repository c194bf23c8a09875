"""Menus."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.actions import AT_NOTHING
from holdfast.ui.menu import Menu
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import HIGHLIGHT, INK, PANEL, PAPER, WATER
from holdfast.ui.pixel.widgets import FROM, UP_TO, Collage, Label, Shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from holdfast.typedefs import Views, Words
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Box, Typesetter, Widget

_HEAD_PX = const(11)
_ROW_PX = const(11)
_FINGER_ROW_PX = const(22)


class Rows(Collage):
    """Rows of a menu, each with its item and note. The lit one is laid over the others."""

    looks: "tuple[list[tuple[Words, Words]], int, int, int, bool]"

    def __init__(
        self,
        typesetter: "Typesetter",
        rows: "list[tuple[Words, Words]]",
        top: int,
        width: int,
        pitch: int,
        lit: bool,
    ) -> None:
        self.stamps = []
        y = top + (pitch - 8) // 2
        for item, note in rows:
            self.stamps.append(typesetter.place(item, 3, y, FROM, PAPER if lit else INK))
            if note != "":
                role = PAPER if lit else WATER
                self.stamps.append(typesetter.place(note, width - 3, y, UP_TO, role))
            y += pitch
        self.box = 0, top, width if rows else 0, top + len(rows) * pitch - 1

    def changes(self, old: "Widget") -> "Iterable[Box]":
        rows, top, width, pitch, _ = self.looks
        if not isinstance(old, Rows) or old.looks[1:] != self.looks[1:]:
            return super().changes(old)
        old_rows = old.looks[0]
        return [
            (0, top + row * pitch, width, top + (row + 1) * pitch - 1)
            for row in range(max(len(rows), len(old_rows)))
            if rows[row : row + 1] != old_rows[row : row + 1]
        ]

    def paint(self, canvas: "Canvas") -> None:
        rows, top, width, pitch, lit = self.looks
        for row in range(len(rows) if lit or pitch == _FINGER_ROW_PX else 0):
            canvas.slab(0, top + row * pitch, width, pitch - 1, HIGHLIGHT if lit else PANEL)
        super().paint(canvas)


def draw_menu(page: "Page", menu: Menu, width: int = 0) -> None:
    """With a `width`, it leaves room for a picture on its right."""
    width = width or page.width
    count = len(menu.items)
    pitch = _FINGER_ROW_PX if page.overlay else _ROW_PX
    rows = (page.height - _HEAD_PX - (0 if page.overlay else 9)) // pitch
    # To scroll would take a colour panel as long at every step as it takes to turn a page.
    first = (
        menu.index // rows * rows
        if page.coloured
        else max(min(menu.index - rows + 2, count - rows), 0)
    )
    page.banner(menu.title, False)
    page.prompts(menu)
    page.add(Label, "^" if first else "", page.margin + 2 * page.coloured, 1)
    page.add(Label, "_" if first + rows < count else "", page.end - 2 * page.coloured, 1, UP_TO)
    if count > rows:  # A bar shows how much of the list this is.
        width -= 3
        track = rows * pitch - 1
        page.add(Shape, Canvas.fill, width + 2, _HEAD_PX, 1, track, WATER)
        length = track * min(rows, count - first) // count + 1
        page.add(Shape, Canvas.fill, width + 1, _HEAD_PX + track * first // count, 2, length)
    places = range(first, count)[:rows]
    shown = [(menu.items[index], _note(menu, index)) for index in places]
    page.add(Rows, shown, _HEAD_PX, width, pitch, False)
    row = menu.index - first
    lit = [] if menu.aim == AT_NOTHING else shown[row : row + 1]
    page.add(Rows, lit, _HEAD_PX + row * pitch, width, pitch, True)
    page.targets = 0, 2 * _HEAD_PX, 2 * page.width, 2 * pitch, 1, places


def _note(menu: Menu, index: int) -> "Words":
    note = menu.notes[index] if index < len(menu.notes) else ""
    return (Text.DIAL, note) if index in menu.dials else note


VIEWS: "Views" = {Menu: draw_menu}
