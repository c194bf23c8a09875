"""An amplifier on I2S, which is given a square wave a note at a time."""

from machine import I2S, Pin
from micropython import const

_SAMPLES_A_SECOND = const(32_000)
# Room for four notes, so that no write waits. The port sends silence when it runs dry.
_QUEUE_BYTES = const(16_384)
_PIECE_BYTES = const(1280)  # a write of less than two DMA buffers may leave one half empty


class Speaker:
    def __init__(self, clock: Pin, word_select: Pin, data: Pin) -> None:
        self._piece = memoryview(bytearray(_PIECE_BYTES))  # made once: a heap in use has no room
        self._bus = I2S(
            0,
            sck=clock,
            ws=word_select,
            sd=data,
            mode=I2S.TX,
            bits=16,
            format=I2S.MONO,
            rate=_SAMPLES_A_SECOND,
            ibuf=_QUEUE_BYTES,
        )

    def tone(self, hz: int, for_ms: int, volume: int) -> None:
        if hz:
            samples = (_SAMPLES_A_SECOND + hz // 2) // hz
            high = 1 << 2 * volume - 2  # the loudest is an eighth of full scale
            wave = bytes((0, high)) * (samples // 2) + bytes((0, 256 - high)) * (
                samples - samples // 2
            )
            piece = self._piece[: _PIECE_BYTES // len(wave) * len(wave)]
            for at in range(0, len(piece), len(wave)):
                piece[at : at + len(wave)] = wave
            for _ in range(2 * _SAMPLES_A_SECOND // 1000 * for_ms // len(piece)):
                self._bus.write(piece)
