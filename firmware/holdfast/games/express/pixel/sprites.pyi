# The build makes this module from sprites.art.
FACES: tuple[tuple[bytes, int, int, int], ...]
AGAIN: tuple[bytes, int, int, int]
DIE: tuple[bytes, int, int, int]
SHIELD: tuple[bytes, int, int, int]
