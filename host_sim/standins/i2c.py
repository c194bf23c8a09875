"""Stand-in for `machine.I2C`."""

from micropython import const

from . import link, machine, wire

_ENODEV = const(19)
_BITS_PER_BYTE = const(9)
_START_AND_STOP_BITS = const(2)
_FASTEST_HZ = const(400_000)

# Each bus's default SCL and SDA; the display's SCL, SDA and address.
_defaults, _display = link.settings.pop("i2c")


class I2C:
    def __init__(
        self,
        bus: int = 0,
        *,
        scl: "machine.Pin | int | None" = None,
        sda: "machine.Pin | int | None" = None,
        freq: int = 400_000,
        timeout: int = 50_000,
    ) -> None:
        if not 0 <= bus < len(_defaults):
            raise ValueError(f"I2C({bus}) doesn't exist")
        if freq <= 0 or timeout < 0:
            raise ValueError("invalid freq or timeout")
        pins = [
            machine.Pin(_defaults[bus][0] if scl is None else scl)._number,
            machine.Pin(_defaults[bus][1] if sda is None else sda)._number,
        ]
        self._hz = freq
        self._reaches = _display[2:] if pins == _display[:2] and freq <= _FASTEST_HZ else []

    def scan(self) -> "list[int]":
        self._clock_out(0x78 - 0x08)
        return [address for address in self._reaches if self._answers(address)]

    def writeto(self, address: int, data: bytes, stop: bool = True) -> int:
        return self.writevto(address, (data,), stop)

    def writevto(self, address: int, parts: "tuple[bytes, ...]", _stop: bool = True) -> int:
        if not self._answers(address):
            self._clock_out(1)
            raise OSError(_ENODEV)
        transaction = b""
        for part in parts:
            transaction += part
        self._clock_out(1 + len(transaction))
        link.tell(wire.I2C_WRITE, transaction)
        return len(transaction)

    def _answers(self, address: int) -> bool:
        if link.order[wire.I2C_READY] < 0:
            link.ask(wire.WAIT)
        return address in self._reaches and link.order[wire.I2C_READY] > 0

    def _clock_out(self, byte_count: int) -> None:
        link.check_stack()
        link.spend((byte_count * _BITS_PER_BYTE + _START_AND_STOP_BITS) * 1_000_000 // self._hz)
