"""Takes the place of main.py's loop, since garbage is collected only between the worker's calls."""

import json
import sys

from . import machine, radio, system, time, wiring
from .displays import display
from .wiring import BOARD, news

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A browser can report a press and its release in one instant, and some controls are only polled.
_SETTLE_MS = 30
_SETTLE_PASSES = 3
_CHANGES_MOST = 64

for _name in ("os", "errno", "esp32"):
    sys.modules[_name] = system
sys.modules.update({"machine": machine, "time": time, "espnow": radio, "network": radio})


class Loop:
    def __init__(self) -> None:
        self._app: Any = None
        self._changes: list[dict[str, Any]] = []
        self._settled_ms = self._passes = 0
        self._asleep = False
        self._speech = __import__("speech").Speech(
            BOARD["texts"], BOARD["letters"], BOARD["prompted"]
        )

    def give(self, text: str) -> None:
        """Take a press or a touch, as the simulator's socket does, or a frame from the air."""
        message = json.loads(text)
        if message["type"] == "frame":
            radio.hear(message["sender"], message["data"])
        elif message.get("at") and len(self._changes) > 1 and self._is_sliding():
            self._changes[-1] = message
        elif len(self._changes) < _CHANGES_MOST or not (message.get("down") or message.get("at")):
            self._changes.append(message)

    def step(self, real_ms: float) -> int:
        """Run one pass. Return when the next is due, or -1 if there is none to come by itself."""
        time.begin_pass(int(real_ms))
        try:
            if self._asleep:
                self._asleep = False
                machine.waking = self._change if self._changes else None
            elif self._changes and self._has_settled():
                self._change()
            self._passes = min(self._passes + 1, _SETTLE_PASSES)
            if self._app:
                self._app.step()
            else:
                self._app = __import__("holdfast.app", None, None, ("App",)).App()
        except machine.Asleep:
            self._asleep = True
            return time.now_ms if self._changes else -1
        except machine.Reset:
            news["note"] = BOARD["note"]
            return -1
        except (time.Blocked, Exception) as error:
            sys.print_exception(error)
            news["crashed"] = True
            return -1
        return time.now_ms

    def take_news(self, with_picture: bool) -> str:
        if with_picture and display.changed:
            news["picture"] = display.take_picture()
        news.update({"now": time.now_ms, "radio": radio.on, "asleep": self._asleep})
        text = json.dumps(news)
        news.clear()
        return text

    def speak(self) -> str:
        try:
            language = eval(BOARD["language"], {"app": self._app})
            lines = self._speech.lines(self._app.ui.read(), language)
            return json.dumps({"lines": lines, "language": language})
        except Exception:  # between two screens, or after a crash
            return '{"lines": []}'

    def _has_settled(self) -> bool:
        return self._passes >= _SETTLE_PASSES and time.now_ms >= self._settled_ms

    def _is_sliding(self) -> bool:
        return all(change.get("at") for change in self._changes[-2:])

    def _change(self) -> None:
        change = self._changes.pop(0)
        self._settled_ms, self._passes = time.now_ms + _SETTLE_MS, 0
        if change["type"] == "touch":
            wiring.finger[:] = change["at"] or ()
        else:
            machine.set_switch(BOARD["switches"][change["button"]], change["down"])
