"""This module defines the command `tickfight analyze`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_json, say

_WHOLE_LOG = "FROM events"


def command(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="Logs: .jsonl, .jsonl.gz or .parquet.")
    ],
    sql: Annotated[
        str | None,
        typer.Option(metavar="QUERY", help="SQL over events, actions, phases, combatants, fights."),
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
    as_json: Json = False,
) -> None:
    """Say what happened in logged fights and why, or run SQL over them."""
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
    if sql is not None or table == "events":
        _query(logs, _WHOLE_LOG if sql is None else sql, out, as_json)
    else:
        _answer(logs, by or [], table, out, as_json)


def _query(paths: list[str], query: str, out: str | None, as_json: bool) -> None:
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
        say(f"note: {loss}")
    if out is not None:
        export_query(out, database, query)
        say(f"Wrote {out}")
    if as_json:
        print_rows_as_json(*database.stream(query))
    elif out is None:
        print_rows(*database.stream(query))


def _answer(
    paths: list[str], by: list[str], table: str | None, out: str | None, as_json: bool
) -> None:
    """Print or save the default tables for the logs, or just one of them."""
    from des.api.analysis import analyze, open_logs, table_files
    from des.show.analysis import print_analysis, print_answer

    if out is not None:
        table_files(out, table, open_logs(paths))  # refuses a bad path before the work is done
    analysis = analyze(paths, by=by)
    for note in analysis.notes:
        say(f"note: {note}")
    if out is not None:
        say(f"Wrote {', '.join(map(str, analysis.save(out, table)))}")
    if as_json:
        print_json(analysis.to_dict() if table is None else list(analysis.tables[table]))
    elif out is None and table is None:
        print_analysis(analysis.headline, analysis.tables)
    elif out is None and table is not None:
        print_answer(analysis.tables[table])
