"""What one window is told: the state of its own units and of the air, whenever it changes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from host_sim import Frame, PeekError, Unit, UnitError
from host_sim.describe import describe_frame
from host_sim.web.body import describe_board
from host_sim.web.live import Handheld, LiveRoom
from host_sim.web.pictures import Pictures

CONSOLE_CHARS = 16_000
LISTED_FRAMES = 100

Update = dict[str, Any]


class Feed:
    """Reads the present state on each call, so a slow window skips pictures and queues none."""

    def __init__(self, live: LiveRoom, handhelds: Mapping[int, Handheld]) -> None:
        self._live = live
        self._handhelds = handhelds
        self._pictures = {number: Pictures(each.unit) for number, each in handhelds.items()}
        self._told: dict[tuple[str, int | None], object] = {}
        self._last_frame_number = -1
        self._last_tones: dict[int, tuple[int, int]] = {}

    def greeting(self) -> Update:
        units = [_identity(number, handheld.unit) for number, handheld in self._handhelds.items()]
        return {"type": "hello", "units": units}

    def pictures(self) -> Iterator[Update]:
        """The updates that are worth sending many times a second."""
        for number, handheld in self._handhelds.items():
            unit = handheld.unit
            if self._is_news("drawn", number, (unit.powered, unit.display.revision)):
                picture = self._pictures[number].take()
                patch = picture.pop("patch", None)
                if self._is_news("picture", number, picture) or patch:
                    yield {"type": "picture", "unit": number, **picture, "patch": patch}
            status = {
                "on": unit.powered,
                "radio": unit.radio_on,
                "asleep": unit.asleep,
                "crashed": handheld.crashed,
            }
            yield from self._update("status", number, status)
            if tones := self._new_tones(number, unit):
                yield {"type": "tones", "unit": number, "tones": tones}

    def words(self) -> Iterator[Update]:
        """The updates that cost more to make, or that people need time to read."""
        for number, handheld in self._handhelds.items():
            unit = handheld.unit
            if self._is_news("read", number, (unit.screen, unit.display.revision)):
                with suppress(PeekError, UnitError):  # It is between two screens, or has died.
                    speech = {"lines": unit.speech(), "language": unit.language}
                    yield from self._update("speech", number, speech)
            yield from self._update("battery", number, {"mv": unit.battery_mv})
            yield from self._update("console", number, {"text": unit.console[-CONSOLE_CHARS:]})
        air = self._live.room.air
        totals = {"loss": air.loss, "sent": air.frames_sent, "lost": air.frames_lost}
        yield from self._update("air", None, totals)
        yield from self._update("build", None, {"error": self._live.build_error})
        if frames := self._new_frames():
            yield {"type": "frames", "frames": frames, "keep": LISTED_FRAMES}

    def _new_tones(self, number: int, unit: Unit) -> list[tuple[int, int]]:
        """The changes of pitch since the last call. A new window starts with the present one."""
        last = self._last_tones.get(number)
        self._last_tones[number] = unit.tones[-1] if unit.tones else (0, 0)
        if last is None:
            return [(self._live.room.now_ms, unit.tone_hz)]
        return list(takewhile(lambda tone: tone is not last, reversed(unit.tones)))[::-1]

    def _new_frames(self) -> list[Update]:
        frames: list[Update] = []
        for frame in reversed(self._live.room.air.frames):
            if frame.number <= self._last_frame_number or len(frames) == LISTED_FRAMES:
                break
            frames.insert(0, self._describe(frame))
        if frames:
            self._last_frame_number = frames[-1]["number"]
        return frames

    def _describe(self, frame: Frame) -> Update:
        return {
            "number": frame.number,
            "ms": frame.time_ms,
            "from": self._name(frame.sender),
            "to": self._name(frame.receiver),
            "size": len(frame.data),
            "what": describe_frame(frame.data),
            "lost": frame.lost,
        }

    def _name(self, mac: bytes) -> int | str:
        for number, handheld in self._live.handhelds.items():
            if handheld.unit.mac == mac:
                return number
        return "all" if mac == b"\xff" * 6 else mac.hex(":")

    def _update(self, kind: str, number: int | None, fields: Update) -> Iterator[Update]:
        if self._is_news(kind, number, fields):
            yield {"type": kind, "unit": number, **fields}

    def _is_news(self, topic: str, number: int | None, value: object) -> bool:
        changed = self._told.get((topic, number)) != value
        self._told[topic, number] = value
        return changed


def _identity(number: int, unit: Unit) -> Update:
    named = {"unit": number, "board": unit.profile.name, "mac": unit.mac.hex(":")}
    return describe_board(unit.hardware) | named
