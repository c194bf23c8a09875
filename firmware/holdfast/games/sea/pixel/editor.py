"""The editor of a Sea Battle: its dials, and the sea that they make."""

from micropython import const

from holdfast.games.sea.editor import SeaEditor
from holdfast.ui.pixel.menu import draw_menu
from holdfast.ui.pixel.theme import HIGHLIGHT, HIT, INK, SEA, SHIP, WATER
from holdfast.ui.pixel.widgets import Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from holdfast.typedefs import Views
    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Box, Typesetter

_MENU_PX = const(82)
_TOP_PX = const(13)
_LARGEST_PX = const(7)


class Plan(Widget):
    """A small sea with the whole fleet on it. A ship that is too long sticks out."""

    looks: "tuple[int, int, bool, tuple[tuple[int, int, int], ...], int, int, int]"
    weight = 3

    def __init__(
        self,
        _: "Typesetter",
        rows: int,
        columns: int,
        wrong: bool,
        ships: "tuple[tuple[int, int, int], ...]",
        in_hand: int,
        right: int,
        bottom: int,
    ) -> None:
        self.box = _MENU_PX + 1, _TOP_PX, right, bottom
        across, down = right - _MENU_PX - 4, bottom - _TOP_PX - 3
        self._pitch = pitch = min(across // columns, down // rows, _LARGEST_PX)
        self._x = _MENU_PX + 3 + (across - pitch * columns) // 2
        self._y = _TOP_PX + 2 + (down - pitch * rows) // 2
        self._bars: list[tuple[Box, int]] = []  # each with its role
        for index, (column, row, length) in enumerate(ships):
            x, y = self._x + pitch * column, self._y + pitch * row
            if y + pitch <= bottom:
                box = x, y, min(x + pitch * length - 1, right), y + pitch - 1
                self._bars.append((box, HIGHLIGHT if index == in_hand else SHIP))

    def changes(self, old: Widget) -> "Iterable[Box]":
        if not isinstance(old, Plan) or old.looks[:3] != self.looks[:3]:
            return super().changes(old)
        both = self._bars + old._bars
        return [bar[0] for bar in both if both.count(bar) == 1]

    def paint(self, canvas: "Canvas") -> None:
        rows, columns, wrong = self.looks[:3]
        x, y, pitch = self._x, self._y, self._pitch
        canvas.fill(x - 1, y - 1, pitch * columns + 1, pitch * rows + 1, SEA)
        if pitch > 3:  # Dots are what is left of lines, since there are too many to draw singly.
            for row in range(1, rows):
                canvas.fill(x, y + pitch * row - 1, pitch * columns - 1, 1, WATER)
            for column in range(columns):
                canvas.fill(x + pitch * column, y, pitch - 1, pitch * rows - 1, SEA)
        canvas.outline(x - 2, y - 2, pitch * columns + 3, pitch * rows + 3, HIT if wrong else INK)
        for (left, top, right, bottom), role in self._bars:
            canvas.fill(left, top, right - left, bottom - top, role)


def draw_editor(page: "Page", editor: SeaEditor) -> None:
    draw_menu(page, editor, _MENU_PX)
    ships = editor.ships
    in_hand = editor.ship_in_hand() if page.coloured else -1
    in_hand = in_hand if 0 <= in_hand < len(ships) else -1
    wrong = bool(editor.fault)
    page.add(Plan, editor.height, editor.width, wrong, ships, in_hand, page.width, page.height - 10)


VIEWS: "Views" = {SeaEditor: draw_editor}
