"""The state of the radio that `network`, `espnow` and the randomness share."""

import struct

from . import link, wire

driver_loaded = False
interfaces_on = [False, False]  # station, access point
channel = 1
queue_bytes = 0  # 0 while ESP-NOW is off


def is_on() -> bool:
    return interfaces_on[0] or interfaces_on[1]


def report() -> None:
    link.ask(wire.SET_RADIO, struct.pack(wire.RADIO_SETTINGS, is_on(), channel, queue_bytes))
