"""Helpers for tests of a room that a page server is running."""

import time

# Prints each change of a button that lasts through a slow poll, and shows a count of them.
ECHO_FIRMWARE = """\
import framebuf, time
from machine import I2C, Pin
import board

wiring = board.PROFILE["display"]
bus = I2C(0, sda=Pin(wiring["sda"]), scl=Pin(wiring["scl"]), freq=400_000)
bus.writeto(0x3C, b"\\x00\\x8d\\x14\\x20\\x00\\xa1\\xc8\\xaf")
picture = bytearray(1024)
canvas = framebuf.FrameBuffer(picture, 128, 64, framebuf.MONO_VLSB)
pins = {name: Pin(n, Pin.IN, Pin.PULL_UP) for name, n in board.PROFILE["buttons"].items()}
levels = {name: 1 for name in pins}
changes, drawn = 0, None
print("booted")
while True:
    if any(pins[name].value() != levels[name] for name in pins):
        time.sleep_ms(4)  # Let the contacts stop bouncing.
        for level in (1, 0):
            for name in pins:
                if levels[name] != level == pins[name].value():
                    levels[name] = level
                    changes += 1
                    print("+-"[level] + name)
    if drawn != changes:
        drawn = changes
        canvas.fill_rect(3, 5, changes + 1, 2, 1)
        bus.writevto(0x3C, (b"\\x40", picture))
        time.sleep_ms(20)
    else:
        time.sleep_ms(45)
"""


def eventually(check, patience_s=30):
    """Return the first true result of `check`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + patience_s
    while not (result := check()):
        if time.monotonic() > deadline:
            raise TimeoutError("The condition never came true.")
        time.sleep(0.005)
    return result


def let_run(server, ms):
    """Wait until the served room has run for `ms` more on its own clock."""
    room = server.live.room
    until_ms = server.call(lambda: room.now_ms) + ms
    eventually(lambda: server.call(lambda: room.now_ms) >= until_ms)


def button_log(server, number):
    """The changes that a unit running ECHO_FIRMWARE has seen, such as "+a -a"."""
    console = server.call(lambda: server.live.handhelds[number].unit.console)
    return " ".join(line for line in console.splitlines() if line.startswith(("+", "-")))


def expect_buttons(server, number, log):
    eventually(lambda: len(button_log(server, number).split()) >= len(log.split()))
    assert button_log(server, number) == log
