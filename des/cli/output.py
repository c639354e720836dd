"""Printing. Users' text stays text: no markup is read in it, and no control code gets through."""

from __future__ import annotations

import json
import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(note: str) -> None:
    """A note, on standard error."""
    print(printable(note), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def console(stderr: bool = False) -> Console:
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # so that it ends like any other command

    # Into a pipe or a file, tables keep their full width.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Plain(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)
