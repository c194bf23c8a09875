"""The Express dice on LEDs: a bar for each die, over a row that counts the hits."""

from micropython import const

from holdfast.colours import CYAN, FAINT, GREEN, ORANGE
from holdfast.games.express.dice import ENDED, SCORING_MS, Dice
from holdfast.games.express.led.tiles import FACE_COLOURS, draw_face
from holdfast.text.keys import Text
from holdfast.ui.led.canvas import FRAME_MS, GLINT
from holdfast.ui.led.sprites import BLAST, BOAT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas


def draw_dice(canvas: "Canvas", dice: Dice) -> int:
    attack = dice.attack
    if dice.phase == ENDED:
        picture, colour = (BLAST, ORANGE) if attack.sinks() else (BOAT, CYAN)
        if canvas.scroll(dice, [dice.title()], colour, 2000):
            canvas.badge(picture, colour)
        dice.speaking = False  # the picture says enough
        return FRAME_MS
    if dice.asks:
        prompt = Text.LED_CHOOSE, dice.choose if dice.aimed else Text.AIM  # which scrolls by sooner
        shown = canvas.scroll(dice, [dice.count(), prompt], GREEN, 3000)
    else:
        shown = canvas.width == 8 or canvas.scroll(dice, [dice.count()])
        dice.speaking = False  # the count must not hold the dice up
    if not shown:
        return FRAME_MS
    pitch = canvas.stage_width // 8
    for die in range(attack.dice):
        if not dice.scored >> die & 1:
            # A hit drops into the row below.
            drop = (dice.moving >> die & 1) * 3 * dice.age_ms * dice.pace // SCORING_MS
            face = dice.face(die)
            if pitch == 1 and not canvas.coloured:
                # Bars that touch would merge, so a die is tall if it scores, and else a dot.
                face = 0 if dice.aimed and attack.worth(face) else 4
            draw_face(canvas, face, pitch * die, 4 + drop)
    if attack.target and dice.aimed:
        # Without colour, the hits still needed glint.
        needed = GREEN if canvas.beat(GLINT) and not canvas.coloured else FAINT
        for hit in range(attack.defense()):
            colour = FACE_COLOURS[attack.target.ship] if hit < dice.hits else needed
            canvas.pips(1, pitch * hit, 7, colour)
    return FRAME_MS


VIEWS: "Views" = {Dice: draw_dice}
