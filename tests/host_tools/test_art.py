import pytest

from host_tools.art import art_to_source


def compiled(text):
    names = {}
    exec(art_to_source(text), names)
    return names


def test_a_sprite_becomes_columns_of_eight_rows():
    names = compiled("; a comment\n[TALL]\n" + "#.\n" * 8 + ".#\n[PAIR]\n#. #\n.# .\n")
    assert names["TALL"] == (b"\xff\x00\x00\x01", 2, 9, 0)
    assert names["PAIR"] == ((b"\x01\x02", 2, 2, 0), (b"\x01", 1, 2, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("##", "line 1"),
        ("[A]\n##\n#", "line 3"),
        ("[A]\n#x", "line 2"),
        ("[A]", "no picture"),
        ("[import os]\n#", "not a name"),
        ("[glyphs ab]\n#", "names 2 and draws 1"),
        ("[glyphs a]\n#", "8 rows"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        art_to_source(text)
