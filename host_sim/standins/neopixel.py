"""Stand-in for `neopixel`."""

from . import machine

_PLACES = (1, 0, 2, 3)  # of red, green, blue and white among an LED's bytes
_TIMINGS_NS = ((800, 1700, 1600, 900), (400, 850, 800, 450))


class NeoPixel:
    def __init__(
        self, pin: machine.Pin, n: int, bpp: int = 3, timing: "int | tuple[int, ...]" = 1
    ) -> None:
        pin.init(pin.OUT)
        self.pin, self.n, self.bpp = pin, n, bpp
        self.buf = bytearray(n * bpp)
        self.timing = _TIMINGS_NS[timing] if isinstance(timing, int) else timing

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, led: int) -> "tuple[int, ...]":
        return tuple(self.buf[led * self.bpp + place] for place in _PLACES[: self.bpp])

    def __setitem__(self, led: int, colour: "tuple[int, ...]") -> None:
        for channel in range(self.bpp):
            self.buf[led * self.bpp + _PLACES[channel]] = colour[channel]

    def fill(self, colour: "tuple[int, ...]") -> None:
        for led in range(self.n):
            self[led] = colour

    def write(self) -> None:
        machine.bitstream(self.pin, 0, self.timing, self.buf)  # type: ignore[operator]
