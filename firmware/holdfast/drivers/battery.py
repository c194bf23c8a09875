"""The voltage of one lithium cell, through a divider."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import ADC


class Battery:
    def __init__(self, adc: "ADC", divider_percent: int) -> None:
        self._adc = adc
        self._divider_percent = divider_percent

    def millivolts(self) -> int:
        total_uv = 0
        for _ in range(8):  # single readings are noisy
            total_uv += self._adc.read_uv()
        return total_uv // 8000 * self._divider_percent // 100
