"""This module defines the command `tickfight check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from des.cli.exit_codes import BAD_INPUT
from des.cli.options import Game, Json, Ruleset, Sets, Tick, changes_from
from des.show.terminal import print_json, printable, say

if TYPE_CHECKING:
    from des.config.scenario import Changes

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Scenarios, rulesets, catalogs or tactics."),
]


def command(
    files: Files,
    member: Annotated[
        str | None,
        typer.Option(
            "--sheet", metavar="MEMBER", help="Show this member's sheet, as it is played."
        ),
    ] = None,
    game: Game = None,
    ruleset: Ruleset = None,
    tick: Tick = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Find every mistake in a file, without playing it."""
    from des.config.check.files import check

    changes = changes_from(game, ruleset, tick, sets)
    if member is not None:
        _show_sheet(files, member, changes, json)
        return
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


def _show_sheet(files: list[str], member: str, changes: Changes, json: bool) -> None:
    """Print one member's sheet, and as notes the scenario's warnings that are not on any sheet."""
    from des.api.sheet import sheet
    from des.config.scenario import load
    from des.documents.problems import input_error

    if len(files) > 1:
        raise input_error(None, "--sheet is for one scenario", "Name only one file")
    scenario = load(files[0], set=changes)
    shown = sheet(scenario, member)
    for warning in scenario.warnings:
        if not warning.startswith("not played for "):
            say(f"note: {warning}")
    if json:
        print_json(shown.to_dict())
    else:
        print(printable(str(shown)))
