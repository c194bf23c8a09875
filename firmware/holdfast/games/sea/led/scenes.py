"""The toss, the battle cry and a sinking, on LEDs."""

from micropython import const

from holdfast.colours import BLUE, ORANGE, RED, WHITE, YELLOW
from holdfast.games.sea.scenes import SPIN_MS, Alarm, Cry, Sinking, Toss
from holdfast.text.keys import Text
from holdfast.ui.led import sprites
from holdfast.ui.led.canvas import BLINK, FRAME_MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas


def draw_toss(canvas: "Canvas", toss: Toss) -> int:
    if toss.age_ms < SPIN_MS:
        flat = (3, 2, 0, 2)[toss.age_ms // 90 % 4]
        canvas.frame.ellipse(canvas.stage_width // 2 - 1, 3, 3, flat, YELLOW, True)
    elif canvas.scroll(toss, [toss.text], YELLOW):
        canvas.badge(sprites.ANCHOR, YELLOW)
    return FRAME_MS


def draw_cry(canvas: "Canvas", cry: Cry) -> int:
    if canvas.scroll(cry, [cry.text], RED):
        canvas.sprite(sprites.BOAT, min(cry.age_ms // 100 - 8, 4), 0, WHITE)
    return FRAME_MS


def draw_alarm(canvas: "Canvas", alarm: Alarm) -> int:
    colour = RED if alarm.text == Text.YOUR_LAST_SHIP else YELLOW
    if canvas.beat(BLINK):
        canvas.badge(sprites.BOAT, colour)
    else:
        canvas.text(1, canvas.stage_width // 2 - 2, 0, colour)
    return FRAME_MS


def draw_sinking(canvas: "Canvas", sinking: Sinking) -> int:
    text = Text.LED_SINKING, sinking.speaker, sinking.text, sinking.afloat
    if canvas.scroll(sinking, [text], ORANGE, 1000):
        depth = min(sinking.age_ms // 140, 7)
        canvas.badge((sprites.BOAT[0], 8, 8 - depth, 0), ORANGE, depth)
        canvas.pips(canvas.stage_width, 0, 7, BLUE)
    return FRAME_MS


VIEWS: "Views" = {Toss: draw_toss, Cry: draw_cry, Alarm: draw_alarm, Sinking: draw_sinking}
