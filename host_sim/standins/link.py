"""The unit's clock and its line to the host.

An order says how far the clock may run, which is never past a pin's next edge, and for how long
the receive queue stays as it is. Within those bounds the unit runs without a word to the host.
Nothing that an idle pass reaches may allocate.
"""

import json
import os
import struct
from array import array

import micropython

from . import inspector, scheduler, wire

_BATCH_BYTES = 1200
# A board's stack holds about 50 Python calls. One takes 300 to 450 bytes here.
_STACK_BYTES = 53 * 450

settings = json.loads(str(os.getenv("HOLDFAST_UNIT")))
now_us: int = settings["start_us"]
# Where a long is wide enough, MicroPython reads one without allocating.
order = array("l" if struct.calcsize("l") == 8 else "q", [0] * wire.ORDER_FIELDS)

_orders = open(settings["orders_fd"], "rb")  # noqa: SIM115
_records = open(settings["records_fd"], "wb")  # noqa: SIM115
_batch = bytearray(_BATCH_BYTES)
_used = 0
_peeking = False
_stack_limit = micropython.stack_use() + _STACK_BYTES


def on_edge(_pin: int) -> None:
    """`machine` puts its own here."""


def spend(duration_us: int, kind: int = wire.WAIT, resting: bool = False) -> None:
    """Let time pass. The host can only look at a unit, or cut its power, in here or in ask().

    Interrupt handlers run meanwhile only if it is `resting`. They do not even run before and
    after a BUSY wait, which is one of many in a call of the filesystem's.
    """
    global now_us
    if _peeking:
        raise RuntimeError("a peek must not spend time")
    if scheduler.waiting and kind != wire.BUSY:
        scheduler.run()
    now_us += duration_us
    if now_us > order[wire.STOP_AFTER_US]:
        tell_new_screen()
        ask(kind, b"", resting)
        if scheduler.waiting and kind != wire.BUSY:
            scheduler.run()


def tell_new_screen() -> None:
    screen = inspector.new_screen()
    if screen is not None:
        tell(wire.SCREEN, screen)


def check_stack() -> None:
    if micropython.stack_use() > _stack_limit:
        raise RuntimeError("maximum recursion depth exceeded")


def tell(kind: int, payload: "bytes | bytearray") -> None:
    """Queue a record, which goes out with the next question."""
    global _used
    length = len(payload)
    if _used + wire.RECORD_SIZE + length > _BATCH_BYTES:
        _flush()
    struct.pack_into(wire.RECORD, _batch, _used, kind, now_us, length)
    _used += wire.RECORD_SIZE
    if _used + length > _BATCH_BYTES:
        _flush()
        _records.write(payload)
    elif length:
        _batch[_used : _used + length] = payload
        _used += length


def ask(kind: int, payload: bytes = b"", resting: bool = False) -> bytes:
    """Wait until the rest of the room has caught up, and return the host's answer."""
    global now_us
    if _peeking:
        raise RuntimeError("a peek must not use the hardware")
    tell(kind, payload)
    while True:
        _flush()
        if not _orders.readinto(order):
            raise SystemExit
        payload = _orders.read(order[wire.LENGTH]) if order[wire.LENGTH] else b""
        if not order[wire.IS_PEEK]:
            return payload
        if order[wire.IS_PEEK] == wire.INTERRUPT:
            now_us = order[wire.STOP_AFTER_US]
            raise KeyboardInterrupt
        if order[wire.IS_PEEK] == wire.EDGE:
            _take_edge(resting)
            tell(kind, b"")
        else:
            _answer_peek(payload)


def halt() -> bytes:
    """Wait at the REPL, and return a job if one ever comes. Peeks are still answered."""
    return ask(wire.HALT)


def _take_edge(resting: bool) -> None:
    global now_us
    on_edge(order[wire.MOVED_PIN])
    if resting and scheduler.waiting:
        end_us, now_us = now_us, order[wire.STOP_AFTER_US]
        scheduler.run()
        now_us = max(now_us, end_us)


def _flush() -> None:
    global _used
    if _used:
        _records.write(_batch, _used)
    _used = 0


def _answer_peek(expression: bytes) -> None:
    global _peeking
    was_locked = scheduler.locked
    _peeking = scheduler.locked = True
    try:
        is_reading = order[wire.IS_PEEK] == wire.READING
        tell(wire.PEEK_VALUE, inspector.reading() if is_reading else inspector.evaluate(expression))
    except Exception as error:
        tell(wire.PEEK_ERROR, repr(error).encode())
    _peeking = False
    scheduler.locked = was_locked
