"""Printing the answers of `analyze`, and the rows of a query."""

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

_MOST_OF_AN_ANSWER = 40
_MOST_LINES = 200
_MOST_OF_A_QUERY = 1000
_WIDEST_CELL = 160
_SHARES = ("share", "hit_rate", "finish_rate", "success_rate", "wins_with", "wins_without")
# Not every ruleset has these, so they are left out where they are empty.
_OPTIONAL = ("rolls", "triggers", "effects", "pools", "setbacks")
_GROUPS = ("log", "variant", "label", "actor", "side", "agent")


def print_analysis(headline: str, tables: Mapping[str, Table]) -> None:
    """Print the headline and the first rows of each table, leaving out optional ones that are
    empty.
    """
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
        print_answer(brief := _in_brief(table))
        if more := len(table) - len(brief):
            pooling = "; --by side pools them" if "actor" in table.columns else ""
            print(f"  ... and {more:,} more: --table {name} shows all{pooling}")


def print_answer(table: Table) -> None:
    """Print all of one table of an analysis."""
    names = [name.replace("_", " ") for name in table.columns]
    print_table(replace(table, columns=names), lambda _: _answer_cells(table))


def print_rows(columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Print the first rows of a query as a table, and say if there are more."""
    top = list(islice(rows, _MOST_OF_A_QUERY))
    # A column that is null in every row is noise, in a view as wide as `events`.
    wide = bool(top) and len(columns) > 20
    kept = [at for at in range(len(columns)) if not wide or any(x[at] is not None for x in top)]
    table = Table([columns[at] for at in kept], [[row[at] for at in kept] for row in top])
    print_table(table, lambda _: ([_query_cell(value) for value in row] for row in table.rows))
    if next(rows, None) is not None:
        say(f"note: these are the first {len(top):,} rows; -o FILE or --json gives them all")


def print_rows_as_json(columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Print all the rows of a query as one JSON list, as they come."""
    opening = "["
    for row in rows:
        print(opening, json.dumps(_plain(dict(zip(columns, row, strict=True)))), end="")
        opening = ",\n "
    print("[]" if opening == "[" else " ]")


def _plain(value: object) -> object:
    """Convert any value of DuckDB's to one that JSON can hold."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


def _in_brief(table: Table) -> Table:
    """Return the first rows of a long table or, if its rows are lost time, the worst of them."""
    kept = list(range(len(table)))
    if loss := next((name for name in table.columns if name.startswith("ticks")), ""):
        kept.sort(key=lambda at: -table[at][loss])
    most = _MOST_LINES if "line" in table.columns else _MOST_OF_AN_ANSWER
    return Table(table.columns, [table.rows[at] for at in sorted(kept[:most])], table.title)


def _time_in_brief(time: Table) -> Table:
    """Return the table of time with one row for each combatant, which lists its phases."""
    keys = time.columns.index("phase")
    rows = [
        (*who, ", ".join(f"{row[keys]} {_percent(row[-1], 0)}" for row in phases))
        for who, phases in groupby(time.rows, lambda row: row[:keys])
    ]
    return Table([*time.columns[:keys], "share of its time"], rows, time.title)


def _line_last(tactics: Table) -> Table:
    """Move the long `line` column of the tactics table to the end."""
    rows = [(*keys, fired, fights, line) for *keys, line, fired, fights in tactics.rows]
    return Table([*tactics.columns[:-3], "fired", "fights", "line"], rows, tactics.title)


def _answer_cells(table: Table) -> Iterator[list[str]]:
    """Yield each row as text, with a repeated name shown only at the head of its rows."""
    groups, above = sum(name in _GROUPS for name in table.columns), None
    for row in table.rows:
        cells = list(map(_answer_cell, table.columns, row))
        # A name is shown once, at the head of its rows.
        for at in range(groups):
            if above is not None and above[: at + 1] == row[: at + 1]:
                cells[at] = ""
        yield cells
        above = row


def _answer_cell(column: str, value: Any) -> str:
    """Format one value as its column calls for: a share, a gap, a count or text."""
    if value is None:
        return "(draw)" if column == "winner" else "-"
    if column in _SHARES:
        return _percent(value, 1)
    if column.startswith("gap"):
        return f"{value:+z.1%}"
    if column == "fired" and not value:
        return "never"
    if isinstance(value, str):
        return value
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def _percent(share: float, places: int) -> str:
    """Format a share as a percentage, with "<1%" for one that would round to 0."""
    return "<1%" if not places and share < 0.005 else f"{share:.{places}%}"


def _query_cell(value: object) -> str:
    """Return a value of a query's result as text, cut short if it is too wide."""
    text = shown(value)
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
