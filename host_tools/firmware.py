"""Let CPython import the firmware's pure layers, such as `holdfast.rules`."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from host_tools.paths import FIRMWARE_DIR


def make_importable() -> None:
    """Put firmware/ on `sys.path`, with a `micropython` module that offers only `const`."""
    if str(FIRMWARE_DIR) not in sys.path:
        sys.path.append(str(FIRMWARE_DIR))
    stand_in = ModuleType("micropython")
    vars(stand_in)["const"] = lambda value: value
    sys.modules.setdefault("micropython", stand_in)


def games() -> dict[str, Any]:
    """Return the rows of the firmware's own table of games, by id."""
    make_importable()
    return {game.id: game for game in import_module("holdfast.rules.games").GAMES}
