"""What a computer at the other end of the cable can ask of a unit, from the REPL."""

from micropython import const

from holdfast.app import App
from holdfast.drivers.radio import own_address
from holdfast.link.names import default_name
from holdfast.store.flash import Flash
from holdfast.store.settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.screens import Flow


def unit_name() -> str:
    return Settings(Flash("/data")).name or default_name(own_address())


def self_test() -> None:
    """Run the wiring test, which prints what it finds."""
    app = App()
    over = []

    def flow() -> "Flow[None]":
        yield from app.ui.visit("selftest")
        over.append(True)
        yield

    app.ui.start(flow())
    while not over:
        app.step()
    app.station.radio.power(False)
