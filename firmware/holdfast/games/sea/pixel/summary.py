"""The end of a Sea Battle."""

from micropython import const

from holdfast.games.sea.pixel.layout import draw_banner, layout_of
from holdfast.games.sea.summary import Summary
from holdfast.text.keys import Text
from holdfast.ui.pixel.theme import GREEN, INK
from holdfast.ui.pixel.widgets import AROUND, UP_TO, Label

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.pixel.page import Page


def draw_summary(page: "Page", summary: Summary) -> None:
    chart = summary.chart
    layout = layout_of(page, chart.variant)
    layout.grid.draw_waters(page, chart, chart.focus)
    draw_banner(page, summary.title if layout.wide else summary.heading())
    page.targets = None
    if layout.wide:
        page.add(Label, summary.accuracy(), layout.middle, 21, AROUND)
        page.add(Label, Text.HITS, layout.middle, 29, AROUND)
        page.add(Label, summary.whose(), page.margin, layout.foot)
        page.add(Label, summary.shots(), page.end, layout.foot, UP_TO)
        page.prompts(summary, note=Text.ASK_REMATCH if summary.rematch_offered else summary.status)
    else:
        lines = summary.whose(), summary.shots(), (Text.BOTH, summary.accuracy(), Text.HITS)
        for row, line in enumerate(lines):
            page.add(Label, line, layout.middle, 13 + 10 * row, AROUND)
        role = GREEN if summary.status == Text.VERIFIED else INK
        page.add(Label, summary.status, layout.middle, 44, AROUND, role)
        page.prompts(summary, layout.prompts[0])


VIEWS: "Views" = {Summary: draw_summary}
