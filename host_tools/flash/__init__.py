"""Takes a board on a serial port to a working handheld."""
