"""Turns the firmware's `.art` files into Python, so that pictures can be edited as pictures.

`[NAME]` starts a sprite, drawn below it in `#` and `.`. Several side by side, parted by spaces,
make a tuple of sprites. `[glyphs ABC]` starts one eight-row glyph of the font per character.
A line that starts with `;` is a comment.
"""

import re
from collections.abc import Iterator

GLYPH_ROWS = 8
GLYPH_MOST_PX = 7
# On a unit, these take the codes below a space, apart from those that count as white space.
_LETTERS = "äöüßáéíóúñ¿¡àâçèêîôùûÄÁÉÈÑ"
_CODES = dict(zip(_LETTERS, [*range(1, 9), *range(14, 32)], strict=True))
ON_A_UNIT = {ord(letter): code for letter, code in _CODES.items()}
ON_A_UNIT |= {ord(capital): _CODES[capital.lower()] for capital in "ÖÜÍÓÚÀÂÇÊÎÔÙÛ"}
FROM_A_UNIT = {chr(code): letter for letter, code in _CODES.items()}

Picture = list[str]


def art_to_source(text: str) -> str:
    """Return a module of sprites in the form that `FrameBuffer.blit` takes."""
    lines = []
    for header, pictures in _sections(text):
        if not header.startswith("glyphs "):
            if not re.fullmatch(r"[A-Z][A-Z0-9_]*", header):
                raise ValueError(f"[{header}] is not a name in capitals")
            sprites = tuple(_sprite(picture) for picture in pictures)
            lines.append(f"{header} = {sprites if len(sprites) > 1 else sprites[0]!r}")
    if glyphs := read_glyphs(text):
        blank = [""] * GLYPH_ROWS  # What the font lacks shows as a hair of space.
        by_code = {ON_A_UNIT.get(ord(sign), ord(sign)): glyph for sign, glyph in glyphs.items()}
        font = [by_code.get(code, blank) for code in range(1, 128)]
        strip = [
            "".join(glyph[row].ljust(GLYPH_MOST_PX + 1, ".") for glyph in font)
            for row in range(GLYPH_ROWS)
        ]
        lines.append(f"GLYPHS = {column_bytes(strip)!r}")
        lines.append(f"WIDTHS = {bytes(len(glyph[0]) for glyph in font)!r}")
    return "\n".join(lines) + "\n"


def read_glyphs(text: str) -> dict[str, Picture]:
    glyphs: dict[str, Picture] = {}
    for header, pictures in _sections(text):
        if header.startswith("glyphs "):
            characters = header.removeprefix("glyphs ")
            if len(characters) != len(pictures):
                raise ValueError(f"[{header}] names {len(characters)} and draws {len(pictures)}")
            if any(len(p) != GLYPH_ROWS or len(p[0]) > GLYPH_MOST_PX for p in pictures):
                raise ValueError(
                    f"[{header}]: a glyph is {GLYPH_ROWS} rows of at most {GLYPH_MOST_PX} pixels"
                )
            glyphs.update(zip(characters, pictures, strict=True))
    return glyphs


def column_bytes(picture: Picture) -> bytes:
    """Return a picture in the OLED's own layout: a byte is eight rows, bit 0 on top."""
    return bytes(
        sum((row[x] == "#") << bit for bit, row in enumerate(picture[top : top + 8]))
        for top in range(0, len(picture), 8)
        for x in range(len(picture[0]))
    )


def _sprite(picture: Picture) -> tuple[bytes, int, int, int]:
    mono_vlsb = 0
    return column_bytes(picture), len(picture[0]), len(picture), mono_vlsb


def _sections(text: str) -> Iterator[tuple[str, list[Picture]]]:
    sections: list[tuple[str, list[list[str]]]] = []
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip()
        if line.startswith("[") and line.endswith("]"):
            sections.append((line[1:-1], []))
        elif line and not line.startswith(";"):
            if not sections or set(line) - set("#. "):
                raise ValueError(f"line {number}: expected [NAME], or a row of # and . below one")
            rows = sections[-1][1]
            rows.append(line.split())
            if list(map(len, rows[-1])) != list(map(len, rows[0])):
                raise ValueError(f"line {number}: this row is not as wide as the first")
    for header, rows in sections:
        if not rows:
            raise ValueError(f"[{header}] has no picture")
        yield header, [list(picture) for picture in zip(*rows, strict=True)]
