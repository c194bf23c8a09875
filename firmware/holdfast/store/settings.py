"""The owner's choices."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash

BRIGHTEST = const(5)


class Settings:
    def __init__(self, flash: "Flash") -> None:
        self._flash = flash
        record = flash.read("settings")
        printable = all(32 <= code < 127 for code in record[2:])
        if not (2 <= len(record) <= 14 and printable and 1 <= record[1] <= BRIGHTEST):
            record = b"\1\3"
        self.sound = record[0]
        self.brightness = record[1]
        self.name = record[2:].decode()  # empty until the owner picks one

    def save(self) -> None:
        self._flash.write("settings", bytes((self.sound, self.brightness)) + self.name.encode())
