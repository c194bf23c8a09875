# The build makes this module from power_sprites.art.
PLANE: tuple[bytes, int, int, int]
SHELL: tuple[bytes, int, int, int]
TORPEDOES: tuple[tuple[bytes, int, int, int], ...]
LARGE_PLANE: tuple[bytes, int, int, int]
LARGE_SHELL: tuple[bytes, int, int, int]
LARGE_TORPEDOES: tuple[tuple[bytes, int, int, int], ...]
