"""Stand-in for `errno`, with the ESP32's number for a timeout."""

import errno as _host_errno

ETIMEDOUT = 116


def __getattr__(name: str) -> object:
    return getattr(_host_errno, name)
