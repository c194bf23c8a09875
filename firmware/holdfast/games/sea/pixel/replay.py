"""A Sea Battle's replay: the waters under fire large, and the others small."""

from micropython import const

from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.games.sea.replay import SeaReplay
from holdfast.text.keys import Text
from holdfast.ui.pixel.widgets import AROUND, Label

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page

_SHORT_NAME = const(5)  # a longer one leaves no room for more


def draw_replay(page: "Page", replay: SeaReplay) -> None:
    chart = replay.chart
    layout = layout_of(page, chart.variant)
    layout.grid.draw_waters(page, chart, chart.focus)
    layout.small.draw_waters(page, chart, 1 - chart.focus)
    draw_banner(page, (Text.SHOT_OUT_OF, replay.number, replay.last))
    shot = replay.shot()
    too_long = shot and len(page.catalogue.say(replay.gunner())) > _SHORT_NAME
    who = replay.gunner() if too_long else replay.who()
    page.add(Label, who, *layout.news)
    page.prompts(replay, layout.prompts[0])
    page.targets = None
    for row, line in enumerate(shot or [Text.TIGHT_STEP, Text.TIGHT_FLIP]):
        x, y = (layout.middle, 22 + 10 * row) if layout.wide else (layout.panel + 15, 16 + 11 * row)
        page.add(Label, line, x, y, AROUND)
    if shot:
        layout.grid.draw_cursor(page, chart.square)


VIEWS: "Views" = {SeaReplay: draw_replay}
