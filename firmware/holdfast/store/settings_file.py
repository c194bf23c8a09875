"""The settings on flash."""

from micropython import const

from holdfast.store.settings import BRIGHTEST, Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.store.flash import Flash

_LONGEST_NAME = const(12)
# For each of the options.
_USUAL = b"\1\3\0\0\x2d\2\0\1\0"
_LEAST = b"\0\1\0\0\x0f\2\0\0\0"
_MOST = b"\2\3\1\1\x5a\x1e\1\1\5"


def load_settings(flash: "Flash") -> Settings:
    record = flash.read("settings")
    name, _, more = record[2:].partition(b"\0")
    printable = len(name) <= _LONGEST_NAME and all(32 <= code < 127 for code in name)
    if not (len(record) > 1 and printable and 0 < record[1] <= BRIGHTEST):
        record, name = b"\1\3", b""
    settings = Settings()
    settings.sound = record[0]
    settings.brightness = record[1]
    settings.name = name.decode()
    settings.language = more[:2].decode() if len(more) > 1 and more[:2].isalpha() else ""
    settings.options = bytearray(_USUAL)
    for at, value in enumerate(more[2 : 2 + len(_USUAL)]):
        if _LEAST[at] <= value <= _MOST[at]:
            settings.options[at] = value
    return settings


def save_settings(flash: "Flash", settings: Settings) -> None:
    text = settings.name + "\0" + (settings.language or "en")
    head = bytes((settings.sound, settings.brightness))
    flash.write("settings", head + text.encode() + settings.options)
