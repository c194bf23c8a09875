"""Stand-in for `machine.bitstream`."""

import struct

from . import link, machine, wire

_settings = bytearray(struct.calcsize(wire.BITSTREAM_SETTINGS))


def bitstream(pin: machine.Pin, encoding: int, timing: "tuple[int, ...]", data: bytes) -> None:
    if encoding:
        raise ValueError("unknown bitstream type")
    high_0, low_0, high_1, low_1 = timing
    link.check_stack()
    struct.pack_into(
        wire.BITSTREAM_SETTINGS, _settings, 0, pin._number, high_0, low_0, high_1, low_1
    )
    link.tell(wire.BITSTREAM_SETUP, _settings)
    link.spend(len(data) * 4 * (high_0 + low_0 + high_1 + low_1) // 1000)
    link.tell(wire.BITSTREAM, data)
