import random

import pytest
from click.testing import CliRunner

from dev.random_moves import express_entry, fleet, shots
from holdfast.games.sea.match import shot_entry
from holdfast.match.log import RESIGNED
from holdfast.match.terms import Terms
from holdfast.play import saves
from holdfast.play.session import HINTED
from holdfast.rules.games import find_game
from host_cli.cli import main
from support.stations import Ether


@pytest.fixture(scope="session")
def replay():
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert not (status and result.stdout)
        return result.output

    return run


@pytest.fixture(scope="session")
def play_locally(tmp_path_factory):
    """Have the firmware save a match of random moves. Return the file, and the match."""

    def play(game, option=0, seats=(0, 1), moves=1000, resign=False, roster=(), hint=False):
        (device,) = Ether(tmp_path_factory.mktemp("match"), devices=1).devices
        device.station.roster = list(roster)
        saves.begin_local(device.station, Terms(find_game(game), option, bytes(seats)))
        session, match, chance = device.session, device.match, random.Random(1)
        below = chance.randrange
        sea = match.terms.game.family == "sea"
        for seat in range(len(seats)):
            hidden = fleet(match.variant, below).packed if sea else chance.sample(range(5), 5)
            session.hide(seat, bytes(hidden))
        for _ in range(moves):
            if match.over():
                break
            if sea:
                assert session.move(shot_entry(*shots(match.battle, below)), match.battle.turn)
            else:
                assert session.move(express_entry(match, below), match.position.turn())
        if hint:
            session.hide(HINTED, b"")
        if resign:
            session.end(RESIGNED)
        device.station.leave()
        return device.folder / ("last" if match.ends[0] else "local"), match

    return play
