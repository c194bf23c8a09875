"""Saves with a right check and a wrong content, of the kinds that the fuzzer has tripped over."""

import pytest

from holdfast.link import frames
from holdfast.match.log import RESIGNED, frame_entries, split_entries
from holdfast.store.flash import WAS_DAMAGED
from holdfast.store.notes import untold
from support.stations import Ether


@pytest.mark.parametrize("sealed", [True, False])
def test_a_save_whose_fleet_has_a_ship_too_many_is_set_aside(tmp_path, sealed):
    ann, _ = Ether(tmp_path).start()
    ann.act()
    journal = ann.session.journal
    header, *pieces = journal.read()
    *earlier, fleet, seal = split_entries(b"".join(pieces))
    journal.begin(header)
    journal.append(frame_entries([*earlier, fleet + b"\0\0"] + [seal] * sealed), True)
    ann.restart()
    ann.resume()
    assert (ann.session, untold(ann.station.flash)) == (None, [["linked", WAS_DAMAGED]])


def test_a_farewell_too_long_for_the_radio_is_not_sent(tmp_path):
    ether = Ether(tmp_path)
    ann, bob = ether.start()
    ann.session.end(RESIGNED)
    ann.station.leave()
    ann.station.flash.write("farewell", ann.station.flash.read("farewell") + bytes(250))
    ann.restart()
    ann.open_lobby()
    ann.radio.inbox.append((bob.radio.mac, bob.session.frame(frames.SYNC)))
    ann.station.step(20)
    assert max(len(data) for *_, data in ether.sent) <= 250
