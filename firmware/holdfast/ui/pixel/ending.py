"""Who won, and a medal."""

from micropython import const

from holdfast.ui.ending import Ending
from holdfast.ui.medals import Medal
from holdfast.ui.pixel.canvas import Canvas
from holdfast.ui.pixel.ending_sprites import MEDAL, SPARKS, STALEMATE, TROPHY, WHITE_FLAG
from holdfast.ui.pixel.headline import Headline
from holdfast.ui.pixel.theme import GREEN, HIGHLIGHT, INK, PANEL, RED, SEA, SHIP, STEEL
from holdfast.ui.pixel.widgets import AROUND, Label, Paragraph, Picture, Shape

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page

_FRAME_MS = const(130)


def draw_ending(page: "Page", ending: Ending) -> int | None:
    page.stage()
    middle = page.width // 2
    emblem = (WHITE_FLAG, TROPHY, STALEMATE)[ending.outcome]
    role = (INK, HIGHLIGHT, SHIP)[ending.outcome]
    if page.coloured:
        page.add(
            Shape,
            Canvas.fill,
            0,
            page.top,
            page.width,
            27 - page.top,
            (STEEL, SEA, PANEL)[ending.outcome],
        )
    spread = min(middle, 68)
    for x in (middle - spread, middle + spread - 17):
        page.add(Picture, emblem, x, 8, role)
    page.add(Headline, ending.title, middle, 8, role)
    page.add(Paragraph, ending.text, middle, 39 + 3 * page.coloured, page.width - 8)
    page.prompts(ending)
    if ending.outcome != 1:
        return None
    _draw_fireworks(page, ending.age_ms // _FRAME_MS)
    return _FRAME_MS


def _draw_fireworks(page: "Page", frame: int) -> None:
    """Each grows for a few frames, and then goes up somewhere else along the edges."""
    for rocket, role in enumerate((RED, GREEN, HIGHLIGHT)):
        burst, size = divmod(frame + 2 * rocket, len(SPARKS))
        x = (burst * 37 + rocket * page.width // 3) % (page.width - 9)
        y = (page.top, 24, page.bottom - 19)[rocket] if page.top < -4 else 23
        page.add(Picture, SPARKS[size], x, y, role)


def draw_medal(page: "Page", medal: Medal) -> None:
    page.stage()
    page.banner(medal.title)
    page.add(Picture, MEDAL, page.width // 2 - 8, 12, HIGHLIGHT)
    page.add(Label, medal.who, page.width // 2, 33, AROUND, HIGHLIGHT)
    page.add(Label, medal.text, page.width // 2, 44, AROUND)
    page.prompts(medal)


VIEWS: "Views" = {Ending: draw_ending, Medal: draw_medal}
