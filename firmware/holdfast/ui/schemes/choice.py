"""Picks the control scheme that suits the board and the owner's settings."""

from micropython import const

from board import PROFILE
from holdfast.store.settings import TURNED
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from holdfast.store.controls import Controls
    from holdfast.typedefs import Flow, Words
    from holdfast.ui.shell import Shell

_STEPS_MS = (2200, 1500, 1000, 700, 500)  # by speed, from 1
# Labels that say where a button is: upright, and with the screen turned.
_PLACES = {"Lower": (Text.LOWER, Text.UPPER), "Upper": (Text.UPPER, Text.LOWER)}


def has_one_button() -> bool:
    buttons = PROFILE["buttons"]
    others = "a" in buttons or "next" in buttons or "touch" in PROFILE or "keyboard" in PROFILE
    return not others


def adopt(ui: "Shell", settings: "Controls", calibrate: bool) -> "Flow[None]":
    """Put the scheme in place, and calibrate a touch screen if asked to, or if it never was."""
    buttons = PROFILE["buttons"]
    page: Any = ui.surface
    if "touch" in PROFILE:
        page.reserve(0, None)
    ui.scheme_code.drop()
    by_itself = settings.one_switch or has_one_button()
    if by_itself or "next" in buttons:
        ui.scheme_code.hold("holdfast.ui.schemes.stepping")
        from holdfast.ui.schemes.stepping import Stepping

        step_ms = _STEPS_MS[settings.speed - 1] if by_itself else 0
        # Where a switch stands in for other controls, it acts as it goes down, and has no hold.
        holds = not ("a" in buttons or "touch" in PROFILE or "keyboard" in PROFILE)
        second = _label(ui, "next_label") if not by_itself else Text.HOLD if holds else ""
        ui.use(Stepping(ui, _switch_label(ui), second, step_ms))
    elif "keyboard" in PROFILE:
        ui.scheme_code.hold("holdfast.ui.schemes.keyboard", "holdfast.ui.schemes.six_buttons")
        from holdfast.ui.schemes.keyboard import Keyboard

        ui.use(Keyboard(ui.inputs))
    elif "touch" in PROFILE:
        yield from _adopt_touch(ui, settings.edges, calibrate)
    else:
        ui.scheme_code.hold("holdfast.ui.schemes.six_buttons")
        from holdfast.ui.schemes.six_buttons import SixButtons

        ui.use(SixButtons(ui.inputs))


def _switch_label(ui: "Shell") -> "Words":
    if "touch" in PROFILE:
        return Text.TAP
    return Text.KEY_ENTER if "keyboard" in PROFILE else _label(ui, "choose_label")


def _label(ui: "Shell", key: str) -> "Words":
    label = PROFILE["buttons"].get(key, Text.BUTTON_A)
    return _PLACES.get(label, (label, label))[ui.station.settings.options[TURNED]]


def _adopt_touch(ui: "Any", edges: tuple[int, ...], calibrate: bool) -> "Flow[None]":
    ui.scheme_code.hold("holdfast.ui.schemes.touch")
    from holdfast.ui.schemes.touch import Touch

    ui.use(touch := Touch(ui, ui.surface, ui.inputs))
    touch.edges = edges or touch.edges
    if calibrate or not edges:
        yield from touch.calibrate()
