"""This module defines the command `tickfight compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from des.cli import options, studies
from des.show.terminal import Notes

if TYPE_CHECKING:
    from des.config.scenario import ScenarioLike


def command(
    first: Annotated[str, typer.Argument(metavar="LOG|SCENARIO", help="A log, or a scenario.")],
    second: Annotated[str | None, typer.Argument(metavar="[LOG]", help="The other log.")] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=A,B", help="A scenario's two values. Several change together."),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", "--fights", metavar="N", help="Of each variant. [default: 1000]"),
    ] = None,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Whose wins to follow.")] = None,
    variants: Annotated[
        str | None, typer.Option(metavar="A,B", help="Which of the logs' variants, from 0.")
    ] = None,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    out: Annotated[
        list[str] | None,
        typer.Option("--out", "-o", metavar="FILE", help="Save as .html, .json, .csv or .parquet."),
    ] = None,
    plot: studies.Plot = None,
    log: studies.Log = None,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Say what differs between two variants, and what goes with the change in wins."""
    from des.api.compare import compare, refuse_set_and_varied
    from des.documents.problems import Where, input_error, quote

    notes = Notes()
    source: ScenarioLike = first
    varied = studies.assignments("--vary", vary) if vary else None
    if varied:
        refuse_set_and_varied(options.changes_from(game, ruleset, tick, sets), varied)
        source = options.load_scenario(first, game, ruleset, tick, sets, notes)
    try:
        numbers = None if variants is None else [int(word) for word in variants.split(",")]
    except ValueError:
        cause = f"{quote(variants)} is not two numbers"
        raise input_error(Where("--variants"), cause, "Write them as in 0,3") from None
    # With logs, these are passed on only to be refused.
    changes = None if vary else dict(options.changes_from(None, None, None, sets)) or None
    studies.conduct(
        "compare",
        lambda: compare(
            source,
            second,
            n,
            vary=varied,
            seed=seed,
            side=side,
            variants=numbers,
            game=None if vary else game,
            ruleset=None if vary else ruleset,
            tick=None if vary else tick,
            set=changes,
            log=log,
            workers=workers,
            cluster=cluster,
            on_warning=notes.say,
        ),
        as_json,
        [*(out or []), *(plot or [])],
        log,
    )
