"""The toss, the battle cry and a sinking."""

from micropython import const

from holdfast.games.sea.pixel.sprites import BLAST
from holdfast.games.sea.scenes import SPIN_MS, Alarm, Cry, Sinking, Toss
from holdfast.text.keys import Text
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.headline import Headline
from holdfast.ui.pixel.scenery import draw_sky, draw_waves
from holdfast.ui.pixel.sprites import ANCHOR, WARSHIP
from holdfast.ui.pixel.theme import HIGHLIGHT, HIT, PANEL, PAPER, RED, SHIP, WATER
from holdfast.ui.pixel.widgets import UP_TO, Banner, Label, Paragraph, Picture, Shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page

_FRAME_MS = const(110)
_ALARM_MS = const(350)


def draw_toss(page: "Page", toss: Toss) -> int | None:
    age_ms = toss.age_ms
    landed = age_ms >= SPIN_MS
    page.stage()
    page.banner(toss.text if landed else Text.COIN_TOSS, landed)
    page.prompts(toss)
    middle = page.width // 2
    if landed:
        page.add(Shape, Canvas.disc, middle - 15, 18, 31, 31, PANEL)
        page.add(Shape, Canvas.ring, middle - 15, 18, 31, 31, HIGHLIGHT)
        page.add(Shape, Canvas.ring, middle - 13, 20, 27, 27, HIGHLIGHT)
        page.add(Picture, ANCHOR, middle - 8, 26, HIGHLIGHT)
        return None
    # A parabola, in steps that keep the numbers small.
    rise = (age_ms // 10) * ((SPIN_MS - age_ms) // 10) // 120
    tilt = (11, 7, 1, 7)[age_ms // 70 % 4]
    page.add(Shape, Canvas.disc, middle - 11, 49 - rise - tilt, 23, 2 * tilt + 1, HIGHLIGHT)
    return 70


def draw_cry(page: "Page", cry: Cry) -> int:
    page.stage()
    middle = page.width // 2
    draw_sky(page, 43)
    page.add(Headline, cry.text, middle, 6 + page.top // 2, HIGHLIGHT)
    page.add(Picture, WARSHIP, min(cry.age_ms // 8 - 46, middle - 23), 28, SHIP)
    draw_waves(page, 43, cry.age_ms)
    draw_waves(page, 49, cry.age_ms, True)
    page.prompts(cry)
    return 50


def draw_alarm(page: "Page", alarm: Alarm) -> int:
    lit = alarm.age_ms // _ALARM_MS & 1
    page.stage()
    middle = page.width // 2
    draw_sky(page, 47)
    page.add(Banner, alarm.text, 0, 6 + page.top // 2, page.width, 14, RED if lit else HIGHLIGHT)
    page.add(Picture, WARSHIP, middle - 23, 32, SHIP)
    page.add(Shape, Canvas.disc, middle - 3, 27, 5, 5, RED if lit else PAPER)
    draw_waves(page, 47, 0)
    page.prompts(alarm)
    return _ALARM_MS - alarm.age_ms % _ALARM_MS


def draw_sinking(page: "Page", sinking: Sinking) -> int:
    depth = sinking.age_ms // _FRAME_MS
    page.stage()
    width = page.width
    middle = width // 2
    top = page.top // 2
    draw_sky(page, 57)
    page.add(Label, sinking.speaker, 2 + page.margin, top + 1)
    page.add(Label, (Text.TO_CHOOSE, sinking.choose), page.end, top + 1, UP_TO)
    page.add(Shape, Canvas.slab, 0, top + 13, width, 26)
    page.add(Shape, Canvas.slab, 1, top + 14, width - 2, 24, PAPER)
    for row in range(3):  # the speech bubble's tail
        page.add(Shape, Canvas.fill, 8, top + 10 + row, 1 + row, 1)
    page.add(Paragraph, sinking.text, middle, top + 26, width - 8)
    page.add(Picture, WARSHIP, middle - 23, 41 + min(depth, 16), SHIP)
    draw_waves(page, 57, sinking.age_ms)
    if depth < 9:
        page.add(Picture, BLAST[depth % 3], middle + (-30, 10, -9)[depth // 3], 42, HIT)
    else:
        for bubble in range(3):
            y = 53 - (depth + 3 * bubble) % 8
            page.add(Shape, Canvas.ring, middle - 13 + 12 * bubble, y, 3, 3, WATER)
    return _FRAME_MS


VIEWS: "Views" = {Toss: draw_toss, Cry: draw_cry, Alarm: draw_alarm, Sinking: draw_sinking}
