"""This module defines the command `tickfight verify`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.exit_codes import FAILED
from des.cli.options import Json
from des.show.terminal import print_json, printable, say


def command(
    log: Annotated[str, typer.Argument(metavar="LOG", help="A .jsonl, .jsonl.gz or .parquet log.")],
    agents: Annotated[
        list[str] | None,
        typer.Option("--agent", metavar="PATH", help="A Python agent that the log names."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a log again, and name the first line that differs.

    The exit status is 0 if the log is whole and none does, and otherwise 1.
    """
    from des.api.verify import verify

    verdict = verify(log, agents=agents or [])
    for note in verdict.notes:
        say(f"note: {note}")
    if as_json:
        print_json(verdict.to_dict())
    else:
        print(printable(str(verdict)))
    if not verdict:
        raise typer.Exit(FAILED)
