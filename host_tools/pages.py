"""Turns a game's rules, as typed, into the pages that a unit reads and an OLED has room for."""

import re
from pathlib import Path
from typing import Any

from host_tools.art import ON_A_UNIT
from host_tools.errors import BuildError
from host_tools.firmware import make_importable
from host_tools.font import PLAIN_PUNCTUATION, require_fit, width_px
from host_tools.game_table import TABLE_FILE, run_table
from host_tools.text_files import is_hidden

_MOST_PAGES = 20  # A unit reads a game's pages into RAM together.
_MOST_LINES = 4
_LINE_PX = 120
_FOLDER = "holdfast/pages"
# These may stay when their rows are deleted.
_SHIPPED = {
    *("sea", "classic", "travel", "salvo", "notouch", "mini", "armada"),
    *("express", "captain", "admiral"),
}
_LITTER = re.compile(r"thumbs\.db|desktop\.ini|.*[~#]")  # of Windows, and of editors


def refuse_stray_pages(firmware_dir: Path) -> None:
    """Raise BuildError for a file among the pages that no game would show."""
    if not (firmware_dir / TABLE_FILE).is_file():
        return
    make_importable()
    table: dict[str, Any] = {}
    run_table(firmware_dir, table)
    owners = _SHIPPED.union(*((game.id, game.family) for game in table["GAMES"]))
    for path in sorted((firmware_dir / _FOLDER).rglob("*")):
        name = path.relative_to(firmware_dir / _FOLDER)
        if path.is_dir() or is_hidden(name) or _LITTER.fullmatch(path.name.lower()):
            continue
        id = path.name.lower().partition(".")[0]
        if id not in owners:
            cause = f"no game has the id {id!r}. Rename or remove the file, or add its row"
        elif name.as_posix().lower() != f"{id}.txt":
            cause = f"the page must be plain text, named {id}.txt, directly in {_FOLDER}"
        else:
            continue
        raise BuildError.at(f"{_FOLDER}/{name.as_posix()}", None, cause)


def plain_pages(text: str, file: str, accents: bool = False) -> str:
    """Return a line for each page, in the codes of the font, or raise BuildError."""
    pages: list[str] = []
    for number, line in enumerate(text.translate(str.maketrans(PLAIN_PUNCTUATION)).split("\n"), 1):
        try:
            if cells := _cells(line):
                pages.append(_page(cells, accents))
            if len(pages) > _MOST_PAGES:
                raise ValueError(f"a game has at most {_MOST_PAGES} pages")
        except ValueError as error:
            raise BuildError.at(file, number, error) from error
    return "".join(pages).translate(ON_A_UNIT)


def _cells(line: str) -> list[str]:
    """Split a line, less the empty cells and the quotes round each that a spreadsheet adds."""
    cells = [" ".join(cell.split()) for cell in line.split("|") if cell.strip()]
    if all(re.fullmatch(r'"([^"]|"")*"', cell) for cell in cells):
        return [cell[1:-1].replace('""', '"') for cell in cells]
    return cells


def _page(cells: list[str], accents: bool) -> str:
    if len(cells) != 2:
        raise ValueError("a page is one line: a title, one | and a text")
    title, text = cells
    require_fit(title, _LINE_PX, accents)
    lines: list[str] = []
    for word in text.split():
        require_fit(word, _LINE_PX, accents)
        if lines and width_px(f"{lines[-1]} {word}", accents) <= _LINE_PX:
            lines[-1] += f" {word}"
        elif len(lines) < _MOST_LINES:
            lines.append(word)
        else:
            raise ValueError(f"the page is too long for the OLED, which ends at {lines[-1]!r}")
    return f"{title}|{text}\n"
