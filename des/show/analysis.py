"""This module prints the tables of `analyze`, and the rows of a query."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, islice
from typing import Any

from des.show.table import Table, print_table, shown
from des.show.terminal import say

_MAX_ANSWER_ROWS = 40
_MAX_TACTIC_ROWS = 200
_MAX_QUERY_ROWS = 1000
_WIDEST_CELL = 160
_MANY_COLUMNS = 20
_SHARES = ("share", "hit_rate", "finish_rate", "success_rate", "wins_with", "wins_without")
# Not every ruleset has these, so they are left out where they are empty.
_OPTIONAL = ("encounters", "rolls", "triggers", "effects", "pools", "setbacks")
_GROUPS = ("log", "variant", "label", "actor", "side", "agent")


def print_analysis(headline: str, tables: Mapping[str, Table]) -> None:
    """Print the headline and the first rows of each table. Empty optional tables are skipped."""
    print(headline)
    for name, table in tables.items():
        if name in _OPTIONAL and not table:
            continue
        if name == "firsts" and all(row["gap"] is None for row in table):  # as in a single fight
            continue
        if name == "time":
            table = _time_in_brief(table)
        elif name == "tactics":
            table = _line_last(table)
        print()
        brief = _in_brief(table)
        print_answer(brief)
        more = len(table) - len(brief)
        if more:
            pooling = "; --by side pools them" if "actor" in table.columns else ""
            print(f"  ... and {more:,} more: --table {name} shows all{pooling}")


def print_answer(table: Table) -> None:
    """Print all of one table of an analysis."""
    names = [name.replace("_", " ") for name in table.columns]
    print_table(replace(table, columns=names), lambda _: _answer_cells(table))


def print_rows(columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Print the first rows of a query as a table, and say if there are more."""
    first_rows = list(islice(rows, _MAX_QUERY_ROWS))
    # A column that is null in every row is noise, in a view as wide as `events`.
    kept = list(range(len(columns)))
    if first_rows and len(columns) > _MANY_COLUMNS:
        kept = [index for index in kept if any(row[index] is not None for row in first_rows)]
    table = Table(
        [columns[index] for index in kept], [[row[index] for index in kept] for row in first_rows]
    )
    print_table(table, lambda _: ([_query_cell(value) for value in row] for row in table.rows))
    if next(rows, None) is not None:
        say(f"note: these are the first {len(first_rows):,} rows; -o FILE or --json gives them all")


def print_rows_as_json(columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Print all the rows of a query as one JSON list, as they come."""
    is_empty = True
    for row in rows:
        record = _json_value(dict(zip(columns, row, strict=True)))
        print("[" if is_empty else ",\n ", json.dumps(record), end="")
        is_empty = False
    print("[]" if is_empty else " ]")


def _json_value(value: object) -> object:
    """Convert any value of DuckDB's to one that JSON can hold."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


def _in_brief(table: Table) -> Table:
    """Return a long table cut down to size. If it counts ticks, the rows with most are kept."""
    indexes = list(range(len(table)))
    ticks_column = next((name for name in table.columns if name.startswith("ticks")), None)
    if ticks_column:
        indexes.sort(key=lambda index: -table[index][ticks_column])
    is_tactics = "line" in table.columns
    max_rows = _MAX_TACTIC_ROWS if is_tactics else _MAX_ANSWER_ROWS
    kept = sorted(indexes[:max_rows])  # back in the table's own order
    return Table(table.columns, [table.rows[index] for index in kept], table.title)


def _time_in_brief(time: Table) -> Table:
    """Return the table of time with one row for each combatant, which lists its phases."""
    phase_column = time.columns.index("phase")  # the columns before it say whose time it is
    share_column = time.columns.index("share")
    rows = []
    for who, phase_rows in groupby(time.rows, lambda row: row[:phase_column]):
        shares = [f"{row[phase_column]} {_whole_percent(row[share_column])}" for row in phase_rows]
        rows.append((*who, ", ".join(shares)))
    return Table([*time.columns[:phase_column], "share of its time"], rows, time.title)


def _line_last(tactics: Table) -> Table:
    """Move the long `line` column of the tactics table to the end."""
    rows = [(*keys, fired, fights, line) for *keys, line, fired, fights in tactics.rows]
    *key_columns, _line, _fired, _fights = tactics.columns
    return Table([*key_columns, "fired", "fights", "line"], rows, tactics.title)


def _answer_cells(table: Table) -> Iterator[list[str]]:
    """Yield each row as text, with a repeated name shown only at the head of its rows."""
    name_columns = len([name for name in table.columns if name in _GROUPS])  # they come first
    row_above = None
    for row in table.rows:
        cells = list(map(_answer_cell, table.columns, row))
        for column in range(name_columns):
            if row_above is None or row[column] != row_above[column]:
                break  # a new group begins, so this name and those after it are shown
            cells[column] = ""
        yield cells
        row_above = row


def _answer_cell(column: str, value: Any) -> str:
    """Format one value as its column calls for: a share, a gap, a count or text."""
    if value is None:
        return "(draw)" if column == "winner" else "-"
    if column in _SHARES:
        return f"{value:.1%}"
    if column.startswith("gap"):
        return f"{value:+z.1%}"
    if column == "fired" and not value:
        return "never"
    if isinstance(value, str):
        return value
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def _whole_percent(share: float) -> str:
    """Format a share as a whole percentage, with "<1%" for one that would round to 0."""
    return "<1%" if share < 0.005 else f"{share:.0%}"


def _query_cell(value: object) -> str:
    """Return a value of a query's result as text, cut short if it is too wide."""
    text = shown(value)
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
