"""The toss, the battle cry and a sinking, on the OLED."""

from micropython import const

from holdfast.ui.oled import sea_sprites, sprites
from holdfast.ui.scenes import SPIN_MS, Cry, Sinking, Toss

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas

_FRAME_MS = const(110)


def draw_toss(canvas: "Canvas", toss: Toss) -> int | None:
    age_ms = toss.age_ms
    landed = age_ms >= SPIN_MS
    canvas.banner(toss.text if landed else "Coin toss", lit=landed)
    canvas.hints("Next", "")
    if landed:
        canvas.frame.ellipse(64, 33, 15, 15, 1)
        canvas.frame.ellipse(64, 33, 13, 13, 1)
        canvas.blit(sprites.ANCHOR, 56, 26, 0)
        return None
    # A parabola, in steps that keep the numbers small.
    rise = (age_ms // 10) * ((SPIN_MS - age_ms) // 10) // 120
    canvas.frame.ellipse(64, 49 - rise, 11, (11, 7, 1, 7)[age_ms // 70 % 4], 1, True)
    return 70


def draw_cry(canvas: "Canvas", cry: Cry) -> int:
    canvas.large(cry.text, 6)
    canvas.hints("Next", "")
    canvas.blit(sprites.WARSHIP, min(cry.age_ms // 8 - 46, 41), 28)
    canvas.waves(sprites.WAVE, 43, cry.age_ms)
    canvas.waves(sprites.WAVE, 49, cry.age_ms + 600)
    return 50


def draw_sinking(canvas: "Canvas", sinking: Sinking) -> int:
    depth = sinking.age_ms // _FRAME_MS
    canvas.blit(sprites.WARSHIP, 41, 41 + depth)
    if depth < 9:
        canvas.blit(sea_sprites.BLAST[depth % 3], (34, 74, 55)[depth // 3], 42, 0)
    else:
        for bubble in range(3):
            canvas.frame.ellipse(52 + 12 * bubble, 54 - (depth + 3 * bubble) % 8, 1, 1, 1)
    canvas.frame.fill_rect(0, 57, 128, 7, 0)
    canvas.waves(sprites.WAVE, 57, sinking.age_ms)
    canvas.text(sinking.speaker + ":", 2, 1)
    canvas.right("{ Next", 1)
    canvas.slab(0, 13, 128, 26)
    canvas.slab(1, 14, 126, 24, 0)
    for row in range(3):  # the speech bubble's tail
        canvas.frame.hline(8, 10 + row, 1 + row, 1)
    canvas.paragraph(sinking.text, 26, 64, 120)
    return _FRAME_MS


VIEWS = {Toss: draw_toss, Cry: draw_cry, Sinking: draw_sinking}
