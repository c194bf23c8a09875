"""An SSD1306 behind a 128 x 64 panel, as seen from the I2C bus."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from host_sim.clock import NEVER, Clock

WIDTH = 128
HEIGHT = 64
FASTEST_HZ = 400_000

_PAGES = HEIGHT // 8
_LIGHT_UP_US = 100_000
_ONE_BYTE_FOLLOWS = 0x80
_IS_DATA = 0x40
_HORIZONTAL, _VERTICAL, _PAGE_MODE = range(3)

_ADDRESSING = 0x20
_COLUMN_WINDOW = 0x21
_PAGE_WINDOW = 0x22
_START_LINE = 0x40
_CONTRAST = 0x81
_CHARGE_PUMP = 0x8D
_MIRROR_COLUMNS = 0xA0
_ALL_LIT = 0xA4
_INVERSE = 0xA6
_LAST_ROW = 0xA8
_DISPLAY_OFF = 0xAE
_DISPLAY_ON = 0xAF
_FLIP_ROWS = 0xC0
_ROW_OFFSET = 0xD3
_ROW_WIRING = 0xDA

_AFTER_RESET = {
    _ADDRESSING: _PAGE_MODE,
    _START_LINE: 0,
    _CONTRAST: 0x7F,
    _CHARGE_PUMP: 0x10,
    _MIRROR_COLUMNS: 0,
    _ALL_LIT: 0,
    _INVERSE: 0,
    _LAST_ROW: 0x3F,
    _FLIP_ROWS: 0,
    _ROW_OFFSET: 0,
    _ROW_WIRING: 0x12,
}
_ARGUMENT_COUNTS = {
    **dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1),
    **dict.fromkeys((0x21, 0x22, 0xA3), 2),
    **dict.fromkeys((0x29, 0x2A), 5),
    **dict.fromkeys((0x26, 0x27), 6),
}


class Ssd1306:
    def __init__(self, clock: Clock, random: Random) -> None:
        self.bytes_received = 0
        self.last_write_us = 0
        self._clock = clock
        self._random = random
        self._changes = 0
        self._picture: tuple[int, NDArray[np.bool_]] | None = None
        self.lose_power()

    def lose_power(self) -> None:
        """Go dark and forget everything; the RAM will come up as noise."""
        self._ram = bytearray(self._random.randbytes(WIDTH * _PAGES))  # in the panel's order
        self._registers = dict(_AFTER_RESET)
        self._command: list[int] = []
        self._column = self._page = self._page_mode_column = 0
        self._columns = (0, WIDTH - 1)
        self._pages = (0, _PAGES - 1)
        self._lit_from_us = NEVER
        self._changes += 1

    @property
    def lit(self) -> bool:
        return self._clock.now_us >= self._lit_from_us

    @property
    def contrast(self) -> int:
        return self._registers[_CONTRAST]

    @property
    def revision(self) -> int:
        """A number that grows whenever the picture may have changed."""
        return 2 * self._changes + self.lit

    def write(self, transaction: bytes, time_us: int) -> None:
        """Take the bytes that followed the address in a transaction that ended at `time_us`."""
        self.bytes_received += len(transaction)
        self.last_write_us = time_us
        self._changes += 1
        start = 0
        while start < len(transaction):
            control = transaction[start]
            end = start + 2 if control & _ONE_BYTE_FOLLOWS else len(transaction)
            if control & _IS_DATA:
                self._store(transaction[start + 1 : end])
            else:
                self._take_commands(transaction[start + 1 : end])
            start = end

    def pixels(self) -> NDArray[np.bool_]:
        """Return what the panel shows, as a read-only array of rows."""
        if self._picture is None or self._picture[0] != self.revision:
            picture = self._render() if self.lit else np.zeros((HEIGHT, WIDTH), np.bool_)
            picture.flags.writeable = False
            self._picture = self.revision, picture
        return self._picture[1]

    def _take_commands(self, stream: bytes) -> None:
        command = self._command
        for byte in stream:
            command.append(byte)
            if len(command) > _ARGUMENT_COUNTS.get(command[0], 0):
                if len(command) == 1:
                    self._run_plain(byte)
                else:
                    self._run_with_arguments(command[0], command[1], byte)
                command.clear()

    def _run_plain(self, opcode: int) -> None:
        registers = self._registers
        if opcode < 0x20 or 0xB0 <= opcode <= 0xB7:
            if registers[_ADDRESSING] == _PAGE_MODE:
                self._move_in_page_mode(opcode)
        elif 0x40 <= opcode <= 0x7F:
            registers[_START_LINE] = opcode & 0x3F
        elif opcode & ~1 in (_MIRROR_COLUMNS, _ALL_LIT, _INVERSE):
            registers[opcode & ~1] = opcode & 1
        elif opcode & 0xF0 == _FLIP_ROWS:
            registers[_FLIP_ROWS] = opcode & 8
        elif opcode == _DISPLAY_OFF:
            self._lit_from_us = NEVER
        elif opcode == _DISPLAY_ON and registers[_CHARGE_PUMP] & 4:
            self._lit_from_us = min(self._lit_from_us, self.last_write_us + _LIGHT_UP_US)

    def _move_in_page_mode(self, opcode: int) -> None:
        nibble = opcode & 0x0F
        if opcode >= 0xB0:
            self._page = nibble
        elif opcode >= 0x10:
            self._column = self._page_mode_column = (nibble & 7) << 4 | self._page_mode_column & 15
        else:
            self._column = self._page_mode_column = self._page_mode_column & 0x70 | nibble

    def _run_with_arguments(self, opcode: int, first: int, last: int) -> None:
        windowed = self._registers[_ADDRESSING] != _PAGE_MODE
        if opcode == _COLUMN_WINDOW and windowed:
            self._columns = (first % WIDTH, last % WIDTH)
            self._column = first % WIDTH
        elif opcode == _PAGE_WINDOW and windowed:
            self._pages = (first % _PAGES, last % _PAGES)
            self._page = first % _PAGES
        elif opcode == _ADDRESSING:
            self._registers[opcode] = min(first & 3, _PAGE_MODE)
        elif opcode in self._registers:
            self._registers[opcode] = first
            if opcode == _CHARGE_PUMP and not first & 4:
                self._lit_from_us = NEVER

    def _store(self, data: bytes) -> None:
        """Write to RAM, as much of a page at a time as the addressing mode allows."""
        mode = self._registers[_ADDRESSING]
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

    def _put(self, run: bytes) -> None:
        # On the usual module the mirrored setting is the upright one.
        if self._registers[_MIRROR_COLUMNS]:
            start = self._page * WIDTH + self._column
            self._ram[start : start + len(run)] = run
        else:
            end = (self._page + 1) * WIDTH - self._column
            self._ram[end - len(run) : end] = run[::-1]

    def _next_page(self) -> bool:
        """Move down a page; return whether that wrapped to the top of the window."""
        wrapped = self._page == self._pages[1]
        self._page = self._pages[0] if wrapped else (self._page + 1) % _PAGES
        return wrapped

    def _render(self) -> NDArray[np.bool_]:
        registers = self._registers
        pages = np.frombuffer(self._ram, np.uint8).reshape(_PAGES, WIDTH)
        ram = np.unpackbits(pages, axis=0, bitorder="little").view(np.bool_)
        outputs = np.arange(HEIGHT - 1, -1, -1)  # which row driver feeds each line, top first
        if registers[_ROW_WIRING] & 0x20:
            outputs ^= 1
        if not registers[_ROW_WIRING] & 0x10:
            outputs = outputs // 2 + outputs % 2 * (HEIGHT // 2)
        last_row = registers[_LAST_ROW] % HEIGHT
        scanned = last_row - outputs if registers[_FLIP_ROWS] else outputs
        rows = (scanned + registers[_ROW_OFFSET]) % HEIGHT
        picture: NDArray[np.bool_] = ram[(rows + registers[_START_LINE]) % HEIGHT]
        if registers[_ALL_LIT]:
            picture[:] = True
        elif registers[_INVERSE]:
            picture = ~picture
        picture[rows > last_row] = False
        return picture
