"""What runs inside a unit's MicroPython process, underneath the firmware."""
