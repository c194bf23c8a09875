"""Puts a radio frame into a few words, for the page's list and for failing tests."""

import struct

_KINDS = ("hello", "invite", "accept", "refuse", "sync", "farewell")
_REFUSALS = {1: "declined", 2: "busy", 3: "other rules", 4: "unknown match"}
_ENTRIES = ("terms", "seal", "draw", "end", "attack", "answer or target", "roll", "line", "play on")
_SYNC_HEAD = struct.Struct(">HIH")


def describe_frame(data: bytes) -> str:
    if len(data) < 16 or not data.startswith(b"HF"):
        return "not a Holdfast frame"
    if data[3] >= len(_KINDS):
        return f"unknown kind {data[3]}"
    kind, body = _KINDS[data[3]], data[8:-8]
    if kind == "hello":
        return "hello from " + body[32:].decode("ascii", "replace")
    if kind == "invite" and len(body) > 9:
        return "invite to " + body[10 + body[9] :].decode("ascii", "replace")
    if kind == "refuse" and body:
        return "refuse: " + _REFUSALS.get(body[0], "no reason")
    if kind in ("sync", "farewell") and len(body) >= _SYNC_HEAD.size:
        holds, _, first = _SYNC_HEAD.unpack_from(body)
        names = [_entry_name(entry) for entry in enclosed_entries(data)]
        return f"{kind}: holds {holds}" + (f", sends #{first} {', '.join(names)}" if names else "")
    return kind


def enclosed_entries(data: bytes) -> list[bytes]:
    """Return the log entries in a sync or farewell frame, as far as they make sense."""
    entries = []
    rest = data[8 + _SYNC_HEAD.size : -8] if data[3:4] in (b"\4", b"\5") else b""
    while rest and 0 < rest[0] < len(rest):
        entries.append(rest[1 : 1 + rest[0]])
        rest = rest[1 + rest[0] :]
    return entries


def _entry_name(entry: bytes) -> str:
    return _ENTRIES[entry[0]] if entry[0] < len(_ENTRIES) else f"kind {entry[0]}"
