"""Puts what a screen declares into words for a screen reader. It also runs on MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRST_ROW_STOP = 1024  # as in the firmware's `ui/schemes/stepping.py`

_TOLD = ("speaker", "who", "text", "news", "advice", "whose", "shots", "shot", "page")
_LABELLED = (("target", "Target: {}"), ("count", "Hits: {}"), ("afloat", "Ships left: {}"))
_MARKS = ("", "miss", "hit", "empty", "marked")
_DIRECTIONS = ("across", "down", "slanting right", "slanting left")
_SIGNS = (("|", ""), ("<", ""), (">", ""), ("~", ""), ("*", "burst"))
_TICK = "~"

# What no screen says, translated by a model. Any other language has these in English.
_LANGUAGES = ("de", "es", "fr")
_TRANSLATIONS = {
    "Target: {}": ("Ziel: {}", "Blanco: {}", "Cible: {}"),
    "Hits: {}": ("Treffer: {}", "Aciertos: {}", "Touches: {}"),
    "Ships left: {}": ("Schiffe übrig: {}", "Barcos a flote: {}", "Navires à flot: {}"),
    "Scores: {}": ("Punkte: {}", "Puntos: {}", "Scores: {}"),
    "Row {}": ("Reihe {}", "Fila {}", "Ligne {}"),
    "Letter {}: {}": ("Buchstabe {}: {}", "Letra {}: {}", "Lettre {}: {}"),
    "Place {}": ("Platz {}", "Puesto {}", "Place {}"),
    "{}% to sink": ("{}% zum Versenken", "{}% de hundirlo", "{}% de le couler"),
    "{} of {}": ("{} von {}", "{} de {}", "{} sur {}"),
    "miss": ("Wasser", "agua", "raté"),
    "hit": ("Treffer", "tocado", "touché"),
    "empty": ("leer", "vacía", "vide"),
    "marked": ("markiert", "marcada", "marquée"),
    "across": ("waagerecht", "en horizontal", "à l'horizontale"),
    "down": ("senkrecht", "en vertical", "à la verticale"),
    "slanting right": ("schräg nach rechts", "en diagonal a la derecha", "en biais à droite"),
    "slanting left": ("schräg nach links", "en diagonal a la izquierda", "en biais à gauche"),
    "space": ("Leerzeichen", "espacio", "espace"),
    "burst": ("Stern", "estrella", "étoile"),
    "yes": ("ja", "sí", "oui"),
}


class Speech:
    def __init__(
        self, texts: "dict[str, list[str]]", letters: "dict[str, str]", buttons: "list[str]"
    ) -> None:
        """Take each language's catalogue in its order, and the two buttons that are prompted.

        `letters` has the accented ones, by what stands for each on a unit.
        """
        self._texts = texts
        self._letters = letters
        self._language = "en"
        self._buttons = buttons

    def lines(self, seen: "dict[str, Any]", language: str) -> "list[str]":
        """Return the title, the news, the cursor's place and the prompts, which change apart."""
        if not seen:
            return []
        self._language = language if language in self._texts else "en"
        title = "Holdfast" if seen["screen"] == "Title" else self._say(seen.get("title"))
        prompts = [self._say(words) for words in seen["prompts"]]
        named = [f"{self._buttons[at]}: {words}" for at, words in enumerate(prompts) if words]
        return [title, self._news(seen), self._place(seen), _listed(named, ". ")]

    def _news(self, seen: "dict[str, Any]") -> str:
        parts = [self._say(seen.get(field)) for field in _TOLD]
        for field, label in _LABELLED:
            if words := self._say(seen.get(field)):
                parts.append(self._own(label, words))
        if "scores" in seen:
            parts.append(self._own("Scores: {}", _listed([str(score) for score in seen["scores"]])))
        return _listed(parts, ". ")

    def _place(self, seen: "dict[str, Any]") -> str:
        columns = seen["columns"]
        if seen.get("stop", 0) >= FIRST_ROW_STOP:
            return self._own("Row {}", chr(65 + seen["stop"] - FIRST_ROW_STOP))
        if seen.get("aiming"):
            row, column = divmod(seen["cursor"], columns)
            mark = self._own(_MARKS[seen["grid"][row][column]])
            return _listed([_square(seen["cursor"], columns), mark])
        if seen["screen"] == "Aiming":
            return _square(seen["index"], columns)
        if "ship" in seen:
            ships = [seen["ship"]] if seen["by_hand"] else seen["ships"]
            return _listed(
                [f"{_square(s >> 2, columns)} {self._own(_DIRECTIONS[s & 3])}" for s in ships]
            )
        if seen.get("items"):
            return self._row(seen, seen["index"])
        if seen["screen"] == "Naming":
            letter = seen["text"][seen["index"]].strip() or self._own("space")
            return self._own("Letter {}: {}", seen["index"] + 1, letter)
        return self._own("Place {}", seen["index"] + 1) if "line" in seen else ""

    def _row(self, seen: "dict[str, Any]", row: int) -> str:
        parts = [self._say(seen["items"][row])]
        parts += [self._say(note) for note in seen.get("notes", [])[row : row + 1]]
        parts += [
            self._own("{}% to sink", odds) for odds in seen.get("percents", [])[row : row + 1]
        ]
        return _listed(parts + [self._own("{} of {}", row + 1, len(seen["items"]))])

    def _own(self, english: str, *fills: object) -> str:
        if english and self._language in _LANGUAGES:
            return _TRANSLATIONS[english][_LANGUAGES.index(self._language)].format(*fills)
        return english.format(*fills)

    def _say(self, words: "Any") -> str:
        text = self._filled("" if words is None else words)
        if text == _TICK:
            return self._own("yes")
        for sign, word in _SIGNS:
            text = text.replace(sign, self._own(word))
        return text.strip()

    def _filled(self, words: "Any") -> str:
        if isinstance(words, tuple):
            first, *pieces = self._filled(words[0]).split("$")
            return first + "".join([self._filled(words[int(p[0])]) + p[1:] for p in pieces])
        if not (isinstance(words, int) and words < 0):
            return "".join([self._letters.get(sign, sign) for sign in str(words)])
        text = self._texts[self._language][-1 - words]
        return "" if "[" in text else text  # It shows a control's sign, which cannot be spoken.


def _square(square: int, columns: int) -> str:
    row, column = divmod(square, columns)
    return f"{chr(65 + row)}{column + 1}"


def _listed(parts: "list[str]", joint: str = ", ") -> str:
    return joint.join([part for part in parts if part])
