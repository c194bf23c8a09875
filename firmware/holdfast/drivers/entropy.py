"""Randomness that stays good while the radio is off."""

from hashlib import sha256


class Entropy:
    """A SHA-256 chain. Seed it while the radio is on, when `os.urandom` is truly random."""

    def __init__(self, seed: bytes) -> None:
        self._state = seed
        self._pool = b""
        self._used = 0

    def take(self, count: int) -> bytes:
        return bytes([self.below(256) for _ in range(count)])

    def below(self, limit: int) -> int:
        """Return a number from 0 to limit - 1, each as likely. The limit is at most 256."""
        while True:
            if self._used == len(self._pool):
                self._pool = sha256(self._state + b"\0").digest()
                self._state = sha256(self._state + b"\1").digest()
                self._used = 0
            byte = self._pool[self._used]
            self._used += 1
            if byte < 256 - 256 % limit:
                return byte % limit
