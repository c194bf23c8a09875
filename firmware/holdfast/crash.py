"""What happens after an error that nothing caught: log it, say so, and restart."""

import io
import sys
import time

from micropython import const

from holdfast.drivers.restart import restart, was_restarted
from holdfast.store.flash import Flash
from holdfast.version import VERSION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.app import App
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

_LOG_BYTES = const(2000)
_SOON_MS = const(60_000)
_SHOWN_MS = const(4000)
_PASS_MS = const(11)


def recover(app: "App", error: Exception) -> None:
    """Restart once by itself. A second error soon after waits for a press, so it cannot loop."""
    sys.print_exception(error)
    again = was_restarted() and 0 <= time.ticks_diff(time.ticks_ms(), app.started_ms) < _SOON_MS
    try:
        _log(error)
    except (OSError, MemoryError):
        print("The crash log could not be written.")
    try:
        _show(app, type(error).__name__, again)
    except Exception:  # the screens are what is broken, so there is nobody to ask
        if again:
            print("Holdfast has stopped, rather than restart for ever.")
            raise error
    restart()


def _log(error: Exception) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)
    flash = Flash("/data")
    report = f"Holdfast {VERSION}\n{text.getvalue()}\n".encode()
    flash.write("crash", (flash.read("crash") + report)[-_LOG_BYTES:])


def _show(app: "App", name: str, again: bool) -> None:
    ui = app.ui
    ui.start(_apology(ui, name, again))
    try:
        while True:
            app.display.show(ui.step(app.buttons.poll(_PASS_MS), _PASS_MS), 3, _PASS_MS)
            time.sleep_ms(_PASS_MS)
    except StopIteration:
        pass


def _apology(ui: "Shell", name: str, again: bool) -> "Flow[None]":
    from holdfast.ui.screens import Notice

    text = f"Something went wrong ({name[:20]}). A match can be continued."
    notice = Notice("Sorry!", text, "Restart")
    yield from notice.run(ui, lambda: not again and notice.age_ms > _SHOWN_MS, True)
