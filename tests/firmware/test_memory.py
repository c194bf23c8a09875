"""Parts that load and drop code, and the sizing of the heap, on the real MicroPython."""

import shutil
import textwrap

import pytest

from host_cli.bench.tour import Guide
from host_sim import Room
from host_tools.firmware import games
from host_tools.names.table import NAMES_FILE, read_names
from host_tools.paths import FIRMWARE_DIR

TOYS = {
    "holdfast/toys/ball.py": "def bounce():\n    return SOUND\nSOUND = 'boing'\n",
    "holdfast/toys/kite.py": "from holdfast.toys.ball import bounce\n",
    "holdfast/toys/wooden/top.py": "def spin():\n    return SOUND\nSOUND = 'whirr'\n",
    "holdfast/yoyo.py": "",
}
PRELUDE = """
import sys
from holdfast import sizing
from holdfast.memory import Part
def show():
    print(*[int(name in sys.modules) for name in (
        "holdfast.toys.ball", "holdfast.toys.kite", "holdfast.yoyo")], sep="")
"""


@pytest.fixture
def printed_by(tmp_path):
    def run(script):
        (tmp_path / "holdfast/toys/wooden").mkdir(parents=True)
        for name in ("__init__.py", "memory.py", "sizing.py"):
            shutil.copy(FIRMWARE_DIR / "holdfast" / name, tmp_path / "holdfast")
        files = {
            "main.py": "import holdfast.script",
            "holdfast/script.py": PRELUDE + textwrap.dedent(script),
        }
        for path, source in (TOYS | files).items():
            (tmp_path / path).write_text(source)
        with Room(firmware_dir=tmp_path) as room:
            unit = room.add_unit()
            room.run(500)
            assert not unit.crashes
            return unit.console.split()

    return run


@pytest.mark.parametrize("order", ["first, second", "second, first"])
def test_a_module_stays_until_the_last_part_that_names_it_ends(printed_by, order):
    script = f"""
        first = Part("holdfast.toys.ball")
        from holdfast.toys.ball import bounce
        second = Part("holdfast.toys.ball")
        one, other = {order}
        one.drop()
        one.drop()
        print(bounce())
        show()
        other.drop()
        show()
    """
    assert printed_by(script) == ["boing", "100", "000"]


def test_a_part_drops_only_what_it_names_whatever_was_imported_meanwhile(printed_by):
    script = """
        with Part("holdfast.toys.kite"):
            behind = Part("holdfast.toys.ball")
            from holdfast import yoyo
            from holdfast.toys import kite
            show()
        show()
        behind.drop()
        show()
    """
    assert printed_by(script) == ["111", "101", "001"]


def test_a_star_takes_the_rest_of_a_package_and_leaves_what_another_part_names(printed_by):
    script = """
        with Part("holdfast.toys.ball"):
            with Part("holdfast.toys.*"):
                from holdfast.toys import kite
            show()
            from holdfast.toys.ball import bounce
            print(bounce())
    """
    assert printed_by(script) == ["100", "boing"]


def test_a_star_leaves_a_package_within_it_that_another_part_holds(printed_by):
    script = """
        with Part("holdfast.toys.wooden.*"):
            from holdfast.toys.wooden.top import spin
            with Part("holdfast.toys.*"):
                from holdfast.toys import kite
            show()
            print(spin())
    """
    assert printed_by(script) == ["000", "whirr"]


@pytest.mark.slow
@pytest.mark.parametrize("board", ["devkit-oled", "max7219-8x8"])
def test_no_screen_leaves_its_code_behind(room, board):
    guide = Guide(room, room.add_unit(board), room.add_unit(), 16)
    guide.wait_for_item("RECORDS")
    loaded = "sorted(__import__('sys').modules)"
    at_first = guide.unit.peek(loaded)
    list(guide.look_around("Mini"))
    for game in ("mini", "captain"):
        list(guide.play_friend(games()[game]))
        list(guide.play_alone(games()[game], "Easy"))
    kept = set(guide.unit.peek(loaded)) - set(at_first)
    aliases = read_names(guide.unit.files("holdfast")[NAMES_FILE]).short_modules
    assert kept == {aliases["holdfast.rules.games"]}  # which the menu needs, to name a save
    assert "Warning" not in guide.unit.console


def test_an_error_drops_the_part_and_its_code_loads_again(printed_by):
    script = """
        for _ in range(2):
            try:
                with Part("holdfast.toys.ball"):
                    from holdfast.toys import ball
                    raise ValueError(ball.bounce())
            except ValueError as error:
                print(error)
            show()
    """
    assert printed_by(script) == ["boing", "000"] * 2


def test_the_heap_is_grown_only_if_wifi_keeps_enough_and_the_anchor_spans_two_blocks(printed_by):
    script = """
        import gc
        gc.collect()
        before = gc.mem_alloc()
        anchor = sizing.grow_heap(100_456)
        gc.collect()
        print(len(anchor), gc.mem_alloc() - before < 200, len(sizing.grow_heap(41_060)))
    """
    assert printed_by(script) == ["5", "True", "0"]


@pytest.mark.parametrize(("board", "items"), [("devkit-oled", 5), ("c3-oled", None)])
def test_only_a_plain_esp32_sizes_its_heap_at_start(room, board, items):
    unit = room.add_unit(board)
    room.run_until(lambda: unit.screen)
    assert unit.peek("len(app.heap_anchor) if hasattr(app, 'heap_anchor') else None") == items
