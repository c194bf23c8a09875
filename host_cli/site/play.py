"""What the play page needs besides its own code: MicroPython, the firmware, and each board."""

import base64
import io
import json
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from host_cli.site.cards import card, offered_boards
from host_sim import speech
from host_sim.chips import max7219, ws2812
from host_sim.chips.panel import Panel
from host_sim.controls import Controls, analogue_axes
from host_sim.reading import LANGUAGE
from host_sim.standins.wire import FIRST_KEY
from host_sim.web.body import describe_board
from host_tools.art import FROM_A_UNIT
from host_tools.build import common_files, compile_module, with_profile
from host_tools.catalogue import all_texts
from host_tools.names.table import NAMES_FILE, read_names
from host_tools.names.translating import translated
from host_tools.npm import package_folder
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import Profile
from host_tools.saves.layout import settings_file, write_records
from host_tools.scripts import wasm_runtime
from host_tools.wiring.usage import prompted_buttons

_UNIT_DIR = Path(__file__).parent / "unit"
_TOUCH_SPAN = 4000  # what the panel reads across the picture's width, and its height
# Ordinary controls, with a touch panel that needs no calibration.
_CONTROLS = write_records([b"\0\3" + struct.pack(">B4h", 0, 0, _TOUCH_SPAN, 0, _TOUCH_SPAN)])
_FULL_SCALE = 65535


def play_assets() -> dict[str, bytes]:
    runtime = package_folder(wasm_runtime.PACKAGE, wasm_runtime.FILES)
    modules = {f"unit/{path.name}": path for path in _UNIT_DIR.glob("*.py")}
    files = common_files(FIRMWARE_DIR) | {"data/controls": _CONTROLS}
    for name, path in sorted((modules | {"speech.py": Path(speech.__file__)}).items()):
        files[f"lib/{name.removesuffix('py')}mpy"] = compile_module(path.read_text("utf-8"), name)
    texts = all_texts()
    build = {
        "files": _encoded(files),
        "settings": _encoded({code: settings_file(code, welcomed=False) for code in texts}),
        "speech": {
            "texts": texts,
            "letters": FROM_A_UNIT,
            "language": translated(LANGUAGE, read_names(files[NAMES_FILE])),
        },
        "boards": {profile.name: _board(profile) for profile in offered_boards()},
    }
    assets = {f"play/{name}": (runtime / name).read_bytes() for name in wasm_runtime.FILES}
    return assets | {"play/build.json": json.dumps(build, separators=(",", ":")).encode()}


def icons() -> dict[str, bytes]:
    """Draw icon.svg's anchor for home screens, with a margin for those that crop it."""
    scale, margin = 40, 6
    picture = Image.new("RGB", [(32 + 2 * margin) * scale] * 2, "#0d2236")
    pen = ImageDraw.Draw(picture)
    brass: dict[str, Any] = {"fill": "#ffd27a", "width": round(2.6 * scale)}

    def at(*numbers: float) -> list[float]:
        return [(number + margin) * scale for number in numbers]

    pen.arc(at(12, 4, 20, 12), 0, 360, **brass)
    pen.arc(at(4.8, 5, 27.2, 27.3), 15, 165, **brass)
    pen.line(at(16, 11, 16, 26), **brass)
    pen.line(at(10, 14.5, 22, 14.5), **brass)
    files = {}
    for side in (192, 512):
        picture.resize((side, side), Image.Resampling.LANCZOS).quantize(16).save(
            png := io.BytesIO(), "PNG", optimize=True
        )
        files[f"icon-{side}.png"] = png.getvalue()
    return files


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(content).decode() for path, content in files.items()}


def _board(profile: Profile) -> dict[str, Any]:
    table = profile.normalized()
    controls = Controls(table)
    description = describe_board(profile)
    wiring = {
        "profile": table,
        "display": description["display"],
        "switches": {name: controls.switch(name) for name in controls.names},
        "active_high": [controls.pins[name] for name in table["buttons"].get("active_high", ())],
        "first_key": FIRST_KEY,
        "axes": _axes(table),
        "touch_span": _TOUCH_SPAN,
        "prompted": prompted_buttons(profile),
    }
    return card(profile) | {
        "description": description | {"gauge": False},
        "files": _encoded(with_profile({}, profile)),
        "wiring": wiring | _leds(table["display"]),
    }


def _axes(table: dict[str, Any]) -> dict[int, object]:
    """Give each pin's reading at rest, and with each of its two switches closed."""
    half = _FULL_SCALE // 2
    if "stick" in table:
        rest, readings = half, (0, _FULL_SCALE)
    else:
        rest, readings = 0, (_FULL_SCALE, half)
    return {
        pin: (rest, list(zip(switches, readings, strict=True)))
        for pin, *switches in analogue_axes(table)
    }


def _leds(display: dict[str, Any]) -> dict[str, object]:
    if display["controller"] == "max7219":
        chain = Panel.described_by(display).lay_out(max7219.MODULES[display["module"]])
        return {"chain": chain.ravel().tolist(), "led_colour": max7219.COLOUR}
    if display["controller"] == "ws2812":
        return {
            "chain": Panel.described_by(display).lay_out(ws2812.ONE_LED).ravel().tolist(),
            "seen_levels": ws2812.SEEN_LEVELS.round(2).tolist(),
            "hue": 1 / ws2812.GAMMA,
        }
    return {}
