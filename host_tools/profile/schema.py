"""The keys of a profile, and their defaults. docs/profiles.md describes each."""

import unicodedata
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from host_tools.profile.chips import CHIPS
from host_tools.profile.values import (
    Address,
    Flag,
    Level,
    Pin,
    either,
    number,
    one_of,
    shown,
    squeezed,
)

MAX_NAME_LENGTH = 64

USB_MA = 500
ESP32_MA = 150  # with the radio listening; a capacitor carries the short bursts of sending
DARK_LED_MA = 1

_OLEDS = ("ssd1306", "sh1106")
_BUSES = {
    "ssd1306": ("i2c", "spi"),
    "sh1106": ("i2c", "spi"),
    "ws2812": ("wire",),
    "max7219": ("spi",),
}
_OLED_HEIGHTS = {128: 64}  # by width
_LED_HEIGHTS = {8: 8, 16: 16, 32: 8}
_REQUIRED = object()
_EMOJI_JOINER = "\u200d"

ChipName = Literal["esp32", "esp32s3", "esp32c3"]
Controller = Literal["ssd1306", "sh1106", "ws2812", "max7219"]
Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Module = Literal["fc16", "generic", "parola", "icstation"]


def _spelled(words: Any) -> Any:
    return one_of(*get_args(words))


def _is_unset(value: object) -> bool:
    return value is None or value is False


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    @field_validator("enable_level", check_fields=False)
    @classmethod
    def _level_goes_with_its_pin(cls, level: int | None, info: ValidationInfo) -> int | None:
        if info.data.get("enable", _REQUIRED) is not None:
            return 1 if level is None else level
        if level is not None:
            raise ValueError("has no pin to set: add enable, or leave it out")
        return None


def _display_keys(controller: str, bus: str, width: int | None) -> dict[str, object]:
    """Return the keys that only some displays take, with their defaults for this one."""
    if controller in _OLEDS and bus == "i2c":
        return {"sda": _REQUIRED, "scl": _REQUIRED, "address": 0x3C, "reset": None}
    spi: dict[str, object] = dict.fromkeys(("sck", "mosi", "cs"), _REQUIRED)
    if controller in _OLEDS:
        return spi | {"dc": _REQUIRED, "reset": None}
    if controller == "max7219":
        chain = {"first_corner": "top-right", "lines": "rows", "serpentine": False}
        return spi | chain | {"module": "fc16"}
    # Stiff 8 x 8 panels start every row at the same side; the larger, flexible ones zigzag.
    return {
        "pin": _REQUIRED,
        "current_limit_ma": USB_MA - ESP32_MA,
        "first_corner": "top-left",
        "lines": "columns" if width == 32 else "rows",
        "serpentine": width != 8,
    }


class Display(Table):
    """Keys that do not apply to the controller and its bus are None."""

    # A validator sees only the fields above its own, so their order matters.
    controller: Annotated[Controller, _spelled(Controller)]
    bus: Annotated[Literal["i2c", "spi", "wire"], one_of("i2c", "spi", "wire")]
    width: Annotated[int, number(1, 999)]
    height: Annotated[int, number(1, 999)]
    rotation: Annotated[int, number(0, 270, "°|deg|degrees")] = 0
    sda: Pin | None = None
    scl: Pin | None = None
    address: Address | None = None
    sck: Pin | None = None
    mosi: Pin | None = None
    cs: Pin | None = None
    dc: Pin | None = None
    pin: Pin | None = None
    reset: Pin | None = None
    enable: Pin | None = None
    enable_level: Level | None = None
    current_limit_ma: Annotated[int, number(1, 20_000, "mA")] | None = None
    first_corner: Annotated[Corner, _spelled(Corner)] | None = None
    lines: Annotated[Literal["rows", "columns"], one_of("rows", "columns")] | None = None
    serpentine: Flag | None = None
    module: Annotated[Module, _spelled(Module)] | None = None

    @property
    def is_oled(self) -> bool:
        return self.controller in _OLEDS

    @model_validator(mode="before")
    @classmethod
    def _imply_bus_and_size(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        controller = squeezed(table.get("controller"))
        buses = _BUSES.get(controller, ("i2c", "spi"))
        on_spi = "sda" not in table and table.keys() & {"sck", "mosi", "cs", "dc"}
        implied: dict[str, object] = {"bus": buses[-1] if on_spi else buses[0]}
        if controller in _OLEDS or controller not in _BUSES:
            implied |= {"width": 128, "height": 64}
        else:
            implied["height"] = 16 if squeezed(table.get("width")) == "16" else 8
        return implied | table

    @field_validator("bus", "width", "height", "rotation")
    @classmethod
    def _suits_the_controller(cls, value: Any, info: ValidationInfo) -> Any:
        controller = info.data.get("controller")
        if controller is None:
            return value
        heights = _OLED_HEIGHTS if controller in _OLEDS else _LED_HEIGHTS
        width = info.data.get("width")
        choices: dict[str | None, tuple[object, ...]] = {
            "bus": _BUSES[controller],
            "width": tuple(heights),
            "height": (heights[width],) if width else tuple(heights.values()),
            "rotation": (0, 180) if controller in _OLEDS else (0, 90, 180, 270),
        }
        allowed = dict.fromkeys(choices[info.field_name])
        if value not in allowed:
            size = f" at width {width}" if info.field_name == "height" and width else ""
            expected = either(map(shown, allowed))
            raise ValueError(f"should be {expected} for {controller}{size}, not {shown(value)}")
        return value

    @field_validator(
        *("sda", "scl", "address", "sck", "mosi", "cs", "dc", "pin", "reset"),
        *("current_limit_ma", "first_corner", "lines", "serpentine", "module"),
    )
    @classmethod
    def _belongs_to_this_display(cls, value: Any, info: ValidationInfo) -> Any:
        controller, bus = info.data.get("controller"), info.data.get("bus")
        if not (controller and bus and info.field_name):
            return value
        keys = _display_keys(controller, bus, info.data.get("width"))
        display = f"{controller} on {bus}" if controller in _OLEDS else controller
        if value is None:
            value = keys.get(info.field_name)
        elif info.field_name not in keys:
            raise ValueError(f"does not apply to {display}, which takes {', '.join(keys)}")
        if value is _REQUIRED:
            raise ValueError(f"is missing: {display} needs it")
        return value

    @field_validator("current_limit_ma")
    @classmethod
    def _leaves_current_for_light(cls, limit_ma: int | None, info: ValidationInfo) -> int | None:
        leds = info.data.get("width", 0) * info.data.get("height", 0)
        if limit_ma is not None and limit_ma <= leds * DARK_LED_MA:
            raise ValueError(
                f"is {limit_ma}, but {leds} LEDs draw {leds * DARK_LED_MA} mA while dark, "
                "so none could be lit; raise it, and use a supply that can give that much"
            )
        return limit_ma


class Buttons(Table):
    """The directions are None where there is a stick."""

    up: Pin | None = Field(None, exclude_if=_is_unset)
    down: Pin | None = Field(None, exclude_if=_is_unset)
    left: Pin | None = Field(None, exclude_if=_is_unset)
    right: Pin | None = Field(None, exclude_if=_is_unset)
    a: Pin
    b: Pin
    external_pull_ups: Flag = Field(False, exclude_if=_is_unset)


class Stick(Table):
    x: Pin
    y: Pin
    invert_x: Flag = False
    invert_y: Flag = False


class Buzzer(Table):
    pin: Pin


class Battery(Table):
    pin: Pin
    # Under 1.3, a full cell would put more than 3.3 V on the pin.
    divider: Annotated[float, number(1.3, 20, whole=False)] = 2.0
    enable: Pin | None = None
    enable_level: Level | None = None


class Radio(Table):
    channel: Annotated[int, number(1, 11)] = 1
    txpower: Annotated[float, number(2, 20, "dBm", whole=False)] = 15.0


class Profile(Table):
    """One hardware build. `load_profile` makes one, and checks its pins against the chip too."""

    name: str
    chip: Annotated[ChipName, _spelled(ChipName)]
    console: Annotated[Literal["uart", "usb"], one_of("uart", "usb")]
    psram: Annotated[Literal["none", "quad", "octal"], one_of("none", "quad", "octal")] = "none"
    sleep: Flag = True
    display: Display
    buttons: Buttons
    stick: Stick | None = None
    buzzer: Buzzer | None = None
    battery: Battery | None = None
    radio: Radio = Radio()

    def normalized(self) -> dict[str, Any]:
        """Return what the unit reads as `board.PROFILE`: plain data, with defaults filled in."""
        return self.model_dump(exclude_none=True)

    @model_validator(mode="before")
    @classmethod
    def _imply_console(cls, settings: Any) -> Any:
        if not isinstance(settings, dict):
            return settings
        chip = CHIPS.get(squeezed(settings.get("chip")), CHIPS["esp32"])
        return {"console": chip.consoles[0]} | settings

    @field_validator("name", mode="before")
    @classmethod
    def _is_one_short_line(cls, name: object) -> str:
        text = unicodedata.normalize("NFC", name.strip()) if isinstance(name, str) else ""
        if not (0 < len(text) <= MAX_NAME_LENGTH and text.replace(_EMOJI_JOINER, "").isprintable()):
            raise ValueError(
                f"should be 1 to {MAX_NAME_LENGTH} printable characters in quotes, "
                f"not {shown(name)}"
            )
        return text

    @field_validator("console", "psram")
    @classmethod
    def _suits_the_chip(cls, value: str, info: ValidationInfo) -> str:
        if chip := CHIPS.get(info.data.get("chip", "")):
            allowed = chip.consoles if info.field_name == "console" else tuple(chip.psram)
            if value not in allowed:
                expected = either(map(shown, allowed))
                raise ValueError(f"should be {expected} on an {chip.title}, not {shown(value)}")
        return value
