"""The envelope of every radio frame: magic, version, kind, a four-byte id, a body and a tag."""

from micropython import const

from holdfast.match.log import digest

VERSION = const(1)
BROADCAST = b"\xff\xff\xff\xff\xff\xff"

# The envelope and the hello are the same in every version, so units can tell who needs updating.
HELLO = const(0)
INVITE = const(1)
ACCEPT = const(2)
REFUSE = const(3)
SYNC = const(4)
FAREWELL = const(5)
REACTION = const(6)

# The body of a refusal.
DECLINED = const(1)
BUSY = const(2)
OTHER_RULES = const(3)
UNKNOWN = const(4)

_MAGIC = b"HF"
_HEADER_BYTES = const(8)
_TAG_BYTES = const(8)
_LONGEST_BYTES = const(250)


def _padded(secret: bytes, pad: bytes) -> bytes:
    # As one long integer, which is far quicker than a loop over the bytes.
    mixed = int.from_bytes(secret, "little") ^ int.from_bytes(pad * 64, "little")
    return mixed.to_bytes(64, "little")


class Key:
    """HMAC-SHA-256 under a secret of at most 64 bytes."""

    def __init__(self, secret: bytes) -> None:
        self._inner = _padded(secret, b"\x36")
        self._outer = _padded(secret, b"\x5c")

    def hmac(self, message: bytes) -> bytes:
        return digest(self._outer + digest(self._inner + message))

    def sign(self, sender: bytes, kind: int, id: bytes, body: bytes = b"") -> bytes:
        """Return a whole frame. The tag covers the sender, so a frame cannot be sent back."""
        data = _MAGIC + bytes((VERSION, kind)) + id + body
        return data + self.hmac(sender + data)[:_TAG_BYTES]

    def signed(self, frame: "Frame") -> bool:
        data = frame.data
        return self.hmac(frame.sender + data[:-_TAG_BYTES])[:_TAG_BYTES] == data[-_TAG_BYTES:]


class Frame:
    """A received frame, split up but not yet trusted."""

    def __init__(self, sender: bytes, data: bytes) -> None:
        self.sender = sender
        self.data = data
        self.version = data[2]
        self.kind = data[3]
        self.id = data[4:_HEADER_BYTES]
        self.body = data[_HEADER_BYTES:-_TAG_BYTES]


def parse(sender: bytes, data: bytes) -> Frame | None:
    fits = _HEADER_BYTES + _TAG_BYTES <= len(data) <= _LONGEST_BYTES
    if fits and data.startswith(_MAGIC) and data[2]:  # no version is below 1
        return Frame(sender, data)
    return None
