"""The owner's choices."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash

BRIGHTEST = const(5)
LOUDEST = const(3)

# The places of `options`.
WELCOMED = const(0)  # the guided game has been offered
VOLUME = const(1)
QUICK = const(2)
TURNED = const(3)
DIM_S = const(4)
SLEEP_MIN = const(5)
HIDE_FLEET = const(6)
REACTIONS = const(7)
PLAYER = const(8)  # who was last picked

_USUAL = b"\1\3\0\0\x2d\2\0\1\0"
_LEAST = b"\0\1\0\0\x0f\2\0\0\0"
_MOST = b"\1\3\1\1\x5a\x1e\1\1\5"


class Settings:
    def __init__(self, flash: "Flash") -> None:
        self._flash = flash
        record = flash.read("settings")
        name, _, more = record[2:].partition(b"\0")
        printable = all(32 <= code < 127 for code in name)
        if not (len(record) > 1 and len(name) <= 12 and printable and 0 < record[1] <= BRIGHTEST):
            record, name = b"\1\3", b""
        self.sound = record[0]
        self.brightness = record[1]
        self.name = name.decode()  # empty until the owner picks one
        self.language = more[:2].decode() if more[:2].isalpha() else ""  # likewise
        self.options = options = bytearray(_USUAL)
        for at, value in enumerate(more[2 : 2 + len(options)]):
            if _LEAST[at] <= value <= _MOST[at]:
                options[at] = value

    def save(self) -> None:
        text = self.name + "\0" + (self.language or "en")
        record = bytes((self.sound, self.brightness)) + text.encode() + self.options
        self._flash.write("settings", record)
