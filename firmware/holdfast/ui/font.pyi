# The build makes this module from font.art.
GLYPHS: tuple[bytes, int, int, int]
WIDTHS: bytes
