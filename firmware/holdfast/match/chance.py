"""As many fair random numbers as are wanted, from one seed."""

from holdfast.match.log import digest


class Chance:
    """A SHA-256 chain. The same seed gives the same numbers on every unit."""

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
                self._pool = digest(self._state + b"\0")
                self._state = digest(self._state + b"\1")
                self._used = 0
            byte = self._pool[self._used]
            self._used += 1
            # The last few values of a byte would favour the low numbers.
            if byte < 256 - 256 % limit:
                return byte % limit
