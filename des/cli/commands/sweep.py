"""This module defines the command `tickfight sweep`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes


def command(
    scenario: options.ScenarioName,
    vary: Annotated[
        list[str],
        typer.Option(metavar="PATH=VALUES", help="An axis: a,b,c or LO..HI or LO..HI:STEP."),
    ],
    n: Annotated[
        int, typer.Option("-n", "--fights", metavar="N", help="Fights of each variant.")
    ] = 2000,
    measures: studies.Measures = None,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Whose wins to follow.")] = None,
    within_rows: Annotated[
        bool,
        typer.Option(
            "--within-rows", help="Compare along the last axis, for each value of the rest."
        ),
    ] = False,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    out: studies.Out = None,
    plot: studies.Plot = None,
    overwrite: studies.Overwrite = False,
    log: studies.Log = None,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """The odds over a grid of variants, on paired seeds. With --out, it can be resumed."""
    from des.api.sweep import sweep

    notes = Notes()
    loaded = options.load_scenario(scenario, game, ruleset, tick, sets, notes)
    axes = studies.assignments("--vary", vary)
    studies.conduct(
        "sweep",
        lambda: sweep(
            loaded,
            axes,
            n,
            seed=seed,
            measures=measures or (),
            side=side,
            within_rows=within_rows,
            out=out,
            overwrite=overwrite,
            log=log,
            workers=workers,
            cluster=cluster,
            on_warning=notes.say,
        ),
        as_json,
        plot or [],
        log,
        resumes=out or [],
    )
