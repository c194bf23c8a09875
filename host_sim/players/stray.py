"""Presses that nobody meant."""

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from host_sim import Unit

_FAVOURITES = ("a", "a", "b", "enter", "enter", "del", "esc", "choose")
_MOST_CONTROLS = 12  # so that a keyboard's letters do not crowd out the rest


def any_button(unit: "Unit", chance: Random) -> str:
    favourites = [name for name in _FAVOURITES if name in unit.controls]
    return chance.choice((*unit.controls[:_MOST_CONTROLS], *favourites))


def tap_carelessly(unit: "Unit", button: str, chance: Random) -> None:
    """Now and then the button is held. On a touch screen, the finger mostly lands on the glass."""
    hold_ms = chance.uniform(5, 1500) if chance.random() < 0.15 else None
    if unit.profile.controls == "touch" and chance.random() < 0.9:
        display = unit.profile.display
        unit.tap_at(chance.randrange(display.width), chance.randrange(display.height), hold_ms)
    else:
        unit.tap(button, hold_ms=hold_ms)
