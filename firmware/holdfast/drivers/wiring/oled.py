"""Sets up an OLED."""

from machine import I2C, Pin
from micropython import const

from holdfast.drivers.oled import Oled
from holdfast.drivers.wiring.pins import output, pulse_reset, spi

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Table

_SPI_HZ = const(4_000_000)  # the SH1106's limit


def open_oled(table: "Table") -> Oled:
    pulse_reset(table)
    sh1106 = table["controller"] == "sh1106"
    set_up = (
        b"\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12"  # clock, 64 rows, no offsets, row wiring
        b"\xa4\xa6"  # show RAM, not inverted
    )
    # The supply for the panel, precharge and VCOMH; an SSD1306 also needs page addressing.
    set_up += b"\xad\x8b\xd9\x22\xdb\x35" if sh1106 else b"\x8d\x14\xd9\xf1\xdb\x30\x20\x02\x2e"
    if table["bus"] == "spi":
        from holdfast.drivers.oled_spi import SpiPort

        port = SpiPort(spi(table, _SPI_HZ), output(table["cs"], 1), output(table["dc"], 0))
        oled = Oled(port, set_up, 2 * sh1106)
    else:
        from holdfast.drivers.oled_i2c import I2cPort

        bus = I2C(0, scl=Pin(table["scl"]), sda=Pin(table["sda"]), freq=400_000)
        oled = Oled(I2cPort(bus, _find_address(bus, table)), set_up, 2 * sh1106)
    oled.arrange(table)
    return oled


def _find_address(bus: I2C, table: "Table") -> int:
    """Return the address that answers, or else the profile's, in case it is plugged in later."""
    wanted: int = table["address"]
    for address in (wanted, wanted ^ 1):
        try:
            bus.writeto(address, b"\0\xe3")
        except OSError:
            continue
        if address != wanted:
            print(f"note: the display answers at 0x{address:X}, not the profile's 0x{wanted:X}")
        return address
    print(
        f"FAIL: no display on SDA pin {table['sda']} and SCL pin {table['scl']}, at 0x3C or 0x3D."
        " Check its power, and that those two wires are not swapped."
    )
    return wanted
