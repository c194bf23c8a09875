"""Finds the serial ports of boards, and says why one cannot be opened."""

import errno
import os
import sys
from collections.abc import Collection

import serial
from serial.tools.list_ports import comports

from host_tools.errors import UserError

ESPRESSIF_VENDOR = 0x303A
# Silicon Labs, WCH, FTDI and Prolific make the USB bridges. Other devices are never disturbed.
_VENDORS = {ESPRESSIF_VENDOR, 0x10C4, 0x1A86, 0x0403, 0x067B}


class PortError(UserError):
    """A port cannot be opened."""


def board_ports() -> list[str]:
    return sorted(port.device for port in comports() if port.vid in _VENDORS)


def require_board_ports() -> list[str]:
    if found := board_ports():
        return found
    raise UserError(
        "No board found. Plug it in, or try another USB cable: many only charge. "
        "On Windows and macOS, a board may need the driver for its USB chip (CP210x or CH340). "
        "If you know its port, name it with --port."
    )


def follow(port: str, earlier_ports: Collection[str]) -> str:
    """Return a board's port after a reset, from which native USB can return under a new name."""
    present = board_ports()
    new = [name for name in present if name not in earlier_ports]
    moved = port in earlier_ports and port not in present and len(new) == 1
    return new[0] if moved else port


def why_closed(port: str) -> PortError:
    """Try a port again to learn the cause, which mpremote keeps to itself."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        return PortError(_advice(port, error))
    return PortError(f"{port} was busy for a moment. Try again.")


def _advice(port: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives only words, and a port in use is a PermissionError.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return (
            f"{port} is busy. Close the program that has it open "
            "(a serial monitor, Thonny, mpremote), and try again."
        )
    if number in (errno.EACCES, errno.EPERM):
        return (
            f"No permission to use {port}. Join its group with "
            f"'sudo usermod -aG {_group_of(port)} $USER', then log out and in again."
        )
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"There is no port {port}. Check the cable, or leave out --port to search."
    return f"Cannot use {port} as a serial port: {error}. Leave out --port to search."


def _group_of(port: str) -> str:
    if sys.platform == "linux":
        import grp

        try:
            if group_id := os.stat(port).st_gid:  # noqa: PTH116
                return grp.getgrgid(group_id).gr_name
        except (OSError, KeyError):
            pass
    return "dialout"
