"""Stand-in for `machine.lightsleep`."""

import struct

from . import link, radio, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each source that `esp32` has armed: its pins, their waking level, and `any` or `all`.
armed: "dict[int, Any]" = {}


def lightsleep(duration_ms: "int | None" = None) -> None:
    if radio.is_on():
        raise RuntimeError("turn Wi-Fi off before sleeping")
    until_us = -1 if duration_ms is None else link.now_us + duration_ms * 1000
    link.tell_new_screen()
    while not 0 <= until_us <= link.now_us:
        for pins, level, needed in armed.values():
            if pins and needed([pin.value() == level for pin in pins]):
                return
        answer = link.ask(wire.SLEEP, struct.pack(wire.TIME, until_us))
        link.now_us = struct.unpack(wire.TIME, answer)[0]
