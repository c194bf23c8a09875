import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdfast.store.flash import WAS_DAMAGED, Flash
from holdfast.store.journal import Journal
from holdfast.store.notes import untold


@given(st.lists(st.tuples(st.binary(min_size=1, max_size=90), st.booleans()), max_size=20))
def test_what_is_appended_is_read_back_across_restarts(tmp_path_factory, appends):
    folder = tmp_path_factory.mktemp("flash")
    journal = Journal(Flash(str(folder)), "match")
    journal.begin(b"header")
    written = b""
    for data, restart in appends:
        journal.append(data)
        written += data
        if restart:
            journal = Journal(Flash(str(folder)), "match")
        assert b"".join(journal.read()) == b"header" + written
        assert all(tail.stat().st_size <= 128 for tail in folder.glob("tail/*"))


def test_a_new_match_does_not_take_over_the_old_tail(tmp_path):
    journal = Journal(Flash(str(tmp_path)), "match")
    journal.begin(b"old")
    journal.append(b"move")
    journal.begin(b"new")
    assert b"".join(journal.read()) == b"new"


def test_running_out_of_memory_in_a_write_leaves_the_old_content(tmp_path, monkeypatch):
    def no_room(*_):
        raise MemoryError

    flash = Flash(str(tmp_path))
    flash.write("note", b"old")
    with monkeypatch.context() as patch:
        patch.setattr("holdfast.store.flash.crc32", no_room)
        with pytest.raises(MemoryError):
            flash.write("note", b"new")
    assert flash.read("note") == b"old"


@pytest.mark.parametrize("at", range(11))
def test_a_damaged_file_is_set_aside_whole(tmp_path, at):
    flash = Flash(str(tmp_path))
    flash.write("note", b"text")
    damaged = bytearray((tmp_path / "note").read_bytes())
    damaged[at] ^= 0x10
    (tmp_path / "note").write_bytes(damaged)
    assert flash.read("note") == b""
    assert untold(flash) == [["note", WAS_DAMAGED]]
    assert (tmp_path / "note.1").read_bytes() == damaged
