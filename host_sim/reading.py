"""What a screen declares, as a program reads it."""

import ast
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

READ = "app.ui.read()"
LANGUAGE = "app.ui.surface.catalogue.language"

_GAP = re.compile(r"\$(\d)")


class Words(str):
    """A text in English, which knows its `key` in the catalogue and what `fills` its gaps."""

    key: str
    fills: list[Any]


class Reading(SimpleNamespace):
    """The screen's name, its actions and its content. What it does not declare is None."""

    def __getattr__(self, name: str) -> Any:
        return None

    if TYPE_CHECKING:

        def __getattribute__(self, name: str) -> Any: ...


def key_of(words: object) -> str:
    """Return the key of some words; a name or a number has none."""
    return words.key if isinstance(words, Words) else ""


def keys_of(items: list[object] | None) -> list[str]:
    return [key_of(words) for words in items or ()]


class Reader:
    def __init__(self, catalogue: Mapping[str, str], texts: dict[str, list[str]]) -> None:
        """A reading is always in English. The `texts` of every language are for speech."""
        self._entries = list(catalogue.items())
        self.texts = texts

    def reading(self, lines: Iterable[str]) -> Reading:
        return Reading(**{name: self._value(value) for name, value in map(_parsed, lines)})

    def _value(self, value: object) -> object:
        if isinstance(value, int):
            return self._words(value, []) if value < 0 else value
        if isinstance(value, list):
            return [self._value(item) for item in value]
        if isinstance(value, tuple) and value and isinstance(value[0], int):
            return self._words(value[0], [self._value(fill) for fill in value[1:]])
        return value

    def _words(self, number: int, fills: list[object]) -> Words:
        key, text = self._entries[-1 - number]
        if "$" in text:
            text = _GAP.sub(lambda gap: str(fills[int(gap[1]) - 1]), text)
        words = Words(text)
        words.key, words.fills = key, fills
        return words


@lru_cache(maxsize=4096)  # Few lines differ from those of the reading before.
def _parsed(line: str) -> tuple[str, object]:
    name, literal = line.split(" ", 1)
    return name, ast.literal_eval(literal)
