"""The things that a view lays out: each has a rectangle, and can paint any part of itself."""

from micropython import const

from holdfast.ui.lettering import letter
from holdfast.ui.pixel.theme import INK, PANEL, PAPER, WATER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeAlias

    from holdfast.text.catalogue import Catalogue
    from holdfast.typedefs import Words
    from holdfast.ui.pixel.canvas import Canvas, Sprite

    Box: TypeAlias = tuple[int, int, int, int]  # left and top, and just past right and bottom
    Placed: TypeAlias = tuple[Sprite, int, int, int]  # with its x, y and role
    Brush: TypeAlias = Callable[[Canvas, int, int, int, int, int], None]

# Where words stand, as halves of their width to the left of their x.
FROM = const(0)
AROUND = const(1)
UP_TO = const(2)

_LINE_PX = const(10)
_SPACE = b"\0\0\0\0"
_REMEMBERED_MOST = const(10)


class Typesetter:
    """Letters words, and remembers the latest, which a scrolling list will want again."""

    def __init__(self, catalogue: "Catalogue") -> None:
        self.catalogue = catalogue
        self._remembered: dict[Words, bytearray] = {}

    def forget(self) -> None:
        self._remembered.clear()

    def letter(self, words: "Words") -> bytearray:
        columns = self._remembered.get(words)
        if columns is None:
            if len(self._remembered) == _REMEMBERED_MOST:
                self.forget()
            self._remembered[words] = columns = letter(self.catalogue.say(words))
        return columns

    def place(self, words: "Words", x: int, y: int, stand: int = FROM, role: int = INK) -> "Placed":
        columns = self.letter(words)
        return (columns, len(columns), 8, 0), x - (stand * len(columns) + 1) // 2, y, role


class Widget:
    """`Page.add` makes one from a typesetter and its looks, and another when those differ."""

    looks: tuple[object, ...]  # which must be all that decides its pixels
    box: "Box"
    fine = False  # it paints over the others, in a colour panel's own pixels, at twice its box
    weight = 1  # how many labels it is like, in the time that it takes to make and paint

    def changes(self, old: "Widget") -> "Iterable[Box]":
        """Return what must be painted again when this takes another's place."""
        return (self.box,) if self.box == old.box else (old.box, self.box)

    if TYPE_CHECKING:

        def paint(self, canvas: Canvas) -> None: ...


class Shape(Widget):
    """`brush` is a method of the canvas, such as `Canvas.slab`."""

    def __init__(
        self,
        _: Typesetter,
        brush: "Brush",
        x: int,
        y: int,
        width: int,
        height: int,
        role: int = INK,
    ) -> None:
        self.box = x, y, x + width, y + height
        self._brush = brush
        self._role = role

    def paint(self, canvas: "Canvas") -> None:
        left, top, right, bottom = self.box
        self._brush(canvas, left, top, right - left, bottom - top, self._role)


class Collage(Widget):
    """Sprites and words, which are put in place once, and stamped whenever it is painted."""

    stamps: "list[Placed]"

    def paint(self, canvas: "Canvas") -> None:
        top, bottom = canvas.top, canvas.bottom
        for sprite, x, y, role in self.stamps:
            if sprite[1] and y < bottom and top < y + sprite[2]:
                canvas.stamp(sprite, x, y, role)


class Picture(Collage):
    def __init__(self, _: Typesetter, sprite: "Sprite", x: int, y: int, role: int = INK) -> None:
        self.box = x, y, x + sprite[1], y + sprite[2]
        self.stamps = [(sprite, x, y, role)]


class Label(Collage):
    def __init__(
        self,
        typesetter: Typesetter,
        words: "Words",
        x: int,
        y: int,
        stand: int = FROM,
        role: int = INK,
    ) -> None:
        sprite, x, _, _ = placed = typesetter.place(words, x, y, stand, role)
        self.box = x, y, x + sprite[1], y + 8
        self.stamps = [placed]


class Paragraph(Collage):
    """Lines of words around a point."""

    def __init__(
        self, typesetter: Typesetter, words: "Words", x: int, y: int, width: int, role: int = INK
    ) -> None:
        lines: list[bytearray] = []
        for word in typesetter.catalogue.say(words).split():
            columns = letter(word)
            if lines and len(lines[-1]) + len(_SPACE) + len(columns) <= width:
                lines[-1] += _SPACE + columns
            else:
                lines.append(columns)
                width = max(width, len(columns))
        y += 1 - len(lines) * _LINE_PX // 2
        self.box = x - (width + 1) // 2, y, x + width // 2, y + len(lines) * _LINE_PX
        self.stamps = []
        for line in lines:
            self.stamps.append(((line, len(line), 8, 0), x - (len(line) + 1) // 2, y, role))
            y += _LINE_PX


class Banner(Collage):
    """Words in the middle of a bar. A dark bar is underlined, or it might not show."""

    looks: "tuple[Words, int, int, int, int, int]"

    def __init__(
        self,
        typesetter: Typesetter,
        words: "Words",
        x: int,
        y: int,
        width: int,
        height: int,
        role: int,
    ) -> None:
        self.box = x, y, x + width, y + height
        ink = INK if role == PANEL else PAPER
        self.stamps = [typesetter.place(words, x + width // 2, y + height // 2 - 4, AROUND, ink)]

    def paint(self, canvas: "Canvas") -> None:
        _, x, y, width, height, role = self.looks
        canvas.slab(x, y, width, height, role)
        if role == PANEL:
            canvas.fill(x, y + height - 1, width, 1, WATER)
        super().paint(canvas)
