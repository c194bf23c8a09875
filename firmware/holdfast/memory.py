"""What is done in play to save RAM: dropping code, and deciding when to collect.

Code lives in the heap, so whatever is not always needed belongs to a `Part`:

    with Part("holdfast.store.records", "holdfast.store.lists"):
        from holdfast.store.records import Records

A module that no part names stays loaded for good.
"""

import gc
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Self

# Asking the heap how full it is takes milliseconds, so garbage is reckoned from the work done.
# The unit is what handling one packet leaves, about 800 bytes.
_PICTURE_GARBAGE = const(2)
_WORK_GARBAGE = const(3)
_SCREEN_GARBAGE = const(4)
_LITTLE_GARBAGE = const(4)
_MOST_GARBAGE = const(12)
_MOST_WHILE_AWAITED = const(18)

_parts: "list[Part]" = []  # those that hold anything
_garbage = 0
_owed = False  # the player waits for a picture


def count_pass(worked: bool, painted: bool, packets: int, pressed: bool) -> None:
    global _garbage, _owed
    _garbage += _WORK_GARBAGE * worked + _PICTURE_GARBAGE * painted + packets
    _owed |= pressed


def count_new_screen() -> None:
    global _garbage, _owed
    _garbage += _SCREEN_GARBAGE
    _owed = True


def collection_due(shown: bool, player_waits: bool) -> bool:
    """Left to itself, the collector would come in the busiest passes, and stall them.

    The best moment is just after a picture that the player was waiting for.
    """
    global _owed
    if player_waits:
        return _garbage >= _MOST_WHILE_AWAITED
    if _owed and shown:
        _owed = False
        return _garbage >= _LITTLE_GARBAGE
    return _garbage >= _MOST_GARBAGE


def collect() -> None:
    global _garbage
    gc.collect()
    _garbage = 0


def let_go(owner: object, attribute: str) -> None:
    """Free something large at once, though its owner may linger.

    The collector takes a stale slot in any generator's stack for a live reference.
    """
    setattr(owner, attribute, None)


class Part:
    """Holds modules by name, until `drop` or the end of its `with`.

    Parts may overlap. A module goes when the last part that names it does. `package.*` stands
    for whatever in the package no other part has named. So name all that the part's code imports,
    unless that is always loaded, or held by a part that is sure to outlast this one.
    """

    def __init__(self, *names: str) -> None:
        self.names: tuple[str, ...] = ()
        self.hold(*names)

    def hold(self, *names: str) -> None:
        for name in names:
            # Code that was loaded amid much garbage would leave the heap in splinters.
            if _garbage > _LITTLE_GARBAGE and not _is_held(name):
                collect()
        if names and not self.names:
            _parts.append(self)
        self.names += names

    def drop(self) -> None:
        global _garbage
        names, self.names = self.names, ()
        if names:
            _parts.remove(self)
        for name in names:
            if not _is_held(name):
                _garbage += 1
                _unload(name)

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *error: object) -> None:
        self.drop()


def _is_held(name: str, dropped: str = "") -> bool:
    """While the star `dropped` is unloaded, a narrower star also holds the modules under it."""
    for part in _parts:
        for held in part.names:
            inner = dropped and held.endswith("*") and len(held) > len(dropped)
            if held == name or (inner and name.startswith(held[:-1])):
                return True
    return False


def _unload(name: str) -> None:
    if name.endswith("*"):
        prefix = name[:-1]
        for inner in [inner for inner in sys.modules if inner.startswith(prefix)]:
            if not _is_held(inner, name) and not hasattr(sys.modules[inner], "__path__"):
                _unload(inner)
    module = sys.modules.pop(name, None)
    if not module:
        return
    module.__dict__.clear()  # so that a stale reference to it keeps next to nothing
    package, _, child = name.rpartition(".")
    if package in sys.modules:
        let_go(sys.modules[package], child)  # a deleted entry would keep its value
        delattr(sys.modules[package], child)
