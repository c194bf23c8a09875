"""ESP-NOW as a pipe that may lose anything but never blocks. Only `expect` raises."""

import esp32
import espnow
import machine
import micropython
import network
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_PEERS_MOST = const(4)
_SENDERS_MOST = const(40)  # more than a classroom; each takes 75 bytes
# A send blocks for two seconds once the driver's queue is full, so never fill it.
_IN_FLIGHT_MOST = const(4)
_FAILURES_MOST = const(5)
_PATIENCE_MS = const(4000)
_LONGEST_PATIENCE_MS = const(8000)
_SYSTEM_HEAP_LEAST_BYTES = const(4000)


class RadioError(Exception):
    """Only a reset will bring the radio back."""


def own_address() -> bytes:
    return bytes(machine.unique_id())


def system_free_bytes() -> int:
    """Return what Wi-Fi and the system have left, outside the Python heap."""
    return sum(region[1] for region in esp32.idf_heap_info(esp32.HEAP_DATA))


class Radio:
    def __init__(self, channel: int, txpower: float) -> None:
        self._channel = channel
        self._txpower = txpower
        self._espnow = espnow.ESPNow()
        self._station: network.WLAN | None = None
        self._queue_room: bytearray | None = None
        self._peers: list[bytes] = []
        self._failures = 0
        self._senders_most = _SENDERS_MOST
        self._fault: Exception | None = None
        self._silent_ms = 0
        self._patience_ms = _PATIENCE_MS
        self.on = False
        self.sender = b""
        self.strength_dbm = 0  # of the last packet
        self.packets = 0  # sent or received, since this was last cleared
        self.power(True)
        self.mac = own_address()

    def power(self, on: bool) -> None:
        """A radio that fails to start stays off, so a unit can still boot, and play alone."""
        if on == self.on or self._fault:
            return
        try:
            if on:
                station = self._station = network.WLAN(network.WLAN.IF_STA)
                network.WLAN(network.WLAN.IF_AP).active(False)
                station.active(False)
                station.active(True)
                station.disconnect()
                station.config(channel=self._channel, pm=station.PM_NONE, txpower=self._txpower)
                self._queue_room = None
                self._espnow.active(True)
                self.on = True
            else:
                self.shut_down()
                # Each start takes the queue from the heap in one piece, so keep its room.
                self._queue_room = bytearray(self._espnow.config("rxbuf"))
        except (MemoryError, OSError, RuntimeError) as error:
            self._fault = error
            self.shut_down()

    def shut_down(self) -> None:
        """Stop, and free the queue's room, which is about enough to load the crash handler."""
        self.on = False
        self._queue_room = None
        self._failures = 0
        try:
            self._espnow.active(False)
            if self._station:
                self._station.active(False)
            self._peers.clear()
        except (MemoryError, OSError, RuntimeError) as error:
            self._fault = error

    def restart(self) -> None:
        self.power(False)
        self.power(True)

    def expect(self, elapsed_ms: int) -> None:
        """Count time in which something should be heard. A receiver can go deaf until restarted.

        Raise RadioError if it cannot start, or is deaf because Wi-Fi has no memory left.
        """
        if self._fault:
            raise RadioError(repr(self._fault))
        self._silent_ms += elapsed_ms
        if self._silent_ms > self._patience_ms:
            self._silent_ms = 0
            free_bytes = system_free_bytes()
            if free_bytes < _SYSTEM_HEAP_LEAST_BYTES:
                raise RadioError(f"Wi-Fi has only {free_bytes} bytes left")
            # Less and less often, since a restart stalls the buttons and the room may be empty.
            self._patience_ms = min(2 * self._patience_ms, _LONGEST_PATIENCE_MS)
            self.restart()

    def send(self, mac: bytes, data: bytes) -> None:
        if not self.on:
            return
        self.packets += 1
        try:
            if mac not in self._peers:
                if len(self._peers) == _PEERS_MOST:
                    self._espnow.del_peer(self._peers.pop(0))
                self._espnow.add_peer(mac)
                self._peers.append(mac)
            stats = self._espnow.stats()
            if stats[0] - stats[1] < _IN_FLIGHT_MOST:
                self._espnow.send(mac, data, False)
                self._failures = 0
                return
        except OSError:
            self._failures = _FAILURES_MOST
        self._failures += 1
        if self._failures > _FAILURES_MOST:
            self.restart()

    def receive(self) -> bytes | None:
        """Return the next packet, if there is one, and set `sender` and `strength_dbm`."""
        if not (self.on and self._espnow.any()):
            return None
        senders = self._espnow.peers_table
        try:
            crowded = len(senders) >= self._senders_most
            sender, data = self._read_in_a_crowd() if crowded else self._espnow.irecv(0)
        except ValueError:  # the queue lost its place and was emptied; the peer will send again
            return None
        if sender is None or data is None:
            return None
        self.strength_dbm = senders[sender][0]
        self._silent_ms = 0
        self._patience_ms = _PATIENCE_MS
        self.packets += 1
        self.sender = bytes(sender)
        return bytes(data)

    def ping(self, mac: bytes) -> int | None:
        """Return the strength in dBm of a unit that was heard, if it hears this one too."""
        self.send(mac, b"ping")  # which makes it a peer
        try:
            return (
                int(self._espnow.peers_table[mac][0]) if self._espnow.send(mac, b"ping") else None
            )
        except (KeyError, OSError):
            return None

    def _read_in_a_crowd(self) -> "Sequence[bytes | bytearray | None]":
        """Read a packet, or if its sender is new, lose it and forget all senders.

        MicroPython keeps every sender in `peers_table` until a reset. The table is read-only but
        while one is being added, and stays writable if that fails for want of memory.
        """
        micropython.heap_lock()
        try:
            return self._espnow.irecv(0)
        except MemoryError:
            pass
        finally:
            micropython.heap_unlock()
        senders = self._espnow.peers_table
        try:
            senders.clear()
            self._senders_most = _SENDERS_MOST
        except TypeError:  # after 12 days, the time of any packet needs memory too
            self._senders_most = len(senders) + 1
        return None, None
