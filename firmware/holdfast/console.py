"""What a computer at the other end of the cable can ask of a unit, from the REPL."""

from holdfast.app import App
from holdfast.drivers.radio import own_address
from holdfast.link.names import default_name
from holdfast.store.flash import Flash
from holdfast.store.settings import Settings


def unit_name() -> str:
    return Settings(Flash("/data")).name or default_name(own_address())


def self_test() -> None:
    """Run the wiring test, which prints what it finds."""
    app = App()
    app.ui.start(app.ui.visit("selftest"))
    try:
        while True:
            app.step()
    except StopIteration:
        app.station.radio.power(False)
