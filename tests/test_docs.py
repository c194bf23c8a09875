"""The documents' links lead somewhere, and their Python examples run."""

import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("seeds/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens(page):
    for block in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield block
        yield from block.children or ()


def anchors(page):
    """Return the names that GitHub gives to a page's headings."""
    pairs = pairwise(tokens(page))
    headings = (text.content for tag, text in pairs if tag.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for token in tokens(page):
        address = token.attrGet("href") or token.attrGet("src")
        if not address or (link := urlsplit(address)).scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        names_heading = link.fragment and target.suffix == ".md"
        if not target.exists() or (names_heading and link.fragment not in anchors(target)):
            yield address


EXAMPLES = [
    pytest.param(token.content, id=f"{name_of(page)}:{token.map[0] + 1}")
    for page in PAGES
    for token in tokens(page)
    if token.type == "fence" and token.info == "python"
]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_relative_link_and_picture_exists(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's here\n[a](#its-here) [b](page.md#gone) [c](gone.md) ![d](gone.png)")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_python_example_runs(code, tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
