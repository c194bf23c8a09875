"""The way to the screen that spells a name."""

from micropython import const

from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell


def ask_name(ui: "Shell", title: "Words", name: str) -> "Flow[str | None]":
    views = "holdfast.ui.led.naming", "holdfast.ui.pixel.naming"
    with Scene(ui, "holdfast.ui.naming", *views) as scene:
        from holdfast.ui.naming import Naming

        if ui.surface.has_leds:
            from holdfast.ui.led.naming import VIEWS
        else:
            from holdfast.ui.pixel.naming import VIEWS
        scene.draw_with(VIEWS)
        return (yield from Naming(title, name).run(ui))
