"""Reads the text on an OLED from its pixels, by matching the firmware's own font."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from host_tools.art import GLYPH_ROWS, column_bytes, read_glyphs
from host_tools.paths import FIRMWARE_DIR

Pixels = NDArray[np.bool_]

_SIGNS = str.maketrans({"{": "(A)", "}": "(B)", "^": "▲", "_": "▼", "~": "✓"})
_WIDEST_SPACE_PX = 4
# Grid lines and dots look like these, so they count only beside something surer.
_DOUBTFUL = frozenset(" !\"'()+,-./:=<>^_il")


def read_text(pixels: Pixels) -> str:
    """Return each phrase on a line of its own, from the top and then from the left.

    Text may be lit or dark, and at either size. The button signs read as `(A)` and `(B)`.
    """
    found = [phrase for ink in (pixels, ~pixels) for phrase in _phrases(ink)]
    for top in (0, 1):
        for left in (0, 1):
            halved = _halve(pixels[top:, left:])
            found += [(2 * y + top, 2 * x + left, text) for y, x, text in _phrases(halved)]
    return "\n".join(text.translate(_SIGNS) for _, _, text in sorted(found))


def _halve(pixels: Pixels) -> Pixels:
    rows, columns = pixels.shape[0] // 2, pixels.shape[1] // 2
    blocks = pixels[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2)
    return np.asarray(blocks.all(axis=(1, 3)))


@cache
def _font() -> dict[bytes, str]:
    glyphs = read_glyphs((FIRMWARE_DIR / "holdfast/ui/font.art").read_text(encoding="utf-8"))
    return {column_bytes(picture): character for character, picture in glyphs.items()}


def _phrases(ink: Pixels) -> Iterator[tuple[int, int, str]]:
    for y in range(ink.shape[0] - GLYPH_ROWS + 1):
        band = np.packbits(ink[y : y + GLYPH_ROWS], axis=0, bitorder="little").tobytes()
        for x, text in _read_band(band):
            sure = "".join(character for character in text if character not in _DOUBTFUL)
            if sure and not (len(text) < 3 and sure.islower()):
                yield y, x, text


def _read_band(band: bytes) -> Iterator[tuple[int, str]]:
    text, start, end = "", 0, 0
    for run in re.finditer(rb"\x03\x00\x03|[^\x00]+", band):
        character = _font().get(run[0])
        gap = run.start() - end
        if text and (character is None or gap > _WIDEST_SPACE_PX):
            yield start, text
            text = ""
        if character is not None:
            if not text:
                start = run.start()
            text += " " + character if text and gap > 1 else character
            end = run.end()
    if text:
        yield start, text
