"""Sets up the sound and the battery gauge, where a board has them."""

from machine import PWM, Pin
from micropython import const

from holdfast.drivers.wiring.pins import enable

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.drivers.battery import Battery
    from holdfast.drivers.buzzer import Buzzer
    from holdfast.drivers.power_chip import PowerChip
    from holdfast.typedefs import Table


def open_sound(profile: "Table") -> "Buzzer | None":
    if table := profile.get("speaker"):
        from holdfast.drivers.speaker import Speaker

        tone = Speaker(Pin(table["bck"]), Pin(table["ws"]), Pin(table["data"])).tone
    elif table := profile.get("buzzer"):
        pwm = PWM(Pin(table["pin"]), freq=1000, duty_u16=0)
        amplifier = enable(table)
        on = table.get("enable_level")

        def tone(hz: int, for_ms: int, volume: int) -> None:
            if amplifier:
                amplifier.value(on == (for_ms > 0))
            if hz:
                pwm.freq(hz)
            pwm.duty_u16(64 << 3 * volume if hz else 0)

        tone(0, 0, 0)
    else:
        return None
    from holdfast.drivers.buzzer import Buzzer

    return Buzzer(tone)


def open_gauge(profile: "Table", chip: "PowerChip | None") -> "Battery | PowerChip | None":
    if table := profile.get("battery"):
        from holdfast.drivers.battery import Battery

        return Battery(Pin(table["pin"]), round(100 * table["divider"]), enable(table))
    return chip if chip and chip.kind != "other" else None
