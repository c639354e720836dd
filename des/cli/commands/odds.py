"""This module defines the command `tickfight odds`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies


def command(
    scenario: options.ScenarioName,
    n: Annotated[
        int | None, typer.Option("-n", "--fights", metavar="N", help="Play exactly so many.")
    ] = None,
    precision: studies.Precision = None,
    measures: studies.Measures = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose best and worst fights to pick.")
    ] = None,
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
    """Play many fights: who wins, how surely, how fast, at what cost."""
    from des.api.odds import odds

    loaded = options.load_scenario(scenario, game, ruleset, tick, sets)
    studies.conduct(
        "odds",
        lambda: odds(
            loaded,
            n,
            precision=precision,
            seed=seed,
            measures=measures or (),
            side=side,
            log=log,
            workers=workers,
            cluster=cluster,
        ),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
