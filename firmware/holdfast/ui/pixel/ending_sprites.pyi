# The build makes this module from ending_sprites.art.
SPARKS: tuple[tuple[bytes, int, int, int], ...]

def __getattr__(name: str) -> tuple[bytes, int, int, int]: ...
