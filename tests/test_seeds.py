"""The rule sheets in seeds/ are complete, and the tests that they name exist."""

import re
from pathlib import Path

import pytest

TESTS_DIR = Path(__file__).parent
SEEDS_DIR = TESTS_DIR.parent / "seeds"


def rule_rows(sheet):
    text = (SEEDS_DIR / sheet).read_text(encoding="utf-8")
    return re.findall(r"^\| ([A-Z]\d+) \|(.*)$", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("sheet", "counts"),
    [
        ("sea-battle.md", {"S": 8, "C": 4, "T": 7, "V": 3, "N": 4, "M": 1, "H": 4, "W": 7}),
        ("express.md", {"E": 11, "A": 5, "K": 3}),
    ],
)
def test_a_sheet_has_each_rule_once(sheet, counts):
    expected = [f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)]
    if sheet == "express.md":  # Its house rules are numbered on from Sea Battle's.
        expected += ["H5", "H6"]
    assert [rule for rule, _ in rule_rows(sheet)] == expected


@pytest.mark.parametrize(
    ("rule", "row"),
    [pytest.param(*row, id=row[0]) for row in rule_rows("sea-battle.md") + rule_rows("express.md")],
)
def test_a_rule_names_a_test_that_exists(rule, row):
    link = re.search(rf"\[`(test_{rule.lower()}_\w+)`\]\((\S+)\)", row)
    assert link, f"{rule} names no test"
    name, path = link.groups()
    assert f"\ndef {name}(" in (SEEDS_DIR / path).read_text(encoding="utf-8")
