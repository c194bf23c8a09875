"""Runs what is typed at the REPL. The host's `repl.py` does the listening and the prompting."""

import json
import sys
from collections import namedtuple

from . import inspector, link, machine, os, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Uname = namedtuple("_Uname", ("sysname", "nodename", "release", "version", "machine"))


def serve(job: bytes, tracebacks: "Any") -> None:
    """Run each job: a line of JSON, then source code."""
    while True:
        try:
            _run(job)
        except SystemExit:
            machine.soft_reset()
        except BaseException as error:
            sys.print_exception(error, tracebacks)
        job = link.ask(wire.HALT)


def _run(job: bytes) -> None:
    header, source = job.split(b"\n", 1)
    link.now_us, mode, uname = json.loads(header)
    os.uname = lambda: _Uname(*uname)  # type: ignore[attr-defined]
    exec(compile(source, "<stdin>", mode), inspector.main_globals)
