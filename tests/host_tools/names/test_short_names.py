"""The build's aliases, which nobody who writes firmware or a script should have to know about."""

import re
from contextlib import ExitStack

import pytest

from host_sim import PeekError, Room
from host_tools.build import build_files, compile_module
from host_tools.mpy import names_in
from host_tools.names.choosing import choose_names
from host_tools.names.pack import bytecode_in
from host_tools.names.table import NAMES_FILE, NO_NAMES, Names, read_names
from host_tools.names.translating import translated

MAIN = "from holdfast.app import App\napp = App()\n"
FIRMWARE = {
    "base": """
class Base:
    def __init__(self):
        self.inherited = 1
class Lonely:
    def __init__(self):
        self.hermit = 2
""",
    "child": """
from holdfast.base import Base as Parent
class Child(Parent):
    def grow(self):
        self.grown = 30
        return self
""",
    "sibling": """
from holdfast import base
class Sibling(base.Base):
    cousin = 400
""",
    "shapes": """
def area(wide, tall, stretch=1, *, margin=0):
    return wide * tall * stretch + margin
def gather(**given):
    return given
def spread(alpha, beta):
    return alpha - beta
def fail(thing):
    return thing.hermit
""",
    "strings": """
from collections import namedtuple
Pair = namedtuple("Pair", "former latter")
class Asked:
    by_string = former = latter = 5
    def on_knock(self):
        return 6
    def fields(self, wide, spot):
        return getattr(self, "by_string"), getattr(self, "on_" + "KNOCK".lower())()
def words():
    return "{spot}".format(spot=7), Pair(8, 9).latter, dict(tall=1)
""",
    "outside": "def tag(thing):\n    thing.tagged = 5000\n    return thing\n",
    "sizes": "from micropython import const\nSPAN = const(12)\nLOUD = const(False)\n",
    "ruler": '"""Folds."""\nfrom holdfast.sizes import SPAN\ndef half():\n    return SPAN // 2\n',
    "declared": "class Declared:\n    tagged = 0\n",
    "app": """
from holdfast import base, child, declared, outside, shapes, sibling, strings
class App:
    def __init__(self):
        self.kid = child.Child().grow()
        self.other_kid = sibling.Sibling()
        self.loner = outside.tag(base.Lonely())
    def step(self, how_far=0):
        return how_far
    def sized(self):
        return shapes.area(2, 3, margin=100, stretch=7)
    def loose(self):
        return shapes.gather(beta=1), shapes.spread(**{"alph" + "A".lower(): 5, "beta": 2})
    def asked(self):
        return strings.Asked().fields(0, 0), strings.words()
    def blunder(self):
        return shapes.fail(self.kid.grown)
""",
}


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def make(main=MAIN):
            (tmp_path / "holdfast").mkdir(exist_ok=True)
            (tmp_path / "main.py").write_text(main)
            for name, source in FIRMWARE.items():
                (tmp_path / f"holdfast/{name}.py").write_text(source)
            room = stack.enter_context(Room(firmware_dir=tmp_path))
            unit = room.add_unit()
            room.run(500)
            return room, unit

        yield make


@pytest.fixture
def unit(start):
    return start()[1]


def test_a_unit_has_a_few_aliases_in_place_of_many_names(unit):
    modules = bytecode_in(unit.files())
    on_unit = {name for module in modules for name in names_in(module)}
    assert not on_unit & {"inherited", "grow", "area", "wide", "margin", "kid", "tagged"}
    assert len(set(unit.names.aliases.values())) < len(unit.names.aliases)


def test_keywords_work_in_the_firmware_and_in_a_peek(unit):
    assert unit.peek("app.sized()") == 142
    assert unit.peek("__import__('holdfast').shapes.area(margin=1, wide=2, tall=5)") == 11
    assert unit.peek("app.loose()") == ({"beta": 1}, 3)


def test_inherited_attributes_and_those_set_from_outside_stay_apart(unit):
    assert unit.peek("app.kid.inherited, app.kid.grown") == (1, 30)
    assert unit.peek("app.loner.hermit, app.loner.tagged") == (2, 5000)


@pytest.mark.parametrize(
    "user",
    [
        "from base import Base as Parent\nclass Child(Parent): {}",
        "import base\nParent = base.Base\nclass Child(Parent): {}",
        "def extend(self): {}",
    ],
)
def test_attributes_that_may_meet_on_one_object_share_no_alias(user):
    ours, theirs = ([f"{letter}_{n}" for n in range(9)] for letter in "ab")
    prefix = "self." if user.startswith("def") else ""
    sources = {
        "base.py": f"class Base: {' = '.join(ours)} = 0",
        "user.py": user.format(" = ".join(prefix + name for name in theirs) + " = 0"),
        "stranger.py": f"from os import stat as Parent\nclass Other: {' = '.join(theirs)} = 0",
    }
    compiled = {path: compile_module(source, path) for path, source in sources.items()}
    aliases = choose_names(sources, compiled, {}).aliases
    assert len({aliases[name] for name in ours + theirs}) == 18


@pytest.mark.parametrize(
    "peek",
    [
        "__import__('holdfast.rules.games').rules.games.find_game('mini').name",
        "__import__('holdfast.rules.games', None, None, ['GAMES']).find_game('mini').name",
        "(lambda top: top.rules.games.find_game('mini').name)(__import__('holdfast.rules.games'))",
        "__import__('holdfast.ui.actions').ui.actions.is_move(1) and 'Mini'",
    ],
)
def test_a_peek_imports_a_module_of_the_real_firmware_by_its_name(peek):
    with Room() as room:
        unit = room.add_unit()
        room.run_until(lambda: unit.screen)
        assert "holdfast.ui.actions" in unit.names.short_modules
        assert unit.peek(peek) == "Mini"


def test_a_folded_constant_can_be_read_from_its_module(unit):
    assert unit.peek("__import__('holdfast.ruler').ruler.half()") == 6
    assert unit.peek("__import__('holdfast.sizes').sizes.SPAN") == 12


def test_a_constant_that_no_code_reads_is_on_no_unit_and_a_script_still_has_it(unit):
    assert unit.names.numbers == {"SPAN": 12, "LOUD": False}
    assert unit.peek("12 in __import__('holdfast.sizes').sizes.__dict__.values()") is False
    script = "from holdfast.sizes import SPAN, SPAN as twin\nfrom holdfast import sizes\n"
    script += "print(SPAN, twin, -sizes.SPAN * 2, getattr(sizes, 'SPAN'), hasattr(sizes, 'LOUD'))"
    script = translated(script + "\nsizes.SPAN = 0", unit.names)
    unit.peek(f"exec(bytes.fromhex('{script.encode().hex()}'), {{}})")
    assert unit.console == "12 12 -24 12 True\n"


def test_arguments_share_aliases_within_a_module_but_not_within_a_function():
    sources = {"a.py": "def fell(ash, elm): pass\ndef hew(oak, yew): fell(elm=oak, ash=yew)"}
    aliases = choose_names(sources, {"a.py": compile_module(sources["a.py"], "a.py")}, {}).aliases
    assert {aliases["ash"], aliases["elm"]} == {aliases["oak"], aliases["yew"]}
    assert aliases["ash"] != aliases["elm"]


def test_names_in_strings_still_find_their_attributes(unit):
    assert unit.peek("app.asked()") == ((5, 6), ("7", 9, {"tall": 1}))


def test_a_peek_can_ask_a_whole_family_for_an_attribute(unit):
    ask = "[getattr(kid, 'cousin', None) for kid in (app.kid, app.other_kid)]"
    assert unit.peek(ask) == [None, 400]
    with pytest.raises(PeekError, match="no attribute 'cousin'"):
        unit.peek("app.kid.cousin")


def test_public_names_and_their_arguments_need_no_translating(unit):
    assert unit.peek("eval('app.step(how_far=3)')") == 3


def test_a_crash_is_told_in_real_names_even_after_another_build(start, tmp_path):
    room, unit = start(MAIN + "[f() for f in app.blunders]")
    source = FIRMWARE["app"] + "    blunders = property(lambda self: [self.blunder])\n"
    (tmp_path / "holdfast/app.py").write_text(source)
    unit.install(build_files(unit.profile, tmp_path))
    room.run(500)
    assert {"blunder", "fail", "hermit"} <= unit.names.aliases.keys()
    assert unit.crashes[-1].endswith(
        '  File "holdfast.app", line 17, in blunder\n'
        '  File "holdfast.shapes", line 9, in fail\n'
        "AttributeError: 'int' object has no attribute 'hermit'\n"
    )
    assert unit.console.endswith(unit.crashes[-1])
    unit.install({"main.py": b""})
    assert unit.console.endswith(unit.crashes[-1])


def test_a_script_reaches_into_the_firmware_and_keeps_its_own_names(start):
    room, unit = start(MAIN + "try:\n import script\n script.run(app)\nexcept ImportError: pass")
    source = """
from holdfast.shapes import area
class Own:
    def __init__(self):
        self.wide, self.grow, self.hermit, self.cousin = range(4)
def run(app, kid=None):
    own = Own()
    print(own.wide, own.grow, own.hermit, own.cousin, area(2, 2, margin=1), app.kid.grown)
    for name in ["inherited"]:  # firmware names
        print(getattr(app.kid, name))
"""
    unit.power_off()
    unit.write_file("script.py", translated(source, unit.names).encode())
    unit.power_on()
    room.run(500)
    assert unit.console == "0 1 2 3 5 30\n1\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("'é' + a.wide + f'{a.wide}' + 'wide' + wide", "'é' + a._0 + f'{a._0}' + 'wide' + wide"),
        ("from . import link\nlink.wide", None),
        ("__import__('machine').wide(wide=1)", None),
        ("def f(wide): f(wide=1)", None),
        ("a.wide(", None),
    ],
)
def test_only_what_may_be_the_firmwares_is_translated(source, expected):
    assert translated(source, Names({"wide": "_0"}, {"holdfast.a": ["wide"]}, {})) == (
        expected or source
    )


def test_a_damaged_file_of_names_translates_nothing(unit):
    file = unit.files()[NAMES_FILE]
    assert re.match(rb"[0-9a-f]{8}\n", file)
    odd = Names({"a\x1b": "_0"}, {}, {}), Names({}, {"module": ["unlisted"]}, {})
    for damaged in (b"", file[:-20], *(names.to_file() for names in odd)):
        assert read_names(damaged) is NO_NAMES
