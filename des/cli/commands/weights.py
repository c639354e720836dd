"""This module defines the command `tickfight weights`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes


def command(
    scenario: options.ScenarioName,
    member: Annotated[str, typer.Argument(metavar="MEMBER", help="Whose numbers to weigh.")],
    n: Annotated[
        int | None, typer.Option("-n", "--fights", metavar="N", help="Fights of each step.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Play until each is this sure. [default: 0.005]"),
    ] = None,
    measures: Annotated[
        list[str] | None,
        typer.Option("--measure", metavar="NAME", help="Weigh in this, in place of wins."),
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
    """What a hit point, a tick, or a step of any other number is worth to one member."""
    from des.api.weights import weights
    from des.documents.problems import Where, input_error

    if measures and len(measures) > 1:
        raise input_error(
            Where("--measure"), "weights are in one measure at a time", "Give only one"
        )
    notes = Notes()
    loaded = options.load_scenario(scenario, game, ruleset, tick, sets, notes)
    studies.conduct(
        "weights",
        lambda: weights(
            loaded,
            member,
            n,
            precision=precision,
            seed=seed,
            measure=measures[0] if measures else None,
            log=log,
            workers=workers,
            cluster=cluster,
            on_warning=notes.say,
        ),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
