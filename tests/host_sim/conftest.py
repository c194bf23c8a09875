"""Rooms whose units run a few lines of firmware written in the test."""

import textwrap
from contextlib import ExitStack

import pytest

from host_sim import Room


@pytest.fixture
def room_with(tmp_path_factory):
    """Make a room whose units run `main`, and let them boot."""
    with ExitStack() as rooms:

        def make(main, units=1, run_ms=400, **options):
            firmware = tmp_path_factory.mktemp("firmware")
            (firmware / "main.py").write_text(textwrap.dedent(main))
            room = rooms.enter_context(Room(firmware_dir=firmware, **options))
            for _ in range(units):
                room.add_unit()
            room.run(run_ms)
            return room

        yield make


@pytest.fixture
def printed_by(room_with):
    """Run `main` to its end on one unit, and return what it printed."""

    def run(main, **options):
        (unit,) = room_with(main, run_ms=5000, **options).units
        assert not unit.crashes, unit.crashes[0]
        return unit.console.strip()

    return run
