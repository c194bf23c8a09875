"""The warning that breaks into any screen when the cell is nearly empty."""

from micropython import const

from holdfast.ui.screens import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_SHOWN_MS = const(4000)


def flow(ui: "Shell") -> "Flow[int]":
    idle_ms = ui.idle_ms
    ui.sound(b"G.E.C")
    ui.idle_ms = idle_ms  # a warning must not keep an empty cell awake
    notice = Notice("Battery low", "Charge soon. A match is saved after every move.")
    return notice.run(ui, lambda: notice.age_ms > _SHOWN_MS and not notice.speaking, True)
