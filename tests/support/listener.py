"""A person who plays on a page by ear: by what a screen reader is told, and the keyboard."""

import re
import time

HEARD = """const lines = document.querySelector(".spoken")?.children ?? [];
return [...lines].map((line) => line.textContent);"""

_CHOICES = {"Which game?": "Mini", "How good?": "Easy"}
_ENDINGS = ("WELL WON!", "YOU WIN!", "YOU LOSE")
_PATIENCE_S = 300  # It only keeps a failure from hanging.
_ANSWER_S = 0.6


class Listener:
    """`run` evaluates a function's body in the page, and `press` taps a key by its name."""

    def __init__(self, run, press, mode="Play the computer", invites=True):
        self._run, self._press = run, press
        self._mode, self._invites = mode, invites
        self._pressed = None, 0.0
        self.shots = 0
        self.ending = None

    @classmethod
    def on(cls, page, *wishes):
        return cls(lambda body: page.evaluate(f"() => {{{body}}}"), page.keyboard.press, *wishes)

    def heard(self):
        return [*self._run(HEARD), "", "", "", ""][:4]

    def act(self):
        title, news, place, prompts = heard = self.heard()
        last, at = self._pressed
        if title in _ENDINGS:
            self.ending = title
        elif (heard != last or time.monotonic() > at + _ANSWER_S) and (
            key := self._key(title, news, place, prompts)
        ):
            self._press(key)
            self._pressed = heard, time.monotonic()

    def _key(self, title, news, place, prompts):
        if title == "Welcome aboard!":
            return "b"
        if title == "Holdfast" and place:
            return "a" if place.startswith(("Continue", self._mode)) else "ArrowDown"
        if title in _CHOICES:
            return "a" if place.startswith(_CHOICES[title]) else "ArrowDown"
        if prompts.startswith("A: Fire") and place:
            if re.fullmatch(r"[A-Z]\d+", place):
                self.shots += 1
                return "a"
            # Along a row of the eight by eight sea, and then on to the next.
            at_the_end = re.match(r"[A-Z]8,", place) and self._pressed[0][2][0:1] == place[0:1]
            return "ArrowDown" if at_the_end else "ArrowRight"
        if title in ("THEIR TURN", "FIRE!") or (
            prompts.startswith("A: Invite") and not self._invites
        ):
            return None
        return "a" if prompts.startswith("A: ") else None


def play(*listeners, until=None):
    deadline = time.monotonic() + _PATIENCE_S
    while not (until() if until else all(listener.ending for listener in listeners)):
        assert time.monotonic() < deadline, [listener.heard() for listener in listeners]
        for listener in listeners:
            listener.act()
        time.sleep(0.03)
