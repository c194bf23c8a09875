"""Another unit."""

from micropython import const

NAME_LONGEST = const(12)


def clean_name(raw: bytes) -> str:
    """Return a name as letters, digits and spaces, so that it is safe to show."""
    letters = [chr(code) for code in raw[:NAME_LONGEST] if code < 128]
    return "".join([c for c in letters if c.isalpha() or c.isdigit() or c == " "]).strip() or "Pal"


class Peer:
    """A unit's address, public key and name, and the secret shared with it once there is one."""

    def __init__(self, mac: bytes, public: bytes, name: str, secret: bytes = b"") -> None:
        self.mac = mac
        self.public = public
        self.name = name
        self.secret = secret

    @classmethod
    def unpack(cls, packed: bytes) -> "Peer":
        return cls(packed[:6], packed[6:38], clean_name(packed[70:]), packed[38:70])

    def pack(self) -> bytes:
        return self.mac + self.public + self.secret + self.name.encode()

    def same_unit(self, other: "Peer") -> bool:
        return self.mac == other.mac and self.public == other.public
