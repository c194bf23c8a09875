"""Picks what may be passed on from a unit's files, even to the opponent in mid-match."""

import re
from collections.abc import Mapping
from contextlib import suppress

from host_tools.saves.layout import MatchFile, UnreadableError, write_records

# A file that is not known to be free of secrets is taken to hold one. Any may have been set aside.
_HARMLESS = re.compile(
    r"(controls|crash|farewell|house|players|records|settings|terms(-\d)?|untold)(\.\d)?"
)
_MATCH = re.compile(r"(last|linked|local)(\.\d)?")


def without_secrets(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Of the matches, keep those that are finished, each in one file and without its key."""
    finished = {}
    for name, file in files.items():
        if parts := _MATCH.fullmatch(name):
            with suppress(UnreadableError):
                match = MatchFile.read(file).with_tail(files.get(parts.expand(r"\1-tail\2"), b""))
                if match.finished():
                    finished[name] = match
    shared = {name: file for name, file in files.items() if _HARMLESS.fullmatch(name)}
    others = b"".join(file for name, file in files.items() if name not in finished)
    for name, match in finished.items():
        if match.seed not in others:  # as after a backup of the same match was put back
            shared[name] = write_records(match.without_secret().payloads())
    return shared
