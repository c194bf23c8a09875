"""What the firmware's font can show, and how much room it takes on an OLED."""

from functools import cache

from host_tools.art import ON_A_UNIT, read_glyphs
from host_tools.paths import FIRMWARE_DIR
from host_tools.text_files import read_text

# What editors put in place of the punctuation that was typed.
PLAIN_PUNCTUATION = {
    **dict.fromkeys("\u2018\u2019\u201a\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"),
    "…": "...",
    "×": "x",
}
_OTHER_SIGNS = "<>^_~@`"  # The font draws arrows, a tick and other signs for these.


def width_px(text: str, accents: bool = False) -> int:
    """Raise ValueError if the font lacks one of the characters."""
    widths = _widths()
    for character in text:
        if character not in widths or not (accents or character.isascii()):
            marks = " ".join(m for m in sorted(widths) if m.isascii() and not m.isalnum()).strip()
            raise ValueError(f"the font has no {character!r}. It has A-Z, a-z, 0-9 and {marks}")
    return sum(widths[character] + 1 for character in text) - 1


def require_fit(text: str, room_px: int, accents: bool = False) -> None:
    if (needed_px := width_px(text, accents)) > room_px:
        raise ValueError(
            f"{text[:40]!r} is too long for the OLED: {needed_px} pixels, where {room_px} fit"
        )


@cache
def _widths() -> dict[str, int]:
    glyphs = read_glyphs(read_text(FIRMWARE_DIR / "holdfast/ui/font.art"))
    widths = {sign: len(rows[0]) for sign, rows in glyphs.items() if sign not in _OTHER_SIGNS}
    return {chr(code): widths.get(chr(code).lower(), 0) for code in ON_A_UNIT} | widths
