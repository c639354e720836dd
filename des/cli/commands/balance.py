"""This module defines the command `tickfight balance`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes


def command(
    scenario: options.ScenarioName,
    vary: Annotated[
        list[str], typer.Option(metavar="PATH=LO..HI", help="The value to find, and its range.")
    ],
    target: Annotated[
        list[str],
        typer.Option(metavar="NAME=VALUE", help="A side's share of decided fights, or a measure."),
    ],
    across: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUES", help="Find it at each value of this second PATH."),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", "--fights", metavar="N", help="The most fights of any one value."),
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Know the answer's rates this well. [default: 0.025]"),
    ] = None,
    measures: studies.Measures = None,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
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
    """Find the value that gives a win rate or a measure."""
    from des.api.balance import balance

    notes = Notes()
    loaded = options.load_scenario(scenario, game, ruleset, tick, sets, notes)
    axis = studies.assignments("--vary", vary)
    aim = studies.assignments("--target", target)
    second_axis = studies.assignments("--across", across) if across else None
    studies.conduct(
        "balance-curve" if across else "balance",
        lambda: balance(
            loaded,
            axis,
            aim,
            n,
            across=second_axis,
            precision=precision,
            seed=seed,
            measures=measures or (),
            log=log,
            workers=workers,
            cluster=cluster,
            on_warning=notes.say,
        ),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
