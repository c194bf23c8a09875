# The build makes this module from label_sprites.art.
LETTERS: tuple[tuple[bytes, int, int, int], ...]
NUMBERS: tuple[tuple[bytes, int, int, int], ...]
