"""This module defines the command `tickfight check`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.exit_codes import BAD_INPUT
from des.cli.options import Game, Json, Ruleset, Sets, Tick, changes_from
from des.show.terminal import print_json, printable, say

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Scenarios, rulesets, catalogs or tactics."),
]


def command(
    files: Files,
    game: Game = None,
    ruleset: Ruleset = None,
    tick: Tick = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Find every mistake in a file, without playing it."""
    from des.config.check.files import check

    changes = changes_from(game, ruleset, tick, sets)
    results = []
    for file in files:
        checked = check(file, set=changes)
        results.append(checked)
        for problem in checked.problems:
            say(f"error: {problem}")
        if not json:
            print(printable(checked.verdict()), flush=True)
            for note in checked.notes:
                print(printable(f"  note: {note}"))
    if json:
        print_json([checked.to_dict() for checked in results])
    if not all(checked.ok for checked in results):
        raise typer.Exit(BAD_INPUT)
