"""`python -m host_tools.powercuts`"""

from host_tools.powercuts.command import command

command()
