"""Restarting the chip."""

import machine


def restart() -> None:
    machine.reset()


def was_restarted() -> bool:
    """Say whether this run began with a restart, rather than with the power switch."""
    return bool(machine.reset_cause() == machine.HARD_RESET)
