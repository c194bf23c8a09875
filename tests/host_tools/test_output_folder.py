import shutil

import pytest

from host_tools.errors import UserError
from host_tools.output_folder import write_build

OLD = {"main.py": b"old", "game/kept.mpy": b"kept", "game/gone/stale.mpy": b"stale"}
NEW = {"main.py": b"new", "game/kept.mpy": b"kept"}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def out(tmp_path, cache):
    write_build(OLD, tmp_path / "new/out")
    return tmp_path / "new/out"


def test_an_earlier_build_is_replaced_and_leaves_nothing_stale(out):
    assert contents(out) == OLD
    write_build(NEW, out)
    assert contents(out) == NEW
    assert not (out / "game/gone").exists()


def test_the_same_build_is_recognised_without_the_cache(out, cache):
    shutil.rmtree(cache)
    write_build(OLD, out)
    assert contents(out) == OLD


@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "game/mine.mpy", "main.py"])
def test_a_folder_with_somebody_s_file_is_left_alone(out, name):
    (out / name).write_bytes(b"mine")
    with pytest.raises(UserError, match=f"holds {name}, "):
        write_build(NEW, out)
    assert contents(out) == OLD | {name: b"mine"}


def test_a_link_is_not_followed(out, tmp_path):
    (out / "game").rename(tmp_path / "moved")
    (out / "game").symlink_to(tmp_path / "moved")
    with pytest.raises(UserError, match="holds game, "):
        write_build(NEW, out)
    assert (tmp_path / "moved/gone/stale.mpy").exists()


def test_somebody_s_empty_folder_is_left_alone(out):
    (out / "photos").mkdir()
    with pytest.raises(UserError, match="holds photos, "):
        write_build(NEW, out)


def test_a_file_is_not_taken_for_a_folder(out):
    with pytest.raises(UserError, match="not a folder"):
        write_build(NEW, out / "main.py")
    with pytest.raises(UserError, match="Cannot write"):
        write_build(NEW, out / "main.py/deeper")
    assert contents(out) == OLD
