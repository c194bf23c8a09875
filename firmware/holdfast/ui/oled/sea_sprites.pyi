# The build makes this module from sea_sprites.art.
SIGHT: tuple[bytes, int, int, int]

def __getattr__(name: str) -> tuple[tuple[bytes, int, int, int], ...]: ...
