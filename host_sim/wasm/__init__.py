"""Units on 32-bit MicroPython, whose objects have a board's sizes: WebAssembly, under Node."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from host_sim.builds import compiled_standins
from host_tools.errors import UserError
from host_tools.mpy import names_in
from host_tools.names.kept import words_of
from host_tools.names.pack import bytecode_in
from host_tools.names.table import NAMES_FILE, read_names
from host_tools.scripts.wasm_runtime import find_node, find_runtime

# A peek, which would take `.names` for the firmware's.
INTERNED_NAMES = "__import__('machine')._load('stepped').__dict__['names']"

# Their names take no RAM on a board, though here they come with the stand-ins.
_IN_A_BOARDS_ROM = ("machine", "network", "espnow", "esp32")
_MAIN_LOOP = re.compile(rb"^while True:\s+app\.step\(\)\s*\Z", re.MULTILINE)


def command() -> list[str]:
    return [find_node(), str(Path(__file__).with_name("unit.mjs")), str(find_runtime())]


@contextmanager
def bundle(flash: Mapping[str, bytes]) -> Iterator[IO[str]]:
    """Yield a file that gives `unit.mjs` its filesystem, and the names in the firmware's code."""
    start, loops = _MAIN_LOOP.subn(b"", flash.get("main.py", b""))
    if not loops:
        raise UserError("On 32 bits, main.py must end with the loop `while True: app.step()`.")
    files = {f"/flash/{path}": data for path, data in {**flash, "main.py": start}.items()}
    standins = compiled_standins(read_names(flash.get(NAMES_FILE, b"")))
    for path in standins.glob("standins/*.mpy"):
        files[f"/lib/standins/{path.name}"] = path.read_bytes()
    names = [name for module in bytecode_in(flash) for name in names_in(module)]
    names = list(set(names) - words_of(_IN_A_BOARDS_ROM))
    with tempfile.TemporaryFile("w+") as file:
        json.dump({"files": {p: data.hex() for p, data in files.items()}, "names": names}, file)
        file.seek(0)
        yield file
