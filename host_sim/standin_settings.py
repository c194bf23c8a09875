"""What the stand-ins are told, as a unit starts, of its chip and of the parts on its pins."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from host_sim.chips.esp32 import CHIPS
from host_sim.controls import analogue_axes
from host_sim.standins import wire

_ON_DEMAND = ("i2c", "spi", "bitstream", "neopixel", "pwm", "adc", "lightsleep", "mem32", "esp32")
_STICK_REST_MV = (1500, 1780)

Table = dict[str, Any]


def standin_settings(
    wiring: Table, button_pins: Mapping[str, int], profile: Table, preload_all: bool, seed: str
) -> dict[str, object]:
    """`wiring` is the hardware, and `profile` what the firmware was built for."""
    chip = CHIPS[wiring["chip"]]
    buttons = wiring["buttons"]
    active_high = _mask(button_pins[name] for name in buttons.get("active_high", ()))
    pulled_up = (
        _mask(button_pins.values()) & ~active_high if buttons.get("external_pull_ups") else 0
    )
    parts = _parts_in_process(wiring)
    if "touch" in wiring:
        pulled_up |= 1 << wiring["touch"]["irq"]
    return parts | {
        "preload": [*(_ON_DEMAND if preload_all else ()), *_standins_for(profile), *parts],
        "machine": [
            *(chip.pins, chip.input_only, pulled_up, active_high),
            *(chip.glitching_pins, chip.fastest_hz),
        ],
        "i2c": [chip.i2c_defaults, _on_i2c(wiring["display"]), _on_i2c(wiring.get("power", {}))],
        "i2s": chip.i2s_buses,
        "spi": [chip.spi_defaults, chip.spi_source_hz, chip.routed_spi_hz],
        "pwm": [chip.pwm_channels, chip.pwm_timers],
        "lightsleep": chip.floats_in_sleep,
        "mem32": chip.pin_registers,
        "adc": [chip.adc1, chip.adc2, *chip.adc_range_mv, _axes(wiring, seed), _gauge(wiring)],
        "esp32": [chip.rtc_pins, chip.has_ext0, chip.ext1_needs_all_low],
    }


def _mask(pins: Iterable[int]) -> int:
    return sum(1 << pin for pin in pins)


def _on_i2c(part: Table) -> list[int]:
    return [part[key] for key in ("scl", "sda", "address") if "sda" in part]


def _parts_in_process(wiring: Table) -> dict[str, object]:
    """Return the settings of each stand-in that is a part, by its name."""
    parts: dict[str, object] = {}
    if keyboard := wiring.get("keyboard"):
        parts["key_matrix"] = [keyboard["address"], keyboard["inputs"]]
    if touch := wiring.get("touch"):
        parts["xpt2046"] = [touch[key] for key in ("sck", "mosi", "miso", "cs", "irq")]
    if (pin := wiring.get("start", {}).get("keep_power")) is not None:
        parts["power_latch"] = pin
    return parts


def _axes(wiring: Table, seed: str) -> list[list[int | None]]:
    axes = analogue_axes(wiring)
    if "stick" not in wiring:
        return [[pin, 0, *switches, None] for pin, *switches in axes]
    random = Random(f"{seed} stick")
    return [
        [pin, random.randint(*_STICK_REST_MV), *switches, field]
        for (pin, *switches), field in zip(axes, (wire.STICK_X, wire.STICK_Y), strict=True)
    ]


def _gauge(wiring: Table) -> list[int | None] | None:
    if not (gauge := wiring.get("battery")):
        return None
    divider = round(1000 * gauge["divider"])
    return [gauge["pin"], divider, gauge.get("enable"), gauge.get("enable_level")]


def _standins_for(profile: Table) -> list[str]:
    """Name the stand-ins that the firmware is bound to use. Any other loads when it is used."""
    display = profile["display"]
    needed = {
        "bitstream" if display["bus"] == "wire" else display["bus"]: True,
        "esp32": True,
        "pwm": "buzzer" in profile or isinstance(display.get("backlight"), int),
        "adc": "stick" in profile or "dpad" in profile or "battery" in profile,
        "i2s": "speaker" in profile,
    }
    return [name for name in needed if needed[name]] + ["i2c"] * ("power" in profile)
