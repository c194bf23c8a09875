from random import Random

import numpy as np
import pytest

from host_sim.chips.max7219 import Max7219
from host_sim.chips.panel import Panel
from host_sim.chips.ws2812 import Ws2812

TIMING_NS = (400, 850, 800, 450)


def lit(display):
    return [(x, y) for y, x in np.argwhere(display.pixels()).tolist()]


def stream(leds, data, at_us=1000, timing_ns=TIMING_NS):
    leds.start_stream(timing_ns, at_us)
    leds.end_stream(data, at_us + 10 * len(data))


def send(chain, *words):
    chain.shift_in(bytes(byte for word in words for byte in word), 0)
    chain.set_pin("cs", True, 0)


def running_chain(panel, module="fc16"):
    chain = Max7219(panel, module, Random(1))
    for word in [(digit, 0) for digit in range(1, 9)] + [(11, 7), (12, 1)]:
        send(chain, *[word] * 4)
    return chain


@pytest.mark.parametrize(
    ("wiring", "place"),
    [
        ({}, (2, 1)),
        ({"serpentine": True}, (5, 1)),
        ({"lines": "columns"}, (1, 2)),
        ({"first_corner": "top-right"}, (5, 1)),
        ({"first_corner": "bottom-left", "lines": "columns", "serpentine": True}, (1, 2)),
        ({"rotation": 90}, (6, 2)),
        ({"rotation": 180}, (5, 6)),
        ({"rotation": 270}, (1, 5)),
    ],
)
def test_wiring_and_rotation_place_the_eleventh_led(wiring, place):
    leds = Ws2812(Panel(8, 8, **wiring))
    stream(leds, bytes(30) + b"\x01\x02\x03")
    assert lit(leds) == [place]
    assert leds.values()[place[::-1]].tolist() == [2, 1, 3]


def test_a_frame_sent_before_the_latch_passes_on_down_the_chain():
    leds = Ws2812(Panel(8, 8))
    stream(leds, b"\xff\0\0", at_us=1000)
    stream(leds, b"\0\0\xff", at_us=1200)
    assert lit(leds) == [(0, 0), (1, 0)]
    stream(leds, bytes(999), at_us=2000)
    assert (leds.current_ma, leds.peak_current_ma) == (64, 64 + 11 + 15)


def test_leds_ignore_pulses_of_the_wrong_length():
    leds = Ws2812(Panel(8, 8))
    stream(leds, b"abc", timing_ns=(800, 1700, 1600, 900))
    assert lit(leds) == []


@pytest.mark.parametrize(
    ("module", "place"),
    [("fc16", (1, 0)), ("generic", (7, 1)), ("parola", (6, 0)), ("icstation", (6, 7))],
)
def test_each_module_type_places_bit_6_of_digit_0(module, place):
    chain = running_chain(Panel(8, 8), module)
    send(chain, (1, 0x40))
    assert lit(chain) == [place]


def test_modules_on_a_reversed_line_are_turned():
    chain = running_chain(Panel(16, 16, serpentine=True))
    send(chain, (0, 0), (1, 0x80), (0, 0), (0, 0))
    assert lit(chain) == [(15, 15)]


def test_a_short_write_leaves_the_last_word_in_the_next_chip():
    chain = running_chain(Panel(32, 8))
    send(chain, (1, 0x80))
    send(chain, (0, 0))
    assert lit(chain) == [(0, 0), (8, 0)]


def test_a_max7219_starts_shut_down_and_scanning_one_line_of_noise():
    chain = Max7219(Panel(8, 8), "fc16", Random(1))
    assert lit(chain) == []
    send(chain, (15, 1))
    assert (len(lit(chain)), chain.brightness) == (64, 1)
    send(chain, (15, 0))
    send(chain, (0xFC, 1))
    assert {y for _, y in lit(chain)} == {0}
    send(chain, (9, 1))
    send(chain, (1, 1))
    assert lit(chain) == [(2, 0), (3, 0)]  # the two segments of a "1"
