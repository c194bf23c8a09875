"""An OLED's commands and data over I2C."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import I2C


class I2cPort:
    def __init__(self, bus: "I2C", address: int) -> None:
        self._bus = bus
        self._address = address
        self._parts: list[bytes | bytearray | memoryview] = [b"", b""]

    def write(self, is_data: bool, data: bytes | bytearray | memoryview) -> None:
        """Raise OSError if the display does not answer."""
        self._parts[0] = b"\x40" if is_data else b"\0"
        self._parts[1] = data
        try:
            self._bus.writevto(self._address, self._parts)
        except OSError:
            self._address ^= 1  # it may be at the other one
            raise
