"""This module defines the command `tickfight tournament`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes


def command(
    scenarios: Annotated[
        list[str], typer.Argument(metavar="SCENARIO...", help="Paths, or bundled names.")
    ],
    agents: Annotated[list[str], typer.Option(metavar="A,B,C", help="Names or paths.")],
    n: Annotated[
        int,
        typer.Option("-n", "--fights", metavar="N", help="Fights of a pair, half from each side."),
    ] = 400,
    game: options.Game = None,
    rulesets: Annotated[
        list[str] | None,
        typer.Option("--ruleset", "--rulesets", metavar="A,B", help="One ruleset or more."),
    ] = None,
    measures: studies.Measures = None,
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
    """A round robin of agents with sides swapped, and ratings. With --out, it can be resumed."""
    from des.api.tournament import tournament
    from des.documents.document import text
    from des.documents.problems import Where
    from des.study.axes import split

    ruleset_names: list[str | None] = [*split(",".join(rulesets or []))]
    notes = Notes()
    loaded = [
        options.load_scenario(name, game, ruleset, tick, sets, notes)
        for name in scenarios
        for ruleset in ruleset_names or [None]  # None keeps the scenario's own
    ]
    entrants = text(",".join(agents), Where("--agents", trusted=True))
    studies.conduct(
        "tournament",
        lambda: tournament(
            loaded,
            entrants,
            n,
            seed=seed,
            measures=measures or (),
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
