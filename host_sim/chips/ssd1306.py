"""The SSD1306: three ways to address its RAM, and a charge pump that starts switched off."""

from host_sim.chips.oled import PAGES, WIDTH, Oled
from host_sim.clock import NEVER

_HORIZONTAL, _VERTICAL, _PAGE_MODE = range(3)

_ADDRESSING = 0x20
_COLUMN_WINDOW = 0x21
_PAGE_WINDOW = 0x22
_CHARGE_PUMP = 0x8D

_ARGUMENT_COUNTS = {
    **dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1),
    **dict.fromkeys((0x21, 0x22, 0xA3), 2),
    **dict.fromkeys((0x29, 0x2A), 5),
    **dict.fromkeys((0x26, 0x27), 6),
}


class Ssd1306(Oled):
    fastest_spi_hz = 10_000_000

    _RAM_COLUMNS = WIDTH
    _CONTRAST_AFTER_RESET = 0x7F
    _ARGUMENT_COUNTS = _ARGUMENT_COUNTS

    def _reset(self) -> None:
        super()._reset()
        self._mode = _PAGE_MODE
        self._page_mode_column = 0
        self._columns = (0, WIDTH - 1)
        self._pages = (0, PAGES - 1)

    def _move_in_page(self, opcode: int) -> None:
        if self._mode != _PAGE_MODE:
            return
        nibble = opcode & 0x0F
        if opcode >= 0xB0:
            self._page = nibble
        elif opcode >= 0x10:
            self._column = self._page_mode_column = (nibble & 7) << 4 | self._page_mode_column & 15
        else:
            self._column = self._page_mode_column = self._page_mode_column & 0x70 | nibble

    def _run_with_arguments(self, opcode: int, first: int, last: int) -> None:
        windowed = self._mode != _PAGE_MODE
        if opcode == _COLUMN_WINDOW and windowed:
            self._columns = (first % WIDTH, last % WIDTH)
            self._column = first % WIDTH
        elif opcode == _PAGE_WINDOW and windowed:
            self._pages = (first % PAGES, last % PAGES)
            self._page = first % PAGES
        elif opcode == _ADDRESSING:
            self._mode = min(first & 3, _PAGE_MODE)
        elif opcode == _CHARGE_PUMP:
            self._pump_on = bool(first & 4)
            if not self._pump_on:
                self._lit_from_us = NEVER
        else:
            super()._run_with_arguments(opcode, first, last)

    def _store(self, data: bytes) -> None:
        """Write to RAM, as much of a page at a time as the addressing mode allows."""
        mode = self._mode
        first, last = (self._page_mode_column, WIDTH - 1) if mode == _PAGE_MODE else self._columns
        start = 0
        while start < len(data):
            column = self._column
            room = (last if column <= last else WIDTH - 1) + 1 - column
            run = data[start : start + (1 if mode == _VERTICAL else room)]
            start += len(run)
            self._put(run)
            if mode == _VERTICAL and not self._next_page():
                continue
            if column + len(run) - 1 != last:
                self._column = (column + len(run)) % WIDTH
                continue
            self._column = first
            if mode == _HORIZONTAL:
                self._next_page()

    def _next_page(self) -> bool:
        """Move down a page; return whether that wrapped to the top of the window."""
        wrapped = self._page == self._pages[1]
        self._page = self._pages[0] if wrapped else (self._page + 1) % PAGES
        return wrapped
