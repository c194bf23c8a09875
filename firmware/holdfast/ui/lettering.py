"""Sets text in the font."""

from micropython import const

from holdfast.ui.font import GLYPHS, WIDTHS

_FIRST_GLYPH = const(1)  # the letters of other languages take the codes below a space
_CELL_PX = const(8)


def letter(text: bytes) -> bytearray:
    """Return a byte for each column of pixels, with bit 0 on top, so that one blit draws it all."""
    glyphs = memoryview(GLYPHS)  # whose slices leave less garbage than copies would
    columns = bytearray()
    for code in text:
        code -= _FIRST_GLYPH
        at = code * _CELL_PX
        columns += glyphs[at : at + WIDTHS[code] + 1]
    return columns[:-1]


def glyph(code: int) -> tuple[bytes, int, int, int]:
    """Return one letter as a sprite."""
    code -= _FIRST_GLYPH
    return GLYPHS[code * _CELL_PX : (code + 1) * _CELL_PX], WIDTHS[code], 8, 0
