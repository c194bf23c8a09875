"""The page that `holdfast sim` serves: a room's units, live in a browser."""

from host_sim.web.launch import run_simulator
from host_sim.web.server import PageServer, listen

__all__ = ["PageServer", "listen", "run_simulator"]
