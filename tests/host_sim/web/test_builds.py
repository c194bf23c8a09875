import pytest
from playwright.sync_api import expect

from host_sim import Room
from host_sim.web import PageServer
from support.browser import KEYS
from support.page import eventually

# Shows one green LED if it can, then sleeps until A is pressed, and beeps if it can.
FIRMWARE = """
import esp32, machine, time
from machine import Pin
from board import PROFILE

if PROFILE["display"]["bus"] == "wire":
    machine.bitstream(Pin(PROFILE["display"]["pin"]), 0, (400, 850, 800, 450), b"\\xff\\0\\0")
button = Pin(PROFILE["buttons"]["a"], Pin.IN, Pin.PULL_UP)
esp32.wake_on_gpio([button], False)
pitch = 440
while True:
    machine.lightsleep()
    buzzer = machine.PWM(Pin(PROFILE["buzzer"]["pin"]), freq=pitch)
    time.sleep_ms(200)
    buzzer.deinit()
    pitch += 110
    while not button.value():
        time.sleep_ms(50)
    time.sleep_ms(10)
"""
LISTEN = """
window.pitches = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, time) {
  pitches.push(hz);
  return set.call(this, hz, time);
};
null
"""


@pytest.mark.slow
def test_leds_sleep_sound_and_battery_on_two_different_builds(firmware_dir, open_page):
    (firmware_dir / "main.py").write_text(FIRMWARE)
    with Room(firmware_dir=firmware_dir) as room:
        oled, _ = room.add_unit("devkit-oled"), room.add_unit("ws2812-8x8")
        with PageServer(room, speed=4) as server:
            page = open_page(server.url)
            expect(page.locator(".ws2812 span")).to_have_count(64)
            expect(page.locator(".ws2812 .lit")).to_have_css("color", "rgb(0, 255, 0)")
            expect(page.get_by_text("Asleep")).to_have_count(2)

            expect(page.get_by_label("Unit 2 battery")).to_be_hidden()
            page.get_by_label("Unit 1 battery").press("Home")
            eventually(lambda: server.call(lambda: oled.battery_mv) == 3000)

            page.evaluate(LISTEN)
            for beeps in (1, 2, 3):  # The second is muted.
                eventually(lambda: server.call(lambda: oled.asleep))
                page.keyboard.press(KEYS[1]["a"])
                eventually(lambda n=beeps: server.call(lambda: len(oled.tones)) == 2 * n)
                # Once the page shows this, it has had the tones that came before.
                server.call(lambda n=beeps: setattr(oled, "battery_mv", 3000 + 100 * n))
                expect(page.get_by_text(f"3.{beeps}0 V")).to_be_visible()
                page.get_by_role("switch", name="Sound").click()
            assert page.evaluate("pitches") == [440, 660]
