"""The figures that `holdfast bench` measures. To add one, add its row here."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import Console

from host_tools.bench.heap import heap_peak
from host_tools.profile import Profile


@dataclass(frozen=True)
class Row:
    name: str
    unit: str
    budget: int  # A value holds at or below this.
    measure: Callable[[Profile, Console], float]  # It may explain its figure on the console.


ROWS = (Row("heap_peak", "B", 80 * 1024, heap_peak),)
