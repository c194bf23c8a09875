"""What a computer at the other end of the cable can ask of a unit, from the REPL."""

from micropython import const

from holdfast.app import App
from holdfast.drivers.radio import own_address
from holdfast.memory import Part
from holdfast.store.flash import Flash
from holdfast.ui.interlude import test_wiring

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Flow


def unit_name() -> str:
    with Part("holdfast.link.names", "holdfast.store.settings_file"):
        from holdfast.link.names import default_name
        from holdfast.store.settings_file import load_settings

        return load_settings(Flash("/data")).name or default_name(own_address())


def self_test() -> None:
    """Run the wiring test, which prints what it finds."""
    app = App()
    over = []

    def flow() -> "Flow[None]":
        yield from test_wiring(app.ui)
        over.append(True)
        yield

    app.ui.start(flow())
    while not over:
        app.step()
    app.radio.power(False)
