"""The first screen."""

from micropython import const

from holdfast.ui.screens import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell


class Title(Screen):
    pass


def flow(ui: "Shell") -> "Flow[None]":
    ui.show(Title())
    while not (yield):
        pass
