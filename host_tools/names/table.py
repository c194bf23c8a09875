"""A build's aliases, and the file in which they go onto a unit."""

import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

NAMES_FILE = "holdfast/names"
MOST_BYTES = 1024 * 1024


class Names:
    def __init__(
        self,
        aliases: Mapping[str, str],
        modules: Mapping[str, Sequence[str]],
        short_modules: Mapping[str, str],
        joints: Sequence[Mapping[str, int]] = (),
        numbers: Mapping[str, int] | None = None,
    ) -> None:
        self.aliases = aliases  # by real name
        self.numbers = numbers or {}  # the constants that are folded away, and so on no unit
        self.modules = modules  # the real names in each, of which only arguments share an alias
        self.joints = joints  # the modules in each, and what is added to their line numbers
        # All the modules of a joint go by the alias of its first.
        firsts = {name: next(iter(joint)) for joint in joints for name in joint}
        self.joint_aliases = {short_modules[n]: short_modules[first] for n, first in firsts.items()}
        self.short_modules = {name: short_modules[firsts.get(name, name)] for name in short_modules}
        in_place = {**aliases, **self.numbers}
        self._json = json.dumps([in_place, modules, short_modules, *joints]).encode()
        self.id = hashlib.sha256(self._json).hexdigest()[:8]

    def to_file(self) -> bytes:
        """The first line is the id, which a unit copies into its crash log."""
        return f"{self.id}\n".encode() + zlib.compress(self._json, 9)


NO_NAMES = Names({}, {}, {})


@lru_cache(maxsize=8)
def read_names(file: bytes) -> Names:
    """A file that is empty or damaged gives no aliases, so that nothing is translated."""
    try:
        text = zlib.decompressobj().decompress(file.partition(b"\n")[2], MOST_BYTES)
        in_place, modules, short_modules, *joints = json.loads(text)
        numbers = {name: value for name, value in in_place.items() if isinstance(value, int)}
        aliases = {name: alias for name, alias in in_place.items() if name not in numbers}
        words = [*in_place, *aliases.values()]
        words += [
            part
            for name in [*short_modules, *short_modules.values()]
            for part in name.rstrip(".*").split(".")
        ]
        listed = {name for names in modules.values() for name in names}
        has_lines = all(type(lines) is int for joint in joints for lines in joint.values())
        if all(map(str.isidentifier, words)) and listed <= aliases.keys() and has_lines:
            return Names(aliases, modules, short_modules, joints, numbers)
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    return NO_NAMES
