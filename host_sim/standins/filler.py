"""Takes up every free block of the flash with files, and gives them back. Loaded when asked for."""

import os

from . import link

_FOLDER = "/filler"
_PIECE = bytes(512)  # too long to be kept in its folder's own block
_PIECES_PER_BLOCK = 7  # one short of a block, which leaves room for littlefs's pointers
_ENOSPC = 28


def set_full(full: bool) -> None:
    spend = link.spend
    link.spend = lambda *_: None  # This is none of the unit's time.
    try:
        _fill() if full else _free()
    finally:
        link.spend = spend


def _fill() -> None:
    """A file that does not fit is lost whole, so each takes a part of what is left."""
    try:
        if _FOLDER[1:] not in os.listdir("/"):
            os.mkdir(_FOLDER)
        while True:
            _, _, blocks, free_blocks, *_ = os.statvfs("/")
            if free_blocks > blocks:  # littlefs can count a block twice, and go below zero
                free_blocks = 0
            with open(f"{_FOLDER}/{len(os.listdir(_FOLDER))}", "wb") as file:
                for _ in range(max(1, (free_blocks - 1) * _PIECES_PER_BLOCK)):
                    file.write(_PIECE)
    except OSError as error:
        if error.errno != _ENOSPC:
            raise


def _free() -> None:
    if _FOLDER[1:] in os.listdir("/"):
        for name in os.listdir(_FOLDER):
            os.remove(f"{_FOLDER}/{name}")
        os.rmdir(_FOLDER)
