"""This module defines the command `tickfight analyze`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_json, say

Note = Callable[[str], None]
_WHOLE_LOG = "FROM events"


def command(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="Logs: .jsonl, .jsonl.gz or .parquet.")
    ],
    sql: Annotated[
        str | None,
        typer.Option(
            metavar="QUERY", help="SQL over events, actions, phases, states, combatants, fights."
        ),
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="Split by variant; pool by side or agent. May repeat."),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="One answer in full: outcomes, encounters, firsts, time, interrupts, spells,"
            " shots, weapons, wasted, rolls, triggers, effects, pools, setbacks or tactics."
            " `events` is the log itself.",
        ),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option("--out", "-o", metavar="FILE", help="Save the result as .csv or .parquet."),
    ] = None,
    plot: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Draw curves and maps of the fights, as .png or .svg."),
    ] = None,
    curve: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Plot only this: up, hp, damage, interrupts, time or map. May repeat.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Say what happened in logged fights and why, plot them, or run SQL over them."""
    from des.api.analysis import TABLES
    from des.documents.problems import Where, input_error, unknown
    from des.show.export import is_parquet

    if table is not None and table not in (*TABLES, "events"):
        raise unknown(table, "table", [*TABLES, "events"], Where("--table"))
    if sql is not None and table is not None:
        raise input_error(None, "--sql and --table each choose what is shown", "Give one of them")
    if by and (sql is not None or table == "events"):
        raise input_error(Where("--by"), "it splits the default answers", "In SQL, use GROUP BY")
    if out is not None:
        is_parquet(out)  # refuses any other name before the work is done
    if curve and not plot:
        raise input_error(Where("--curve"), "it chooses what --plot draws", "Add --plot FILE")
    note = cache(lambda text: say(f"note: {text}"))  # plots and tables have notes in common
    if plot:
        _plot(logs, by or [], plot, curve or [], note)
    if sql is not None or table == "events":
        _query(logs, _WHOLE_LOG if sql is None else sql, out, as_json, note)
    elif not plot or table or out or as_json:
        _answer(logs, by or [], table, out, as_json, note)


def _plot(paths: list[str], by: list[str], files: list[str], names: list[str], note: Note) -> None:
    """Save the curves of the logs as each of the picture `files`."""
    from des.api.curves import check_names, curves, picture_kind

    check_names(names)
    for file in files:
        picture_kind(file)  # refuses a bad path before the work is done
    found = curves(paths, by=by)
    for text in found.notes:
        note(text)
    for file in files:
        found.save(file, *names)
        say(f"Wrote {file}")


def _query(paths: list[str], query: str, out: str | None, as_json: bool, note: Note) -> None:
    """Run the user's SQL over the logs, and print or save its rows."""
    from des.api.analysis import losses, open_logs
    from des.log.sql import Database
    from des.outputs import PARQUET_LOG, TABLE, check_target
    from des.show.analysis import print_rows, print_rows_as_json
    from des.show.export import export_query

    logs = open_logs(paths)
    if out is not None:
        check_target(out, TABLE, PARQUET_LOG, reading=[log.path for log in logs])
    database = Database(logs, streaming=query == _WHOLE_LOG)
    for loss in losses(logs):
        note(loss)
    if out is not None:
        export_query(out, database, query)
        say(f"Wrote {out}")
    if as_json:
        print_rows_as_json(*database.stream(query))
    elif out is None:
        print_rows(*database.stream(query))


def _answer(
    paths: list[str], by: list[str], table: str | None, out: str | None, as_json: bool, note: Note
) -> None:
    """Print or save the default tables for the logs, or just one of them."""
    from des.api.analysis import analyze, open_logs, table_files
    from des.show.analysis import print_analysis, print_answer

    if out is not None:
        table_files(out, table, open_logs(paths))  # refuses a bad path before the work is done
    analysis = analyze(paths, by=by)
    for text in analysis.notes:
        note(text)
    if out is not None:
        say(f"Wrote {', '.join(map(str, analysis.save(out, table)))}")
    if as_json:
        print_json(analysis.to_dict() if table is None else list(analysis.tables[table]))
    elif out is None and table is None:
        print_analysis(analysis.headline, analysis.tables)
    elif out is None and table is not None:
        print_answer(analysis.tables[table])
