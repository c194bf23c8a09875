"""`python -m dev TOOL`, which is what the make targets run."""

import click

from host_cli.lazy_group import LazyGroup
from host_tools.interpreter import find_micropython

main = LazyGroup(
    {
        "battery": "dev.battery.command",
        "display-pictures": "dev.pictures.displays",
        "film": "dev.pictures.match_film",
        "fuzz": "dev.fuzz.runner",
        "install-check": "dev.install_check",
        "pace": "dev.pace",
        "powercuts": "dev.powercuts.command",
        "profile": "dev.profile",
        "site-bench": "dev.site.bench",
        "soak": "dev.long_soak",
        "strength": "dev.strength.command",
        "wiring": "dev.wiring_pages",
        "words": "dev.micropython_words",
    }
)


@main.command()
def micropython() -> None:
    """Find or fetch MicroPython now, so that a failure is told once and not by every test."""
    click.echo(find_micropython())


if __name__ == "__main__":
    main(prog_name="python -m dev")
