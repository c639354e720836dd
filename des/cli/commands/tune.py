"""This module defines the command `tickfight tune`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies

Budget = Annotated[
    int | None, typer.Option(metavar="FIGHTS", help="By default, about a minute's worth.")
]
Vary = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH=LO..HI", help="Search only parameters, as SIDE.params.NAME=0..9."),
]
Out = Annotated[
    list[str] | None,
    typer.Option("--out", "-o", metavar="FILE", help="The tactic as .yaml, or all as .json."),
]


def command(
    scenario: options.ScenarioName,
    side: Annotated[str, typer.Option(metavar="NAME", help="Whose tactic to tune.")],
    budget: Budget = None,
    vary: Vary = None,
    out: Out = None,
    plot: studies.Plot = None,
    log: studies.Log = None,
    seed: options.Seed = None,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    sets: options.Sets = None,
    as_json: options.Json = False,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
) -> None:
    """Search for a better tactic for one side, to see how much the odds depend on play."""
    from des.api.tune import tune

    loaded = options.load_scenario(scenario, game, ruleset, tick, sets)
    ranges = studies.assignments("--vary", vary or [])
    studies.conduct(
        "tune",
        lambda: tune(
            loaded, side, budget, vary=ranges, seed=seed, log=log, workers=workers, cluster=cluster
        ),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
