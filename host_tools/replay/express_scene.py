"""Draws Battleship Express: every line of tiles, and the dice of the attack under way."""

from ast import literal_eval
from dataclasses import dataclass
from functools import cache

from PIL import Image

from holdfast.rules.games import TILES
from host_tools.art import art_to_source
from host_tools.paths import FIRMWARE_DIR
from host_tools.replay import canvas as look
from host_tools.replay.canvas import Canvas

# By face, as on a colour LED display: the ships, then the burst.
_COLOURS = (look.RED, look.GREEN, look.BLUE, look.PURPLE, look.CREAM, look.YELLOW)
_SIGNS = FIRMWARE_DIR / "holdfast/games/express/pixel/sprites.art"

_LINES_PX = 320
_TILES_LEFT = 206
_TILE_PITCH_PX = 114
_TILE_WIDTH_PX = 104
_DIE_PX = 52
_DIE_PITCH_PX = 66


@dataclass(frozen=True)
class Row:
    name: str
    line: list[int]
    score: int


@dataclass(frozen=True)
class Throw:
    attacker: tuple[int, int]  # a seat and a ship
    target: tuple[int, int] | None
    dice: list[tuple[int | None, bool]]  # each face, once rolled, and whether it scores
    sinks: bool


@dataclass(frozen=True)
class ExpressScene:
    defenses: list[int]
    rows: list[Row]
    throw: Throw | None

    def draw(self, canvas: Canvas) -> None:
        pitch = _LINES_PX / len(self.rows)
        for seat, row in enumerate(self.rows):
            y = look.SCENE_TOP + 8 + pitch * (seat + 0.5)
            size = canvas.fitted(row.name, 19, _TILES_LEFT - look.MARGIN - 12)
            canvas.text((look.MARGIN, y - 11), row.name, size, look.CREAM, "lm")
            canvas.text((look.MARGIN, y + 13), f"Score {row.score}", 15, look.MIST, "lm")
            for place, ship in enumerate(row.line):
                x = _TILES_LEFT + _TILE_PITCH_PX * place
                self._draw_tile(canvas, seat, ship, x, y, min(pitch - 12, 116))
        if self.throw:
            _draw_dice(canvas, self.throw)

    def _draw_tile(
        self, canvas: Canvas, seat: int, ship: int, left: float, y: float, height: float
    ) -> None:
        throw = self.throw
        top = y - height / 2
        ground = look.SEA
        if throw and (seat, ship) in (throw.attacker, throw.target):
            attacks = (seat, ship) == throw.attacker
            edge = look.YELLOW if attacks else look.RED
            canvas.slab((left - 3, top - 3), (_TILE_WIDTH_PX + 6, height + 6), 11, edge)
            if throw.sinks and not attacks:
                ground = look.WRECK
        canvas.slab((left, top), (_TILE_WIDTH_PX, height), 8, ground)
        x = left + _TILE_WIDTH_PX / 2
        canvas.sprite((x, y - 9), _signs()[ship], int(height / 20), _COLOURS[ship])
        canvas.text((x, top + height - 14), TILES[ship][0], 14, look.CREAM)
        canvas.text((left + _TILE_WIDTH_PX - 12, top + 13), str(self.defenses[ship]), 14, look.MIST)


def _draw_dice(canvas: Canvas, throw: Throw) -> None:
    y = look.SCENE_TOP + look.SCENE_HEIGHT - 36
    pitch = min(_DIE_PITCH_PX, (look.WIDTH - 2 * look.MARGIN) / len(throw.dice))
    for place, (face, scores) in enumerate(throw.dice):
        x = look.WIDTH / 2 + pitch * (place - (len(throw.dice) - 1) / 2)
        ground = _COLOURS[face] if face is not None and scores else look.SEA
        canvas.slab((x - _DIE_PX / 2, y - _DIE_PX / 2), (_DIE_PX, _DIE_PX), 10, ground)
        if face is not None:
            canvas.sprite((x, y), _signs()[face], 3, look.NIGHT if scores else _COLOURS[face])


@cache
def _signs() -> list[Image.Image]:
    """Return the handheld's own signs for the faces."""
    source = art_to_source(_SIGNS.read_text("utf-8"))
    sprites = dict(line.split(" = ", 1) for line in source.splitlines())
    signs = []
    for columns, width, height, _ in literal_eval(sprites["FACES"]):
        sign = Image.new("1", (width, height))
        sign.putdata(
            [columns[y // 8 * width + x] >> y % 8 & 1 for y in range(height) for x in range(width)]
        )
        signs.append(sign)
    return signs
