"""Armada: Sea Battle in which four ships each have a power. Loaded only for that game."""
