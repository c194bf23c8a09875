import pytest


def slow(*values):
    """Return a case that `make test` leaves to another target."""
    return pytest.param(*values, marks=pytest.mark.slow)
