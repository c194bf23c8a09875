"""What a unit has printed, and the crashes in it."""

import codecs
import re

CONSOLE_CHARACTERS = 20_000

_HEADING = "Traceback (most recent call last):\n"
# With the heap full, MicroPython prints the error without a traceback.
_CRASH = re.compile(re.escape(_HEADING) + r"(?:  .*\n)*.*\n?|^MemoryError: .*\n", re.MULTILINE)


class Console:
    def __init__(self) -> None:
        self.text = ""
        self.crashes: list[str] = []
        self._unread = ""
        self._caught = ""  # the last crash that the firmware printed since it started
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def write(self, output: bytes, may_hold_crashes: bool = False) -> None:
        text = self._decoder.decode(output)
        self.text = (self.text + text)[-CONSOLE_CHARACTERS:]
        if may_hold_crashes:
            self._unread = (self._unread + text)[-CONSOLE_CHARACTERS:]

    def collect_crashes(self) -> None:
        """Call while the unit waits. Printing takes no time, so no traceback is half written."""
        if self._unread:
            for crash in _CRASH.findall(self._unread):
                self.crashes.append(crash)
                self._caught = crash
            self._unread = ""

    def add_crash(self, report: str) -> None:
        """Note what stopped the unit. An error that was printed and raised again counts once."""
        if self._caught and report.endswith(self._caught.removeprefix(_HEADING)):
            self.crashes[-1:] = [report]
        else:
            self.crashes.append(report)

    def on_stop(self) -> None:
        self._unread = self._caught = ""
