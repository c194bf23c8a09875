"""Board profiles: the TOML files that say how a handheld is wired."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from host_tools.errors import UserError
from host_tools.paths import BOARDS_DIR

DEFAULT_BOARD = "devkit-oled"
MAX_PROFILE_BYTES = 64 * 1024

Pin = Annotated[int, Field(ge=0, le=39)]

_PLAINER_MESSAGES = {
    "missing": "is missing",
    "extra_forbidden": "is not a known setting",
    "model_type": "should be a [table]",
    "string_pattern_mismatch": "should be 1 to 32 letters, digits, dots, dashes or underscores",
}


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Display(_Table):
    controller: Literal["ssd1306"]
    bus: Literal["i2c"]
    sda: Pin
    scl: Pin
    address: Annotated[int, Field(ge=0x3C, le=0x3D)]


class Buttons(_Table):
    up: Pin
    down: Pin
    left: Pin
    right: Pin
    a: Pin
    b: Pin


class Radio(_Table):
    channel: Annotated[int, Field(ge=1, le=11)]
    txpower: Annotated[int, Field(ge=2, le=20)]


class Profile(_Table):
    """One hardware build. `model_dump()` is what the unit reads as `board.PROFILE`."""

    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9._-]{1,32}$")]
    chip: Literal["esp32"]
    display: Display
    buttons: Buttons
    radio: Radio

    @model_validator(mode="after")
    def _pins_are_not_shared(self) -> Self:
        pins = {"display.sda": self.display.sda, "display.scl": self.display.scl}
        pins |= {f"buttons.{button}": pin for button, pin in self.buttons}
        users: dict[int, str] = {}
        for setting, pin in pins.items():
            if users.setdefault(pin, setting) != setting:
                raise ValueError(f"{users[pin]} and {setting} both use pin {pin}")
        return self


def shipped_boards() -> list[str]:
    return sorted(path.stem for path in BOARDS_DIR.glob("*.toml"))


def load_profile(name_or_path: str | Path) -> Profile:
    """Load a shipped profile by its name, or any profile by its path."""
    shipped = name_or_path in shipped_boards()
    path = BOARDS_DIR / f"{name_or_path}.toml" if shipped else Path(name_or_path)
    try:
        return Profile.model_validate(tomllib.loads(_read(path)))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        raise UserError(f"{path} is not a valid board profile:\n{_explain(error)}") from error


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PROFILE_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"Cannot read the board profile {path}: {error.strerror}. "
            f"Give the path of a TOML file, or one of: {', '.join(shipped_boards())}."
        ) from error
    if len(content) > MAX_PROFILE_BYTES:
        raise UserError(f"{path} is too large for a profile (over {MAX_PROFILE_BYTES} bytes).")
    return content.decode("utf-8-sig")


def _explain(error: ValidationError) -> str:
    lines = []
    for problem in error.errors():
        setting = ".".join(map(str, problem["loc"]))
        if not setting:
            lines.append(f"  {problem['ctx']['error']}")
        elif problem["type"] in _PLAINER_MESSAGES:
            lines.append(f"  {setting} {_PLAINER_MESSAGES[problem['type']]}")
        else:
            expected = problem["msg"].removeprefix("Input ")
            lines.append(f"  {setting} {expected}, not {problem['input']!r}")
    return "\n".join(lines)
