"""The commands that play many fights share these options and steps."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from des.cli.exit_codes import INTERRUPTED
from des.cli.options import assignment
from des.show.terminal import print_json, say

if TYPE_CHECKING:
    from des.api.result import Result

Measures = Annotated[
    list[str] | None,
    typer.Option("--measure", metavar="NAME", help="Also report this, as in party.deaths."),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="By default, every core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")]
Chances = Annotated[
    bool, typer.Option("--chances", help="Work out each side's chance through the fight.")
]
Forks = Annotated[
    int | None, typer.Option(metavar="N", help="Of each moment, for --chances. [default: 400]")
]
Log = Annotated[
    str | None, typer.Option(metavar="FILE", help="Log every fight, to .jsonl or .jsonl.gz.")
]
Out = Annotated[
    list[str] | None,
    typer.Option("--out", "-o", metavar="FILE", help="Save as .json, .csv or .parquet."),
]
Plot = Annotated[list[str] | None, typer.Option(metavar="FILE", help="Plot to .png or .svg.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Start afresh, though --out holds another study.")
]
Precision = Annotated[
    float | None,
    typer.Option(metavar="SHARE", help="Play until rates are this sure. [default: 0.01]"),
]


def assignments(flag: str, written: list[str]) -> dict[str, str]:
    """Return the value for each PATH, from a flag that may be repeated."""
    from des.documents.document import slug
    from des.documents.problems import input_error, quote

    values: dict[str, str] = {}
    for argument in written:
        path, value = assignment(flag, argument)
        if slug(path) in map(slug, values):
            raise input_error(path, f"{quote(path)} is given twice", "Join its values with commas")
        values[path] = value
    return values


def conduct(
    kind: str,
    study: Callable[[], Result],
    as_json: bool,
    files: Sequence[str],
    log: str | None,
    resumes: Sequence[str] = (),
) -> None:
    """Play a study by calling `study`, save its result as each of `files`, and print it.

    The paths are checked first, so that no work is wasted. `kind` is the command's name, and
    `resumes` are the files that the study saves and resumes by itself. After Ctrl-C, this prints
    what is known so far and exits.
    """
    from des.api.saved import check_targets
    from des.api.studies import Interrupted
    from des.documents.problems import Where, input_error
    from des.study.checkpoint import checkpoint_path

    check_targets([*files, *resumes], kind)
    checkpoints = [str(checkpoint_path(path)) for path in resumes]
    result_paths = (*files, *resumes, *checkpoints)
    if log is not None and os.path.realpath(log) in map(os.path.realpath, result_paths):
        raise input_error(Where(log), "the log and the result need a file each", "Rename one")
    try:
        result = study()
    except Interrupted as stop:
        _show(stop.result, as_json)
        resume_hint = " The same command goes on from there." if resumes else ""
        say(f"Stopped after {stop.result.fights:,} fights.{resume_hint}")
        raise typer.Exit(INTERRUPTED) from None
    try:
        for path in files:
            result.save(path)
    finally:  # the figures are shown even if they cannot be saved
        _show(result, as_json)


def _show(result: Result, as_json: bool) -> None:
    """Print a study's result on standard output, and its notes on standard error."""
    from des.show.results import print_result

    if as_json:
        print_json(result.to_json())
    else:
        print_result(result)
    sys.stdout.flush()
    for note in result.notes:
        say(f"note: {note}")
