"""The names of a board's buttons and keys, and the switch behind each."""

from string import ascii_lowercase, digits
from typing import Any

from host_sim.standins import wire

BUTTONS = ("up", "down", "left", "right", "a", "b")
# The directions of a stick or a d-pad travel with the pins, under numbers that no chip has.
ANALOGUE_SWITCHES = {"up": 56, "down": 57, "left": 58, "right": 59}

_FEW_BUTTONS = ("choose", "next", "previous")
# The Cardputer's, from the top left. The arrows share their keys with ; , . and /.
_KEY_ROWS = (
    "esc 1 2 3 4 5 6 7 8 9 0 - = del",
    "tab q w e r t y u i o p [ ] \\",
    "fn shift a s d f g h j k l up ' enter",
    "ctrl opt alt z x c v b n m left down right space",
)
_ARROW_SIGNS = {";": "up", ".": "down", ",": "left", "/": "right"}
_TYPED = frozenset(ascii_lowercase + digits)


class Controls:
    def __init__(self, wiring: dict[str, Any]) -> None:
        buttons = wiring["buttons"]
        self.pins = {name: buttons[name] for name in (*BUTTONS, *_FEW_BUTTONS) if name in buttons}
        self._board = wiring["name"]
        self._has_stick = "stick" in wiring
        switches: dict[str, int] = self.pins
        if "choose" not in buttons:
            switches = {name: (ANALOGUE_SWITCHES | self.pins)[name] for name in BUTTONS}
        labels = {
            buttons[f"{name}_label"].lower(): name for name in self.pins if name in _FEW_BUTTONS
        }
        if "keyboard" in wiring:
            switches = _keys() | switches
            labels |= _ARROW_SIGNS
        self.names = tuple(switches)
        self._labelled = {label: switches[name] for label, name in labels.items()}
        self._switches = switches

    def __str__(self) -> str:
        names = self.names
        if "enter" in names:
            names = ("a letter", "a digit", *(name for name in names if name not in _TYPED))
        return "one of " + ", ".join(names)

    def switch(self, name: str) -> int:
        switch = self._switches.get(name, self._labelled.get(str(name).lower()))
        if switch is None:
            raise ValueError(f"no button {name!r} on {self._board}: use {self}")
        return switch

    def bounces(self, switch: int) -> bool:
        return not (self._has_stick and switch in ANALOGUE_SWITCHES.values())


def analogue_axes(wiring: dict[str, Any]) -> list[tuple[int, int, int]]:
    """Return the pin and the two switches of x and of y, if there is a stick or a d-pad.

    A stick's first switch pulls its pin low, and the second high. A d-pad's first gives the whole
    supply, and the second half of it.
    """
    part = wiring.get("stick") or wiring.get("dpad")
    if not part:
        return []
    axes = []
    for axis, ends in (("x", ("left", "right")), ("y", ("up", "down"))):
        first, second = ends[::-1] if part.get(f"invert_{axis}") else ends
        axes.append((part[axis], ANALOGUE_SWITCHES[first], ANALOGUE_SWITCHES[second]))
    return axes


def _keys() -> dict[str, int]:
    keys = {}
    for row, names in enumerate(_KEY_ROWS):
        for column, name in enumerate(names.split()):
            address = 3 - row + (0 if column % 2 else 4)
            keys[name] = wire.FIRST_KEY + wire.KEY_INPUTS * address + column // 2
    return keys
