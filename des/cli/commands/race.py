"""This module defines the command `tickfight race`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes


def command(
    scenario: options.ScenarioName,
    first: Annotated[str, typer.Argument(metavar="FIRST", help="As in Ilsa.longbow.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="As in Morwen.fireball.")],
    head_start: Annotated[
        str | None,
        typer.Option(metavar="LO..HI", help="Native ticks by which FIRST begins sooner."),
    ] = None,
    n: Annotated[
        int, typer.Option("-n", "--fights", metavar="N", help="Fights at each head start.")
    ] = 400,
    game: options.Game = None,
    ruleset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A name or a path; `all` or a,b,c compares several."),
    ] = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    out: studies.Out = None,
    plot: studies.Plot = None,
    log: studies.Log = None,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Which of two actions lands first, and whether it interrupts, at each head start."""
    from des.api.race import race_of
    from des.api.studies import Options
    from des.api.timing import under_each

    notes = Notes()
    loaded = under_each(
        ruleset, lambda name: options.load_scenario(scenario, game, name, tick, sets, notes)
    )
    shared = Options(log=log, workers=workers, cluster=cluster, on_warning=notes.say)
    studies.conduct(
        "race",
        lambda: race_of(loaded, first, second, head_start, n, seed, shared),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
