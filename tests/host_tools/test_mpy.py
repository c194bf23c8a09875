import subprocess

from host_tools.build import compile_module
from host_tools.interpreter import find_micropython
from host_tools.mpy import names_in, unused_argument_names, without_names

SOURCE = """
shared = 1
def area(width_px, height_px, shared, factor=1, margin=0):
    return lambda: width_px * height_px * factor + margin + shared
print(area(2, 3, shared, factor=7)(), "margin")
"""


def test_only_names_that_nothing_uses_are_dropped(tmp_path):
    unused = unused_argument_names([SOURCE])
    assert unused == {"width_px", "height_px"}
    trimmed = without_names(compile_module(SOURCE, "shapes.py"), unused)
    assert not unused & set(names_in(trimmed))
    (tmp_path / "shapes.mpy").write_bytes(trimmed)
    printed = subprocess.check_output([find_micropython(), "-c", "import shapes"], cwd=tmp_path)
    assert printed == b"43 margin\n"


def test_a_call_with_unknown_keywords_keeps_every_name():
    assert unused_argument_names([SOURCE, "area(**options)"]) == set()
