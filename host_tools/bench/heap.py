"""The most heap that the firmware holds between two passes."""

from rich.console import Console
from rich.table import Table

from host_sim import Room
from host_tools.bench.tour import tour
from host_tools.profile import Profile

Peaks = dict[str, tuple[int, str]]  # by screen: the bytes, and the leg of the tour


def heap_peak(profile: Profile, console: Console) -> int:
    peaks: Peaks = {}
    console.print(f"Touring {profile.name}")
    try:
        with Room(seed=1) as room:
            unit, friend = room.add_unit(profile, bits=32), room.add_unit()
            for leg in tour(room, unit, friend):
                for screen, size in unit.heap_peaks.items():
                    name = screen or "none"
                    if name not in peaks or size > peaks[name][0]:
                        peaks[name] = size, leg
                unit.heap_peaks.clear()
    finally:
        # Also after a crash, which is often for want of memory.
        if peaks:
            _explain(profile, peaks, console)
    return max(size for size, _ in peaks.values())


def _explain(profile: Profile, peaks: Peaks, console: Console) -> None:
    ranked = sorted(peaks.items(), key=lambda peak: peak[1], reverse=True)
    table = Table("screen", "bytes", "when", box=None)
    table.columns[1].justify = "right"
    for screen, (size, leg) in ranked:
        table.add_row(screen, f"{size:,}", leg)
    screen, (_, leg) = ranked[0]
    console.print(f"The heap of {profile.name} peaks on {screen} ({leg}).", table, "")
