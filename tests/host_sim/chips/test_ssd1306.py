"""The display model, driven by bus bytes alone."""

from random import Random

import numpy as np
import pytest

from host_sim.chips.ssd1306 import Ssd1306
from host_sim.clock import Clock

UPRIGHT = "00 8D14 A1 C8 AF"
CLEAR = "00 2000", "40" + "00" * 1024


def panel(*transactions, after_us=100_000):
    clock = Clock()
    chip = Ssd1306(clock, Random(1))
    for transaction in transactions:
        chip.write(bytes.fromhex(transaction), 0)
    clock.now_us = after_us
    return chip


def lit(*transactions):
    rows, columns = np.nonzero(panel(UPRIGHT, *CLEAR, *transactions).pixels())
    return set(zip(columns.tolist(), rows.tolist(), strict=True))


def test_it_lights_up_as_noise_only_with_the_charge_pump_and_after_a_wait():
    assert 0.4 < panel(UPRIGHT).pixels().mean() < 0.6
    for dark in ("00 AF", "00 AF 8D14", "00 8D14", UPRIGHT + "AE", UPRIGHT + "8D10"):
        assert not panel(dark).pixels().any(), dark
    early = panel(UPRIGHT, after_us=99_999)
    assert not early.pixels().any()
    assert early.revision < panel(UPRIGHT).revision


@pytest.mark.parametrize(
    ("commands", "pixels"),
    [
        ("2000 210506 220102", {(5, 8), (6, 9), (5, 18)}),
        ("2001 210506 220102", {(5, 8), (5, 17), (6, 10)}),
        ("2000 210505 220102", {(5, 10), (5, 17)}),
        ("2002 B3 0E 17", {(126, 26), (127, 25)}),
        ("2002 210506 220102", {(0, 0), (1, 1), (2, 2)}),
        ("2000 B3 0E 17", {(0, 0), (1, 1), (2, 2)}),
        ("A0 C0", {(127, 63), (126, 62), (125, 61)}),
        ("41", {(0, 63), (1, 0), (2, 1)}),
        ("DA02", {(0, 0), (1, 2), (2, 4)}),
        ("A81F", {(0, 32), (1, 33), (2, 34)}),
        ("26 AE AE AE AE AE AE", {(0, 0), (1, 1), (2, 2)}),
    ],
)
def test_where_three_bytes_land(commands, pixels):
    assert lit("00" + commands, "40 010204") == pixels


def test_arguments_may_come_in_transactions_of_their_own():
    assert lit("8021", "8005", "00 7F", "8022 8002 8007 C001 C002") == {(5, 16), (6, 17)}


def test_mirroring_affects_only_later_writes():
    assert lit("40 01", "00 A0", "40 01") == {(0, 0), (126, 0)}


def test_inverse_and_all_lit():
    assert len(lit("40 01", "00 A7")) == 128 * 64 - 1
    assert len(lit("00 A5")) == 128 * 64
