"""The recorded frames and saves of house games, handicaps and Armada can still be read."""

import json
import shutil
from pathlib import Path

import pytest

from holdfast.games.sea.match import VERIFIED, SeaMatch
from holdfast.link import frames
from holdfast.link.unpacking import read_terms
from holdfast.match.handicap import with_handicap
from holdfast.match.log import split_entries
from holdfast.match.offer import offer
from holdfast.store.house import HouseGames
from holdfast.store.records import BY_FRIEND, Records
from support.stations import Ether, shots_in

FIXTURES = Path(__file__).parents[1] / "fixtures/house"
RESULTS = json.loads((FIXTURES / "results.json").read_text())
GUEST = b"\2\0\0\0\0\2"
# What follows the hash, written from docs/formats.md.
TERMS = {
    "armada": b"\0\2\0\1armada\0" + b"\3\0",
    "sea": b"\0\2\0\1house-game\0" + b"\0\1" + b"\1\6\7\x0d\4" + b"\3\2\2\1" + b"Reef",
    "express": b"\3\3\0\1\0house-game\0"
    + b"\0\2\1"
    + bytes((2, 8, 4, 0, 8, 0, 4, 1, 2, 1, 0, 8, 4, 1, 5, 1, *(8, 3, 1, 2, 0) * 2))
    + b"Our tiles",
}

pytestmark = pytest.mark.parametrize("name", TERMS)


def sent(name):
    lines = (FIXTURES / f"{name}-frames.txt").read_text().splitlines()
    return [frames.parse(*map(bytes.fromhex, line.split()[::2])) for line in lines]


def host(folder, moment):
    shutil.copytree(FIXTURES / moment, folder / "unit0")
    return Ether(folder, devices=1).devices[0]


def result_of(match):
    if isinstance(match, SeaMatch):
        position = b"".join(map(bytes, shots_in(match)))
    else:
        position = match.position.packed
    fields = {name: getattr(match, name) for name in ("counts", "hashes", "ends", "winner")}
    return fields | {"position": position.hex()}


def test_the_invitation_is_as_documented_and_is_made_the_same_today(name):
    [packed] = {frame.body[4:] for frame in sent(name) if frame.kind == frames.INVITE}
    assert packed[4:] == TERMS[name]
    terms = read_terms(packed)
    again = with_handicap(offer(terms.game, terms.option, terms.seats), terms.handicap)
    assert again.packed == packed


def test_an_unfinished_match_takes_the_rest_of_the_recorded_entries(tmp_path, name):
    unit = host(tmp_path, f"{name}-unfinished")
    unit.resume()
    match, own = unit.match, unit.session.seats.side
    assert result_of(match) == RESULTS[f"{name}-unfinished"]
    for frame in sent(name):
        side = own ^ (frame.sender == GUEST)
        entries = split_entries(frame.body[8:]) if frame.kind >= frames.SYNC else []
        for number, entry in enumerate(entries, int.from_bytes(frame.body[6:8])):
            assert number < match.counts[side] or match.apply(side, entry) == 0
    assert result_of(match) == RESULTS[f"{name}-finished"]


def test_a_finished_match_replays_and_its_game_and_run_are_kept(tmp_path, name):
    unit = host(tmp_path, f"{name}-finished")
    flash = unit.station.flash
    kept, run = HouseGames(flash).playable(), Records(flash).run(BY_FRIEND + GUEST)
    flash.rename("last", "linked")
    unit.restart()
    unit.resume()
    match = unit.match
    assert result_of(match) == RESULTS[f"{name}-finished"]
    assert run == (1 if match.winning_side() == unit.session.seats.side else -1)
    assert list(map(vars, kept)) == ([] if name == "armada" else [vars(match.terms.game)])
    for side in (0, 1) if isinstance(match, SeaMatch) else ():
        list(match.audit(side))
        assert match.verdicts[side] == VERIFIED
