"""An Express tile: its picture, and its numbers."""

from micropython import const

from holdfast.games.express.pixel.sprites import AGAIN, DIE, FACES, SHIELD
from holdfast.games.express.tiles import TILE_NAMES, tile_powers
from holdfast.ui.pixel.theme import BLUE, GREEN, HIGHLIGHT, HIT, INK, PAPER, RED, WATER
from holdfast.ui.pixel.widgets import FROM, Collage, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Tile
    from holdfast.ui.pixel.canvas import Canvas
    from holdfast.ui.pixel.widgets import Typesetter

FACE_WIDTH = const(13)
FACE_HEIGHT = const(11)
CARD_PX = const(48)
# Of each face: the ships in the order of the tiles, then the burst.
FACE_ROLES = bytes((INK, GREEN, RED, BLUE, HIGHLIGHT, HIT))


def paint_face(canvas: "Canvas", face: int, x: int, y: int, lit: bool) -> None:
    if lit:
        canvas.slab(x, y, FACE_WIDTH, FACE_HEIGHT, FACE_ROLES[face])
    canvas.stamp(FACES[face], x + 1, y + 1, PAPER if lit else FACE_ROLES[face])


class Face(Widget):
    def __init__(self, _: "Typesetter", face: int, x: int, y: int, lit: bool = False) -> None:
        self.box = x, y, x + FACE_WIDTH, y + FACE_HEIGHT
        self._face = face
        self._lit = lit

    def paint(self, canvas: "Canvas") -> None:
        paint_face(canvas, self._face, self.box[0], self.box[1], self._lit)


class Card(Collage):
    """A tile's name; its dice, rolls and defense; and perhaps its powers."""

    def __init__(
        self, typesetter: "Typesetter", ship: int, tile: "Tile", x: int, y: int, powers: bool
    ) -> None:
        self.stamps = [
            typesetter.place(TILE_NAMES[ship], x, y, FROM, FACE_ROLES[ship]),
            (DIE, x, y + 10, WATER),
            typesetter.place(tile.dice, x + 8, y + 10),
            (AGAIN, x + 16, y + 10, WATER),
            typesetter.place(tile.rolls, x + 24, y + 10),
            (SHIELD, x + 32, y + 10, WATER),
            typesetter.place(tile.defense, x + 40, y + 10),
        ]
        for row, words in enumerate(tile_powers(tile) if powers else ()):
            self.stamps.append(typesetter.place(words, x, 34 + 10 * row))
        _, _, last_y, _ = self.stamps[-1]
        self.box = x, y, x + CARD_PX + 1, last_y + 8
