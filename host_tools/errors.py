"""Failures that are for the user to fix."""


class UserError(Exception):
    """Bad input or a bad environment. The command line prints the message and exits 2."""
