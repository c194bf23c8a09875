"""What can go wrong with a simulated unit."""


class UnitError(RuntimeError):
    """A unit's process got stuck or died. The unit stays halted until it is restarted."""


class PeekError(RuntimeError):
    """An expression could not be evaluated in a unit."""
