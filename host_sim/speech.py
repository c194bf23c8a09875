"""Puts what a screen declares into words for a screen reader. It also runs on MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TOLD = ("speaker", "who", "text", "news", "advice", "whose", "shots", "shot", "page")
_LABELLED = (("target", "Target: {}"), ("count", "Hits: {}"), ("afloat", "Ships left: {}"))
_MARKS = ("", "miss", "hit", "empty", "marked")
_DIRECTIONS = ("across", "down", "slanting right", "slanting left")
_FIRST_ROW_STOP = 1024
_SIGNS = (("|", ""), ("<", ""), (">", ""), ("~", ""), ("*", "burst"))


class Speech:
    def __init__(self, texts: "list[str]", buttons: "list[str]") -> None:
        """`texts` is the catalogue in its order, and `buttons` names the two that are prompted."""
        self._texts = texts
        self._buttons = buttons

    def lines(self, seen: "dict[str, Any]") -> "list[str]":
        """Return the title, the news, the cursor's place and the prompts, which change apart."""
        if not seen:
            return []
        title = "Holdfast" if seen["screen"] == "Title" else self._say(seen.get("title"))
        prompts = [self._say(words) for words in seen["prompts"]]
        named = [f"{self._buttons[at]}: {words}" for at, words in enumerate(prompts) if words]
        return [title, self._news(seen), self._place(seen), _listed(named, ". ")]

    def _news(self, seen: "dict[str, Any]") -> str:
        parts = [self._say(seen.get(field)) for field in _TOLD]
        for field, label in _LABELLED:
            if words := self._say(seen.get(field)):
                parts.append(label.format(words))
        if "scores" in seen:
            parts.append("Scores: " + _listed([str(score) for score in seen["scores"]]))
        return _listed(parts, ". ")

    def _place(self, seen: "dict[str, Any]") -> str:
        columns = seen["columns"]
        if seen.get("stop", 0) >= _FIRST_ROW_STOP:
            return f"Row {chr(65 + seen['stop'] - _FIRST_ROW_STOP)}"
        if seen.get("aiming"):
            row, column = divmod(seen["cursor"], columns)
            return _listed([_square(seen["cursor"], columns), _MARKS[seen["grid"][row][column]]])
        if seen["screen"] == "Aiming":
            return _square(seen["index"], columns)
        if "ship" in seen:
            ships = [seen["ship"]] if seen["by_hand"] else seen["ships"]
            return _listed([f"{_square(s >> 2, columns)} {_DIRECTIONS[s & 3]}" for s in ships])
        if seen.get("items"):
            return self._row(seen, seen["index"])
        if seen["screen"] == "Naming":
            return f"Letter {seen['index'] + 1}: {seen['text'][seen['index']].strip() or 'space'}"
        return f"Place {seen['index'] + 1}" if "line" in seen else ""

    def _row(self, seen: "dict[str, Any]", row: int) -> str:
        parts = [self._say(seen["items"][row])]
        parts += [self._say(note) for note in seen.get("notes", [])[row : row + 1]]
        parts += [f"{percent}% to sink" for percent in seen.get("percents", [])[row : row + 1]]
        return _listed(parts + [f"{row + 1} of {len(seen['items'])}"])

    def _say(self, words: "Any") -> str:
        text = self._filled("" if words is None else words)
        for sign, word in _SIGNS:
            text = text.replace(sign, word)
        return text.strip()

    def _filled(self, words: "Any") -> str:
        if isinstance(words, tuple):
            first, *pieces = self._filled(words[0]).split("$")
            return first + "".join([self._filled(words[int(p[0])]) + p[1:] for p in pieces])
        if not (isinstance(words, int) and words < 0):
            return str(words)
        text = self._texts[-1 - words]
        return "" if "[" in text else text  # It shows a control's sign, which cannot be spoken.


def _square(square: int, columns: int) -> str:
    row, column = divmod(square, columns)
    return f"{chr(65 + row)}{column + 1}"


def _listed(parts: "list[str]", joint: str = ", ") -> str:
    return joint.join([part for part in parts if part])
