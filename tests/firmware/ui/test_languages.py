"""Every catalogue says all that English does, and in the room that text_rooms.txt gives it."""

import ast
import re
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from host_sim import Room
from host_sim.ocr import read_text
from host_sim.reading import key_of
from host_tools.art import GLYPH_ROWS, read_glyphs
from host_tools.catalogue import english, pages_in, read_catalogue
from host_tools.pages import plain_pages
from host_tools.paths import FIRMWARE_DIR
from support.scenes import press, wait_for

SOURCES = {
    path.stem: path.read_text("utf-8") for path in (FIRMWARE_DIR / "holdfast/text").glob("*.txt")
}
TRANSLATED = sorted(SOURCES.keys() - {"en"})
PAGES = {
    path.stem: path.read_text("utf-8") for path in (FIRMWARE_DIR / "holdfast/pages").glob("*.txt")
}
GLYPHS = read_glyphs((FIRMWARE_DIR / "holdfast/ui/font.art").read_text("utf-8"))
ROOMS = Path(__file__).with_name("text_rooms.txt").read_text("utf-8")
SAMPLES = dict(re.findall(r"^(\w+) = (.*)", ROOMS, re.MULTILINE))
JOINT = "\n"  # between the texts of A+B
BAR_PX = 160
PAGE_TITLE_PX = 88  # beside the page's number


def catalogue(language):
    return read_catalogue(SOURCES[language], language)


def rooms():
    """Yield each entry of text_rooms.txt after its room."""
    for line in ROOMS.splitlines():
        if line.startswith("["):
            room = line.strip("[]")
        elif not re.match(r";|\w+ = ", line):
            for entry in re.findall(r'(?:"[^"]*"|\S)+', line):
                yield room, entry


def wordings(entry, texts):
    """Return everything that an entry can say."""

    def filled(text, fills):
        return re.sub(r"\$(\d)", lambda gap: fills[int(gap[1]) - 1], text)

    def of(node):
        match node:
            case ast.Constant(value):
                return [str(value)]
            case ast.Name(name) if name in SAMPLES:
                return wordings(SAMPLES[name], texts)
            case ast.Name(key):
                return [re.sub(r"\[(\w+)\]", sign, texts[key])]
            case ast.BinOp(left, ast.BitOr(), right):
                return of(left) + of(right)
            case ast.BinOp(left, ast.Add(), right):
                return list(map(JOINT.join, product(of(left), of(right))))
            case ast.Call(text, gaps):
                return [filled(t, fills) for t, *fills in product(of(text), *map(of, gaps))]
        raise ValueError(entry)

    def sign(control):
        return max(wordings(control[1], texts), key=width)

    return of(ast.parse(entry, mode="eval").body)


@cache
def width(text):
    letters = text.replace(JOINT, " ").replace("|", "")
    glyphs = [GLYPHS.get(letter) or GLYPHS[letter.lower()] for letter in letters]
    return sum(len(glyph[0]) + 1 for glyph in glyphs) + text.count("|") - 1


def wrapped(text, room_px):
    lines = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}") <= room_px:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def excess(text, room):
    """Say by how much a text is too large, if it is."""
    if room == "bar":  # as `Touch` shares it out
        labels = text.split(JOINT)
        shares = [max(len(label), 4) + 2 for label in labels]
        shares[-1] = max(shares[-1], 11)
        rooms_px = [BAR_PX * share // sum(shares) - 2 for share in shares]
        over_px = max(width(label) - px for label, px in zip(labels, rooms_px, strict=True))
    else:
        most, _, room_px = room.rpartition(" x ")
        lines = wrapped(text, int(room_px)) if most else [text]
        if len(lines) > int(most or 1):
            return f"{len(lines)} lines"
        over_px = max(map(width, lines)) - int(room_px)
    return f"{over_px} px too wide" if over_px > 0 else ""


def test_every_key_has_a_room():
    entries = " ".join([entry for _, entry in rooms()] + list(SAMPLES.values()))
    assert set(re.findall(r"\b[A-Z]\w+", re.sub(r'"[^"]*"', "", entries))) == english().keys()


@pytest.mark.parametrize("language", sorted(SOURCES))
def test_every_text_fits_its_room(language):
    texts = catalogue(language)
    faults = [
        f"[{room}] {entry[:40]}: {text!r} is {fault}"
        for room, entry in rooms()
        if room != "any"
        for text in wordings(entry, texts)
        if (fault := excess(text, room))
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_keys_gaps_and_controls_of_english(language):
    def slots(texts):
        return {key: sorted(re.findall(r"\$\d|\[\w+\]\|?", text)) for key, text in texts.items()}

    assert slots(catalogue(language)) == slots(english())


@pytest.mark.parametrize("language", sorted(SOURCES))
def test_every_rules_page_is_there_and_fits(language):
    sections = PAGES if language == "en" else pages_in(SOURCES[language])
    counts = {
        name: plain_pages(text, language, True).count("\n") for name, text in sections.items()
    }
    assert counts == {name: len(text.splitlines()) for name, text in PAGES.items()}
    titles = re.findall(r"^(.*)\|", "\n".join(sections.values()), re.MULTILINE)
    assert [title for title in titles if width(title) > PAGE_TITLE_PX] == []


def test_each_accented_letter_is_read_from_its_pixels():
    text = "Hi" + "".join(letter for letter in GLYPHS if not letter.isascii())
    rows = [".".join(GLYPHS[letter][y] for letter in text) for y in range(GLYPH_ROWS)]
    assert read_text(np.array([list(row) for row in rows]) == "#") == text


@pytest.mark.parametrize("board", ["devkit-oled", "t-display"])
def test_a_unit_shows_its_own_language_and_reads_in_english(board):
    with Room(seed=1) as room:
        unit = room.add_unit(board, language="de")
        wait_for(room, unit, "Title")
        press(room, unit, "a")
        wait_for(room, unit, "Menu")
        room.run(500)
        assert "Gegen Freunde" in unit.text()
        assert "Wählen" in unit.text()
        first = unit.reading().items[0]
        assert (key_of(first), first) == ("PLAY_A_FRIEND", "Play a friend")
