"""Stand-in for `random`: the real generator, seeded from the room's seed."""

import random as _generator
from random import choice, getrandbits, randint, random, randrange, uniform  # noqa: F401

from . import link as _link
from . import os as _os


def seed(value: "int | None" = None) -> None:
    _generator.seed(int.from_bytes(_os.urandom(4), "little") if value is None else value)


seed(int(_link.settings["entropy"][:8], 16))
