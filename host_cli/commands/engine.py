"""`holdfast engine`"""

import secrets
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO

import click

from host_cli.commands.options import game_option
from host_tools.firmware import games
from host_tools.scripts import firmware_with, micropython_command

LEVELS = {"beginner": 4, "easy": 1, "normal": 2, "hard": 3}  # as the terms number them
_MODULES = ("host_tools.engine.script", "host_tools.engine.referee", "host_tools.generators")
_CLIP_BYTES = 1024  # well beyond the longest line that the engine accepts


@click.command("engine", short_help="Play the computer over standard input and output.")
@game_option()
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="hard",
    show_default=True,
)
@click.option("--seed", type=int, help="Makes its choices repeatable.")
def command(game: str, level: str, seed: int | None) -> None:
    """Run the firmware's computer player on MicroPython, over standard input and output.

    \b
    Each line gets one line back, or `error REASON`:
      rules                    the grid and the fleet
      new, again               a game against a stranger, or the same opponent
      place                    its Sea Battle fleet
      shoot                    its next square; in Salvo, ask up to five times
      miss, hit, sunk NAME     the answer to the oldest shot that has none
      move                     in Armada, a shot or a power, and its squares
      echo N, lost NAME        the answer to a sonar; one of its own ships has sunk
      attack MINE THEIRS       its Express move; a line is ship ids joined by commas
      rolled F,F,F,F,F,F       the carrier's target, after this first roll
    """  # fmt: skip
    if level == "beginner" and games()[game].family != "sea":
        raise click.UsageError(f"Only Sea Battle has a beginner. For {game}, the gentlest is easy.")
    arguments = game, LEVELS[level], str(secrets.randbits(64) if seed is None else seed)
    with firmware_with(*_MODULES) as folder:
        program = f"from host_tools.engine.script import serve; serve{arguments!r}"
        launch = micropython_command(program, Path())
        engine = subprocess.Popen(launch, cwd=folder, stdin=subprocess.PIPE, bufsize=0)
        Thread(target=_pass_lines, args=[engine.stdin], daemon=True).start()
        raise SystemExit(engine.wait() != 0)


def _pass_lines(engine: IO[bytes]) -> None:
    """Clip long lines here, since MicroPython reads its input a byte at a time."""
    # Not sys.stdin, whose lock this thread would be holding as Python exits.
    with suppress(BrokenPipeError), engine, open(0, "rb", closefd=False) as lines:
        while line := lines.readline(_CLIP_BYTES):
            engine.write(line.removesuffix(b"\n") + b"\n")
            while line and not line.endswith(b"\n"):
                line = lines.readline(64 * _CLIP_BYTES)
