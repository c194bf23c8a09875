"""Starting a match on this unit alone."""

from micropython import const

from holdfast.memory import Part
from holdfast.store.choices import AGAINST_COMPUTER, PASSED_ROUND
from holdfast.store.journal import LOCAL
from holdfast.text.keys import Text
from holdfast.ui.dialogs import breathe
from holdfast.ui.game_names import game_name
from holdfast.ui.parts import TERMS
from holdfast.ui.replacing import may_replace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.terms import Terms
    from holdfast.typedefs import Flow
    from holdfast.ui.family import Families
    from holdfast.ui.shell import Shell


def flow(ui: "Shell", families: "Families", against_computer: bool) -> "Flow[None]":
    with Part(*TERMS):
        from holdfast.ui.terms import Chooser

        way = AGAINST_COMPUTER if against_computer else PASSED_ROUND
        terms = yield from Chooser(ui, way).run(families)
    if terms:
        yield from begin(ui, terms)


def begin(ui: "Shell", terms: "Terms") -> "Flow[None]":
    yield from breathe(ui)
    saved = ui.station.find(LOCAL)
    yield from breathe(ui)
    if not saved or (
        yield from may_replace(ui, game_name(saved.terms.game) or Text.OTHER_RULES, None)
    ):
        with Part("holdfast.play.saves"):
            from holdfast.play.saves import begin_local

            begin_local(ui.station, terms)
