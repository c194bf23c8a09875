"""Reads the text on a screen from its pixels, by matching the firmware's own font."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from host_tools.art import GLYPH_ROWS, column_bytes, read_glyphs
from host_tools.paths import FIRMWARE_DIR

Pixels = NDArray[np.bool_]
Phrase = tuple[int, int, str]  # its top, its left and its text

_SIGNS = str.maketrans({"{": "(A)", "}": "(B)", "^": "▲", "_": "▼", "~": "✓", "`": "_"})
_WIDEST_SPACE_PX = 4
# Grid lines and dots look like these, so they count only beside something surer.
_DOUBTFUL = frozenset(" ¡!\"'()+,-./:=<>^_`il")
_MOST_INKS = 32  # the commonest colours; noise has thousands
_SHORTEST_SURE_PHRASE = 3
_EACH_BYTE = np.uint64(0x0101_0101_0101_0101)


def read_text(pixels: Pixels) -> str:
    """Return each phrase on a line of its own, from the top and then from the left.

    Text may be lit or dark, and at either size. The button signs read as `(A)` and `(B)`.
    """
    return _in_order([*_phrases(pixels), *_phrases(~pixels), *_doubled_phrases(pixels)])


def read_coloured_text(picture: NDArray[np.uint16]) -> str:
    """As `read_text`, for text in any one colour. `picture` has a number for each colour."""
    counts = np.bincount(picture.ravel())
    inks = np.flatnonzero(counts)
    found = []
    for ink in inks[np.argsort(counts[inks])[-_MOST_INKS:]].tolist():
        for size, (y, x, text) in _inked_phrases(
            np.packbits(picture == ink, axis=1).tobytes(), picture.shape
        ):
            # Artwork has shapes like a letter or two, but seldom on a plain ground.
            box = picture[y : y + size * GLYPH_ROWS, max(x - 1, 0) : x + size * _width(text) + 1]
            if len(text) >= _SHORTEST_SURE_PHRASE or _on_bands(box, ink):
                found.append((y, x, text))
    return _in_order(found)


def _in_order(phrases: list[Phrase]) -> str:
    return "\n".join(text.translate(_SIGNS) for _, _, text in sorted(phrases))


@lru_cache(maxsize=128)  # From one picture to the next, most colours stay where they were.
def _inked_phrases(packed: bytes, shape: tuple[int, ...]) -> list[tuple[int, Phrase]]:
    rows = np.frombuffer(packed, np.uint8).reshape(shape[0], -1)
    ink = np.unpackbits(rows, axis=1, count=shape[1]).view(np.bool_)
    return [(1, found) for found in _phrases(ink)] + [(2, found) for found in _doubled_phrases(ink)]


def _on_bands(box: NDArray[np.uint16], ink: int) -> bool:
    return all(len({*row} - {ink}) <= 1 for row in box.tolist())


def _width(text: str) -> int:
    widths = {character: len(columns) for columns, character in _font().items()}
    return sum(widths.get(character, 0) + 1 for character in text) - 1


def _doubled_phrases(ink: Pixels) -> Iterator[Phrase]:
    tall = ink[:-1] & ink[1:]
    blocks = tall[:, :-1] & tall[:, 1:]
    for top in (0, 1):
        for left in (0, 1):
            for y, x, text in _phrases(blocks[top::2, left::2]):
                yield 2 * y + top, 2 * x + left, text


@cache
def _font() -> dict[bytes, str]:
    glyphs = read_glyphs((FIRMWARE_DIR / "holdfast/ui/font.art").read_text(encoding="utf-8"))
    return {column_bytes(picture): character for character, picture in glyphs.items()}


@cache
def _sure_glyphs() -> NDArray[np.uint64]:
    """Return the first eight columns of each, as a number, in order."""
    sure = [columns for columns, character in _font().items() if character not in _DOUBTFUL]
    return np.array(sorted(int.from_bytes(columns[:8], "little") for columns in sure), np.uint64)


def _bands(ink: Pixels) -> NDArray[np.uint8]:
    """Return the eight pixels from each one down as a byte, between margins of none."""
    bands = np.zeros((len(ink), ink.shape[1] + 9), np.uint8)
    bands[:, 1:-8] = ink
    for rows in (1, 2, 4):
        bands = bands[:-rows] | bands[rows:] * np.uint8(1 << rows)
    return bands


def _rows_with_glyphs(bands: NDArray[np.uint8]) -> list[int]:
    flat = bands.ravel()
    inked = flat != 0
    starts = np.flatnonzero(inked[1:] > inked[:-1]) + 1
    if not len(starts):
        return []
    runs = np.ndarray(len(flat) - 7, "<u8", flat, strides=1)[starts]
    blank_columns = (runs - _EACH_BYTE) & ~runs & _EACH_BYTE << np.uint64(7)
    runs &= blank_columns ^ (blank_columns - np.uint64(1))  # up to the first of them
    glyphs = _sure_glyphs()
    known = glyphs.take(np.searchsorted(glyphs, runs), mode="clip") == runs
    return sorted({*(starts[known] // bands.shape[1]).tolist()})


def _phrases(ink: Pixels) -> Iterator[Phrase]:
    bands = _bands(ink)
    for y in _rows_with_glyphs(bands):
        for x, text in _read_band(bands[y, 1:].tobytes()):
            sure = "".join(character for character in text if character not in _DOUBTFUL)
            if sure and not (len(text) < _SHORTEST_SURE_PHRASE and sure.islower()):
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
