"""This module defines the command `tickfight report`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated

import typer

from des.cli import studies
from des.cli.options import Json
from des.show.terminal import print_json, printable, say


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A log, or a result saved as .json.")],
    out: Annotated[
        str | None,
        typer.Option("--out", "-o", metavar="OUT.html", help="By default, a new name beside FILE."),
    ] = None,
    fight: Annotated[
        int | None,
        typer.Option(
            metavar="K",
            help="Show this fight. By default, a log's curves or a result's typical fight.",
        ),
    ] = None,
    variant: Annotated[
        int | None, typer.Option(metavar="V", help="A log's sweep cell or pairing, from 0.")
    ] = None,
    chances: studies.Chances = False,
    forks: studies.Forks = None,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
    json: Json = False,
) -> None:
    """Make one offline page from a log or a saved result."""
    from des.api.report import write_report
    from des.show.story.turns import Outlook

    outlooks: list[Outlook] = []  # gets the fight's chances, if they are worked out
    page = write_report(
        file,
        out,
        fight=fight,
        variant=variant,
        on_note=lambda note: say(f"note: {note}"),
        chances=chances,
        forks=forks,
        workers=workers,
        cluster=cluster,
        on_chances=outlooks.append,
    )
    if json:
        print_json({"page": str(page)} | (asdict(outlooks[0]) if outlooks else {}))
    else:
        if outlooks:
            for turn in outlooks[0].turning_points:
                print(printable(str(turn)))
        print(printable(f"Page: {page}"))
