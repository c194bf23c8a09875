"""Follows docs/changing-rules.md, with the row and the page that it gives."""

import re
import shutil
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from host_cli.cli import main
from host_sim import Room
from host_sim.players import Player, play
from host_sim.serial_port import SerialPort
from host_tools.build import build_files
from host_tools.flash import procedure
from host_tools.paths import FIRMWARE_DIR
from support.scenes import choose, enter_lobby, press, wait_for

MANUAL = (Path(__file__).parents[1] / "docs/changing-rules.md").read_text(encoding="utf-8")


def listing(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def edited(tmp_path):
    """A copy of firmware/ after the manual's first two steps."""
    copy = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    above, row = (line[1:] for line in listing("diff").splitlines(keepends=True))
    table = copy / "holdfast/rules/games.py"
    assert above in table.read_text()
    table.write_text(table.read_text().replace(above, above + row))
    (copy / re.search(r"`firmware/(\S+\.txt)`", MANUAL)[1]).write_text(listing("text"))
    return copy


def read_the_page(room, unit):
    choose(room, unit, "How to play")
    choose(room, unit, "Pond")
    for line in listing("text").splitlines():
        assert unit.shows(line.partition("|")[2])
        press(room, unit, "a")
    unit.power_off()
    unit.power_on()


def test_a_new_row_is_played_by_a_friend_without_it_and_listed_once_it_is_flashed(
    edited, monkeypatch
):
    monkeypatch.setattr(procedure, "build_files", partial(build_files, firmware_dir=edited))
    with Room(seed=1) as room:
        units = ann, bob = room.add_unit(), room.add_unit()
        ann.install(build_files(ann.profile, edited))  # as --watch does
        wait_for(room, ann, "Title")
        press(room, ann, "a")
        read_the_page(room, ann)

        for unit in units:
            enter_lobby(room, unit)
        room.run(1000)
        press(room, ann, "a")
        choose(room, ann, "Pond")
        wait_for(room, bob, "Notice")
        assert bob.shows("invites you to play Pond. Hit shoots again.")
        play(room, [Player(ann, "pond", 1), Player(bob, "pond", 2, invites=False)])
        room.run_until(lambda: all(unit.shows("Verified") for unit in units))
        assert ann.shows("YOU WIN") != bob.shows("YOU WIN")
        ships = "[ship.id for ship in app.station.session.match.variant.fleet]"
        assert bob.peek(ships) == ["barge", "ferry", "punt"]

        with SerialPort(bob, speed=100) as port:
            flashed = CliRunner().invoke(main, ["flash", "--port", port.path])
        assert flashed.exit_code == 0, flashed.output
        wait_for(room, bob, "Menu")
        read_the_page(room, bob)
        assert ann.crashes == bob.crashes == []
