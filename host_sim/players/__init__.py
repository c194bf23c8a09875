"""Scripted people. They look at a unit's screen and press its buttons, and can do nothing else."""

from host_sim.players.player import Player
from host_sim.players.table import play

__all__ = ["Player", "play"]
