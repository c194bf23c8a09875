"""What flashing says to the user, and asks."""

import sys

import click

from host_tools.errors import UserError


def say(message: str) -> None:
    click.echo(message, err=True)


def printable(text: str) -> str:
    """Keep a board's words from steering the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def require_consent(loss: str, yes: bool) -> None:
    """Return only if the user accepts `loss`, a sentence that says what would go."""
    if yes:
        say(loss)
    elif not can_ask():
        raise UserError(f"{loss} Nothing was changed. To go ahead, add --yes.")
    elif not click.confirm(f"{loss} Go ahead?", err=True):
        raise UserError("Nothing was changed.")
