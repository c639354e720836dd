"""This module defines the command `tickfight timing`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from des.cli import options
from des.show.terminal import Notes, print_json, printable, say


def command(
    scenario: options.ScenarioName = "skirmish",
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Only these sides, members, gear or actions."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Show each option's damage against this member."),
    ] = None,
    game: options.Game = None,
    ruleset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A name or a path; `all` or a,b,c compares several."),
    ] = None,
    tick: options.Tick = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Unused: no die is rolled.")] = None,
    sets: options.Sets = None,
    picture: options.Picture = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --against, plot across ACs: .svg or .png."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show how long each action takes, and where every number comes from."""
    from des.api.timing import timing_of, under_each

    notes = Notes()
    loaded = under_each(
        ruleset,
        lambda ruleset_name: options.load_scenario(scenario, game, ruleset_name, tick, sets, notes),
    )
    result = timing_of(loaded, names or [], against)
    if plot is not None:
        result.plot(plot)
    if picture is not None:
        result.picture(picture)
    if as_json:
        print_json(result.to_dict())
    else:
        print(printable(str(result)))
    if picture is not None:
        say(f"Picture: {picture}")
    if plot is not None:
        say(f"Plot: {plot}")
