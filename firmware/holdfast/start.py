"""Builds the parts from the board profile. Loaded only at start."""

import os

from micropython import const

from holdfast import sizing
from holdfast.drivers.radio import Radio, system_free_bytes
from holdfast.drivers.wiring.pins import power_up, set_first_pins

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.drivers.leds import Leds
    from holdfast.drivers.oled import Oled
    from holdfast.drivers.power_chip import PowerChip
    from holdfast.drivers.tft import Tft
    from holdfast.handheld import Handheld
    from holdfast.text.catalogue import Catalogue
    from holdfast.typedefs import Table
    from holdfast.ui.surface import Surface

_OLED_ROWS = const(64)  # a colour panel has more, and a grid of LEDs fewer


def build(unit: "Handheld") -> None:
    # The console's last line names the part that hung or browned out. A letter costs 87 us.
    print("start: board")
    from board import PROFILE

    set_first_pins(PROFILE)

    # The radio claims its memory before the heap can grow into it, so the bulk of the code is
    # imported afterwards. LEDs stay dark until then, or the two might brown out the supply.
    print("start: radio")
    unit.radio = Radio(PROFILE["radio"]["channel"], PROFILE["radio"]["txpower"])
    seed = os.urandom(32)  # truly random only while the radio is on
    if PROFILE["chip"] == "esp32":  # the others' heaps grow to enough by themselves
        unit.heap_anchor = sizing.grow_heap(system_free_bytes())

    sizing.make_room_for_modules()

    print("start: code")
    from holdfast.drivers import restart
    from holdfast.drivers.wiring.extras import open_gauge, open_sound
    from holdfast.drivers.wiring.inputs import open_inputs
    from holdfast.games import registry
    from holdfast.match.chance import Chance
    from holdfast.play.station import Station
    from holdfast.store.flash import Flash
    from holdfast.text.catalogue import Catalogue
    from holdfast.ui import stages
    from holdfast.ui.battery_watch import BatteryWatch
    from holdfast.ui.shell import Shell

    print("start: display")
    chip = power_up(PROFILE)
    unit.display = _display(PROFILE["display"], chip)
    print("start: buttons")
    unit.buttons = open_inputs(PROFILE)
    unit.may_sleep = PROFILE["sleep"]
    print("start: saves")
    unit.station = Station(unit.radio, Flash("/data"), Chance(seed), registry.load)
    print("start: sound")
    unit.buzzer = open_sound(PROFILE)
    print("start: screens")
    surface = _surface(unit.display, Catalogue(unit.station.settings.language))
    unit.ui = ui = Shell(
        unit.station, unit.buttons, surface, unit.buzzer, open_gauge(PROFILE, chip)
    )
    unit.battery_watch = BatteryWatch(ui)
    resume = restart.save_to_resume()
    ui.start(stages.flow(ui, registry.load, unit.buttons.held() > 0, resume))


def _display(table: "Table", chip: "PowerChip | None") -> "Oled | Tft | Leds":
    if table["height"] > _OLED_ROWS:
        from holdfast.drivers.wiring.tft import open_tft
        from holdfast.ui.pixel.theme import PALETTE

        return open_tft(table, PALETTE, chip)
    if table["height"] == _OLED_ROWS:
        from holdfast.drivers.wiring.oled import open_oled

        return open_oled(table)
    from holdfast.drivers.wiring.leds import open_leds

    return open_leds(table)


def _surface(display: "Oled | Tft | Leds", catalogue: "Catalogue") -> "Surface":
    if display.family == "led":
        from holdfast.ui.led.canvas import Canvas
        from holdfast.ui.led.dialogs import VIEWS

        return Canvas(display, catalogue, VIEWS)
    from holdfast.ui.pixel.dialogs import VIEWS
    from holdfast.ui.pixel.page import Page
    from holdfast.ui.pixel.theme import COLOUR, MONO

    return Page(display, catalogue, VIEWS, COLOUR if display.coloured else MONO)
