"""A person who does as a script says, one step at a time."""

from typing import TYPE_CHECKING

from host_sim.players.fingers import next_move
from host_sim.reading import key_of

if TYPE_CHECKING:
    from host_sim import Room, Unit

SETTLE_MS = 500  # longer than a new screen ignores A and B

_PICTURE_MS = 80
_GLANCE_MS = 20
_PATIENCE_MS = 120_000


class Hands:
    """Each method runs the room until its step is done."""

    def __init__(self, room: "Room", unit: "Unit") -> None:
        self.room = room
        self.unit = unit

    def offers(self, item: str) -> bool:
        return self._row_of(item) is not None

    def _row_of(self, item: str) -> int | None:
        """An item is given by its key in the catalogue, or by its words."""
        for row, words in enumerate(self.unit.reading().items or ()):
            if item in (key_of(words), words):
                return row
        return None

    def reach_title(self) -> None:
        """A new touch screen asks to be calibrated first."""
        unit = self.unit
        self.room.run_until(lambda: unit.screen in ("Title", "Calibration"))
        while unit.screen != "Title":
            self.press("a")

    def wait_for_item(self, item: str) -> None:
        self.room.run_until(lambda: self.offers(item))

    def press(self, *steps: str | int) -> None:
        """Do as each of the six buttons would, or point at a place, and wait for the picture."""
        for step in steps:
            self._do(step)
        self.room.run(_PICTURE_MS)

    def choose(self, item: str) -> None:
        if (row := self._row_of(item)) is None:
            raise LookupError(f"{self.unit.screen} does not offer {item!r}:\n{self.unit.text()}")
        seen = self.unit.reading()
        if seen.stops is None and seen.buttons is None:
            self.press(*[row] * abs(row - seen.index), "a")
        else:
            self._do(row, "a")
            self.room.run(_PICTURE_MS)

    def pause(self) -> bool:
        """Say whether the pause menu opened: the match may have ended meanwhile."""
        self.press("pause")
        return self.offers("PUT_ASIDE")

    def resign(self) -> None:
        """The last press is only queued, so that a script can watch what follows it."""
        if self.pause():
            self.choose("RESIGN")
            self.room.run(SETTLE_MS)
            self._do("a", waits=False)

    def go_home(self) -> None:
        """Leave a match's summary."""
        self.room.run(SETTLE_MS)
        self.press("b")
        self.room.run_until(lambda: self.offers("RECORDS") or self._asks_to_keep())
        if self._asks_to_keep():
            self.press("b")
        self.wait_for_item("RECORDS")
        self.room.run(_PICTURE_MS)

    def _asks_to_keep(self) -> bool:
        return key_of(self.unit.reading().title) == "ASK_KEEP"

    def _do(self, *steps: str | int, waits: bool = True) -> None:
        """Give up on a screen that has gone. Unless it `waits`, the last press is only queued."""
        unit, room = self.unit, self.room
        if steps[0] in ("a", "b") and unit.screen:
            room.run_until(lambda: unit.reading().ready)
        seen = unit.reading()
        began = seen.screen, seen.title, seen.items
        deadline_ms = room.now_ms + _PATIENCE_MS
        while steps and began == (seen.screen, seen.title, seen.items):
            if room.now_ms > deadline_ms:
                raise TimeoutError(f"{steps} cannot be done at {seen}")
            move = next_move(unit, seen, steps)
            move.make(unit)
            steps = move.rest
            if waits or steps:
                unit.press()
            if steps:
                room.run(_GLANCE_MS)
                seen = unit.reading()
