"""Crashes that the firmware catches itself, and a full flash."""

import pytest

SAVER = """
import time
todo, done = [], []
while True:
    if todo:
        try:
            with open("save", "ab") as file:
                file.write(bytes(todo.pop()))
            done.append("saved")
        except OSError as error:
            done.append(error.errno)
    time.sleep_ms(10)
"""


def save(room, unit, size):
    unit.peek(f"todo.append({size})")
    room.run_until(lambda: unit.peek("done"))
    return unit.peek("done.pop()")


def test_a_printed_traceback_is_collected_whole_and_once(room_with):
    main = """
    import machine, sys, time
    def fail():
        raise ValueError("no good")
    if machine.reset_cause() == machine.PWRON_RESET:
        print("starting")
        try:
            fail()
        except Exception as error:
            sys.print_exception(error)
        time.sleep_ms(50)
        print("restarting")
        machine.reset()
    print("well again")
    """
    (unit,) = room_with(main, run_ms=1000).units
    (crash,) = unit.crashes
    assert crash.endswith("in fail\nValueError: no good\n")
    assert unit.console == f"starting\n{crash}restarting\nwell again\n"


def test_an_error_that_is_printed_and_raised_again_counts_once(room_with):
    main = """
    import sys
    try:
        1 / 0
    except Exception as error:
        sys.print_exception(error)
        raise error
    """
    (unit,) = room_with(main).units
    (crash,) = unit.crashes
    assert "ZeroDivisionError" in crash


def test_a_full_flash_refuses_new_blocks_until_it_is_freed(room_with):
    room = room_with(SAVER)
    (unit,) = room.units
    unit.peek("todo.append(300)")
    room.run(20)  # into the erase
    unit.fill_flash()
    room.run(100)
    assert unit.peek("done.pop()") == "saved"
    assert save(room, unit, 1) == 28
    unit.power_off()
    with pytest.raises(RuntimeError, match="power_on"):
        unit.free_flash()
    unit.power_on()
    room.run(400)
    assert save(room, unit, 1) == 28
    unit.free_flash()
    assert save(room, unit, 1) == "saved"
    assert len(unit.files()["save"]) == 301
    assert not [path for path in unit.files() if "filler" in path]
