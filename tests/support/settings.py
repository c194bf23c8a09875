"""Payloads of the settings file, sound and not, that every reader must agree on."""

SETTINGS = [
    b"",
    b"\1\3",
    b"\0\3Ann",
    b"\1\3\0en",
    b"\0\5Ann\0fr\1\3\0\0\x2d\2\0\1\0",
    b"\1\3Merry Puffin\0de\1",
    b"\1\3Merry Puffins\0de",
    b"\1\6Ann\0e",
    b"\n\3Ann\n",
    b"\1\3Zo\xc3\xab\0\xc3\xa9",
]
