"""The Express dice."""

from micropython import const

from holdfast.games.express.dice import ENDED, SCORING_MS, TUMBLING, Dice
from holdfast.games.express.pixel.tiles import FACE_HEIGHT, FACE_ROLES, FACE_WIDTH, Face, paint_face
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.text.keys import Text
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.theme import DEEPS, HIT, INK, PANEL, PAPER
from holdfast.ui.pixel.widgets import AROUND, FROM, UP_TO, Label, Shape, Widget

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.widgets import Typesetter

_FRAME_MS = const(70)
_TABLE_Y = const(15)
_TRAY_Y = const(31)


class Die(Widget):
    looks: tuple[int, int, int, bool]

    def __init__(self, _: "Typesetter", face: int, x: int, y: int, lit: bool) -> None:
        self.box = x - 1, y - 1, x + FACE_WIDTH + 1, y + FACE_HEIGHT + 1

    def paint(self, canvas: Canvas) -> None:
        face, x, y, lit = self.looks
        canvas.slab(x - 1, y - 1, FACE_WIDTH + 2, FACE_HEIGHT + 2, INK if lit else FACE_ROLES[face])
        if not lit:
            canvas.slab(x, y, FACE_WIDTH, FACE_HEIGHT, PAPER)
        paint_face(canvas, face, x, y, lit)


def draw_dice(page: "Page", dice: Dice) -> int | None:
    attack = dice.attack
    tumbling = dice.phase == TUMBLING
    frame = dice.age_ms // _FRAME_MS
    page.stage()
    page.banner(dice.title(), dice.asks or dice.phase >= ENDED)
    pitch = min(page.width // 8, 18)
    left = (page.width - pitch * attack.dice + pitch - FACE_WIDTH + 1) // 2
    if page.coloured:
        page.add(Shape, Canvas.fill, 0, _TABLE_Y - 4, page.width, _TRAY_Y - _TABLE_Y + 2, PANEL)
        page.add(Shape, Canvas.fill, 0, _TRAY_Y - 2, page.width, FACE_HEIGHT + 4, DEEPS)
    for die in range(attack.dice):
        y = _TABLE_Y
        if dice.scored >> die & 1:
            y = _TRAY_Y
        elif dice.moving >> die & 1:
            y += (
                (_TRAY_Y - _TABLE_Y)
                * min(dice.age_ms * dice.pace + _FRAME_MS, SCORING_MS)
                // SCORING_MS
            )
        elif tumbling:
            y += (0, 3, 1, -2)[(frame + die) % 4]
        lit = bool((dice.scored | dice.moving) >> die & 1)
        page.add(Die, dice.face(die), left + pitch * die, y, lit)
    if attack.target and dice.aimed:
        _draw_defense(page, dice, attack.target.ship)
    else:
        page.add(Label, Text.NO_TARGET_YET, page.width // 2, 46, AROUND)
    page.prompts(dice)
    if dice.who and not (dice.asks or dice.aside or dice.prompts[1]):
        page.add(Label, (Text.ROLLS, dice.who), page.end, page.bottom - 8, UP_TO)
    return _FRAME_MS if tumbling or dice.moving or (dice.phase == ENDED and frame < 12) else None


def _draw_defense(page: "Page", dice: Dice, target: int) -> None:
    """Draw the target, and a box for each hit that it takes to sink it."""
    defense = dice.attack.defense()
    sunk = dice.phase == ENDED and dice.attack.sinks()
    page.add(Face, target, page.margin, 44 + (min(dice.age_ms // _FRAME_MS, 11) if sunk else 0))
    page.add(Shape, Canvas.fill, page.margin, 54, FACE_WIDTH, FACE_HEIGHT + 1, PAPER)
    page.add(Label, TILE_NAMES[target], page.margin + 15, 46, FROM, FACE_ROLES[target])
    page.add(Label, dice.count(), page.end, 46, UP_TO)
    for box in range(defense):
        brush = Canvas.fill if box < dice.hits else Canvas.outline
        page.add(Shape, brush, page.end - 16 - 6 * (defense - box), 46, 5, 7, HIT)


VIEWS: "Views" = {Dice: draw_dice}
