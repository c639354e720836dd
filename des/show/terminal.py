"""These functions print users' text safely: no markup is read, and control codes are escaped."""

from __future__ import annotations

import io
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and newline


def printable(text: str) -> str:
    """Return the text with each control code written as an escape sequence."""
    return _CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", text)


def say(note: str) -> None:
    """Print a note on standard error. If nobody reads that any more, the work still goes on."""
    try:
        print(printable(note), file=sys.stderr, flush=True)
    except BrokenPipeError:
        # Point standard error at nothing, so that later writes and the last flush do not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def print_styled(text: str, style: str) -> None:
    """Print text, in the style if the output is a terminal.

    Output to a pipe or a file is printed plainly, which saves the time of importing `rich`.
    """
    if sys.stdout.isatty():
        console().print(printable(text), style=style, soft_wrap=True)
    else:
        print(printable(text))


def print_file(content: str) -> None:
    """Print the content of a file that Tickfight may read back, such as a scenario.

    Redirected output is written as UTF-8 whatever the locale, as that is how files are read.
    """
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(printable(content), flush=True)


def print_json(value: object) -> None:
    """Print a value as indented JSON."""
    print(json.dumps(value, indent=2, allow_nan=False))


def console() -> Console:
    """Return a rich console that reads no markup, for when standard output is a terminal."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # so that it ends like any other command

    return Plain(markup=False, emoji=False, highlight=False)


class NoteWarning(UserWarning):
    """This is a warning in Python, and a note on the command line."""


@contextmanager
def printing_note_warnings() -> Iterator[None]:
    """Print each `NoteWarning` once, as a note. Other warnings are shown as usual."""
    notes, show_as_usual = Notes(), warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:
        if isinstance(message, NoteWarning):
            notes.say(str(message))
        else:
            show_as_usual(message, *details)

    with warnings.catch_warnings(action="always", category=NoteWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


class Notes:
    """This class prints each note once, however many scenarios or variants give rise to it."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def say(self, note: str) -> None:
        """Print a note on standard error, unless it has been printed already."""
        if note not in self._said:
            self._said.add(note)
            say(f"note: {note}")
