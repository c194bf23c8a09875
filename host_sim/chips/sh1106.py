"""The SH1106: 132 columns, of which the panel shows the middle 128, and page addressing only."""

from host_sim.chips.oled import Oled
from host_sim.clock import NEVER

_DC_DC = 0xAD
_DC_DC_OFF = 0x8A
_DC_DC_ON = 0x8B
_READ_MODIFY_WRITE = 0xE0
_END_MODIFY = 0xEE


class Sh1106(Oled):
    """It skips the opcodes that only an SSD1306 has, and so runs their arguments as commands."""

    fastest_spi_hz = 4_000_000

    _RAM_COLUMNS = 132
    _CONTRAST_AFTER_RESET = 0x80
    _ARGUMENT_COUNTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def _reset(self) -> None:
        super()._reset()
        self._pump_on = True
        self._marked_column: int | None = None

    def _run_plain(self, opcode: int) -> None:
        if opcode == _READ_MODIFY_WRITE:
            self._marked_column = self._column
        elif opcode == _END_MODIFY and self._marked_column is not None:
            self._column, self._marked_column = self._marked_column, None
        else:
            super()._run_plain(opcode)

    def _run_with_arguments(self, opcode: int, first: int, last: int) -> None:
        if opcode != _DC_DC:
            super()._run_with_arguments(opcode, first, last)
        elif first in (_DC_DC_OFF, _DC_DC_ON) and self._lit_from_us == NEVER:
            self._pump_on = first == _DC_DC_ON

    def _move_in_page(self, opcode: int) -> None:
        nibble = opcode & 0x0F
        if opcode >= 0xB0:
            self._page = nibble
        elif opcode >= 0x10:
            self._column = nibble << 4 | self._column & 0x0F
        else:
            self._column = self._column & 0xF0 | nibble

    def _store(self, data: bytes) -> None:
        if run := data[: max(0, self._RAM_COLUMNS - self._column)]:
            self._put(run)
            self._column = min(self._column + len(run), self._RAM_COLUMNS - 1)
