"""This module shows a fight as text: its title, then its story in two columns."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from des.show.story.lines import HEADING, Line, in_columns
from des.show.terminal import console, printable
from des.study.run import RunData

_STYLES = {"miss": "dim", "boon": "green", "down": "red", "break": "bold yellow", "end": "bold"}
_STYLES["turn"] = "bold magenta"
_STYLES[HEADING] = "bold underline"


def title(run: RunData) -> str:
    """Return the names of a fight's scenario, game and ruleset, as a title."""
    return f"{run.scenario.name}, {run.scenario.rules}"


def dice(run: RunData) -> str:
    """Return the seed, and the fight's number if it is not the first."""
    return f"seed {run.seed}" + (f", fight {run.fight}" if run.fight else "")


def describe(run: RunData, story: Sequence[Line]) -> str:
    """Return the title and the story, as plain text."""
    lines = [f"{title(run)} ({dice(run)})", *([] if run.scenario.is_day else [""])]
    for time, line in in_columns(story):
        lines += ["", line.text] if line.kind == HEADING else [f"{time}  {line.text}"]
    return "\n".join(lines)


def print_story(run: RunData, story: Sequence[Line]) -> None:
    """Print a fight's story. A terminal gets colours, and long lines folded beside their times."""
    if not sys.stdout.isatty():
        print(printable(describe(run, story)))
        return
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for time, line in in_columns(story):
        if line.kind == HEADING and grid.row_count:
            grid.add_row()
        grid.add_row(Text(printable(time)), Text(printable(line.text), _STYLES.get(line.kind, "")))
    console().print(Text(printable(f"{title(run)} ({dice(run)})\n"), "bold"), grid, sep="")
