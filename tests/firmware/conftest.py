import pytest

from host_sim import Room
from support.golden import Album


@pytest.fixture
def room():
    with Room(seed=1) as room:
        yield room
        assert [unit.crashes for unit in room.units if unit.crashes] == []


@pytest.fixture
def album(tmp_path):
    album = Album("oled", tmp_path)
    yield album
    assert not album.different, "these differ from their golden pictures"
