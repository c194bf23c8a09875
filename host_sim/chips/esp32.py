"""What differs between the ESP32, the ESP32-S3 and the ESP32-C3, as `machine` needs it."""


def _mask(*spans: tuple[int, int]) -> int:
    return sum(1 << pin for first, last in spans for pin in range(first, last + 1))


# "i2c" holds the default SCL and SDA of each bus.
CHIPS = {
    "esp32": {
        "pins": _mask((0, 23), (25, 27), (32, 39)),
        "input_only": _mask((34, 39)),
        "i2c": [(18, 19), (25, 26)],
        "fastest_hz": 240_000_000,
    },
    "esp32s3": {
        "pins": _mask((0, 21), (33, 48)),
        "input_only": 0,
        "i2c": [(9, 8), (9, 8)],
        "fastest_hz": 240_000_000,
    },
    "esp32c3": {
        "pins": _mask((0, 13), (20, 21)),
        "input_only": 0,
        "i2c": [(9, 8)],
        "fastest_hz": 160_000_000,
    },
}
