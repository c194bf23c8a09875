"""Turns a catalogue of texts into the file that a unit reads, and its keys into numbers."""

import ast
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from host_tools.art import ON_A_UNIT
from host_tools.errors import BuildError
from host_tools.paths import FIRMWARE_DIR
from host_tools.text_files import read_text

ENGLISH = "holdfast/text/en.txt"  # which has every key, and so decides their numbers
KEYS_MODULE = "holdfast.text.keys"

_MOST_BYTES = 65_535
_LONGEST_TEXT = 255
_SLOT_BYTES = 16
_PAGES = re.compile(r"^[ \t]*\[(\w+)\][ \t]*$", re.MULTILINE)
_ENTRY = re.compile(r"([A-Z][A-Z0-9_]*)\s*=\s*(.*)")


@lru_cache(maxsize=8)
def read_catalogue(text: str, file: str) -> dict[str, str]:
    """Return each text by its key, or raise BuildError."""
    texts: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, _PAGES.split(text)[0].split("\n")), 1):
        if line and not line.startswith(";"):
            try:
                key, said = _entry(line, texts)
            except ValueError as error:
                raise BuildError.at(file, number, error) from error
            texts[key] = said
    return texts


def _entry(line: str, earlier: Mapping[str, str]) -> tuple[str, str]:
    if not (entry := _ENTRY.fullmatch(line)):
        raise ValueError("a line is a KEY in capitals, then = and a text")
    if entry[1] in earlier:
        raise ValueError(f"{entry[1]} has a text already")
    if stray := re.search(r"[^ -~]", entry[2].translate(dict.fromkeys(ON_A_UNIT))):
        raise ValueError(f"the font has no {stray[0]!r}")
    if len(entry[2]) > _LONGEST_TEXT:
        raise ValueError(f"a text has at most {_LONGEST_TEXT} characters")
    if re.search(r"\$(?![1-9])", entry[2]):
        raise ValueError("a $ begins a gap, from $1 to $9")
    return entry[1], entry[2]


def pages_in(text: str) -> dict[str, str]:
    """Return the rules pages by their name, each after blanks that keep its lines' numbers."""
    heads = list(_PAGES.finditer(text))
    ends = [head.start() for head in heads[1:]] + [len(text)]
    return {
        head[1].lower(): "\n" * text.count("\n", 0, head.end()) + text[head.end() : end]
        for head, end in zip(heads, ends, strict=False)
    }


def english(firmware_dir: Path = FIRMWARE_DIR) -> dict[str, str]:
    """Return the texts of a firmware folder, which need not have any."""
    path = firmware_dir / ENGLISH
    return read_catalogue(read_text(path), ENGLISH) if path.is_file() else {}


def all_texts(firmware_dir: Path = FIRMWARE_DIR) -> dict[str, list[str]]:
    """Return the texts of each language of a firmware that builds, in the order of their keys."""
    keys = english(firmware_dir)
    paths = sorted((firmware_dir / ENGLISH).parent.glob("[a-z][a-z].txt"))
    catalogues = {path.stem: read_catalogue(read_text(path), path.name) for path in paths}
    return {code: [texts[key] for key in keys] for code, texts in catalogues.items()}


def key_numbers(keys: Iterable[str]) -> dict[str, int]:
    return {key: -number for number, key in enumerate(keys, 1)}


def packed(texts: Mapping[str, str], keys: Iterable[str], file: str) -> bytes:
    """Return a slot for each key, and then the texts that are too long for theirs."""
    if missing := [key for key in keys if key not in texts]:
        raise BuildError(f"{file}: {missing[0]} has no text")
    ordered = [texts[key].translate(ON_A_UNIT).encode() for key in keys]
    slots = long_texts = b""
    for text in ordered:
        held = text
        if len(text) >= _SLOT_BYTES:
            offset = _SLOT_BYTES * len(ordered) + len(long_texts)
            if offset + len(text) > _MOST_BYTES:
                raise BuildError(f"{file}: a catalogue holds at most {_MOST_BYTES:,} bytes")
            held = offset.to_bytes(2)
            long_texts += text
        slots += bytes([len(text)]) + held.ljust(_SLOT_BYTES - 1, b"\0")
    return slots + long_texts


def numbered(source: str, file: str, numbers: Mapping[str, int]) -> str:
    """Put its number in place of each `Text.KEY`, so that no key takes RAM. No line moves."""
    if KEYS_MODULE not in source:
        return source
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # The compiler will say where.
        return source
    edits = []
    for node in nodes:
        match node:
            case ast.ImportFrom(module) if module == KEYS_MODULE:
                edits.append((node.lineno, node.col_offset, node.end_col_offset, "pass"))
            case ast.Attribute(ast.Name("Text"), key):
                if key not in numbers:
                    raise BuildError.at(file, node.lineno, ValueError(f"{ENGLISH} has no {key}"))
                edits.append(
                    (node.lineno, node.col_offset, node.end_col_offset, f"({numbers[key]})")
                )
    lines = source.encode().split(b"\n")  # since `ast` counts in bytes
    for line, start, end, text in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:start] + text.encode() + lines[line - 1][end:]
    return b"\n".join(lines).decode()
