"""This module writes rows as CSV or Parquet files."""

from __future__ import annotations

import codecs
import csv
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from des.documents.problems import Where, input_error
from des.files import AnyPath, atomic_file, atomic_path
from des.outputs import spare_table

if TYPE_CHECKING:
    from des.log.database import Connection
    from des.log.sql import Database

_OPENS_A_FORMULA = ("=", "+", "-", "@")


def is_parquet(path: str | os.PathLike[str]) -> bool:
    """Return whether a path names a Parquet file rather than a CSV one, and refuse any other."""
    name = os.fspath(path)
    if not name.lower().endswith((".csv", ".csv.gz", ".parquet")):
        fix = "End the name in .csv or .parquet"
        raise input_error(Where(name), "a table is saved as CSV or Parquet", fix)
    return name.lower().endswith(".parquet")


def export_rows(
    path: AnyPath, columns: Sequence[str], rows: Sequence[Sequence[Any]], sources: Sequence[Path]
) -> None:
    """Write rows as CSV or Parquet, by the file's name.

    `sources` are logs that it may not replace.
    """
    write = _rows_to_parquet if is_parquet(path) else _write_csv
    write(path, columns, rows, sources)


def export_query(path: AnyPath, database: Database, query: str) -> None:
    """Write the result of a query, however large it is."""
    if is_parquet(path):
        with database.relation(query) as (connection, relation):
            _write_parquet(path, connection, relation, database.paths)
    else:
        _write_csv(path, *database.stream(query), database.paths)


def _rows_to_parquet(
    path: AnyPath, columns: Sequence[str], rows: Sequence[Sequence[Any]], sources: Sequence[Path]
) -> None:
    """Write Python rows to a Parquet file, with a type for each column that suits its values.

    The rows go by way of a temporary JSON file, as DuckDB takes Python's values one at a time.
    """
    import orjson

    from des.log.database import SQL_TYPES, connect, literal, path_literal

    # In the JSON the columns are c0, c1 and so on, as their own names may be any text.
    keys = [f"c{index}" for index in range(len(columns))]
    typed_keys, named_keys = [], []
    for index, (key, name) in enumerate(zip(keys, columns, strict=True)):
        kind = _common_type(row[index] for row in rows)
        typed_keys.append(f"{key}: '{SQL_TYPES.get(kind, 'VARCHAR')}'")
        named_keys.append(f"{key} AS {literal(name)}")
    with tempfile.TemporaryDirectory() as folder, connect() as connection:
        draft = Path(folder, "rows.jsonl")
        with draft.open("wb") as file:
            for row in rows:
                file.write(orjson.dumps(dict(zip(keys, row, strict=False)), default=str) + b"\n")
        options = f"columns = {{{', '.join(typed_keys)}}}, hive_partitioning = false"
        source = f"read_json({path_literal(draft)}, {options})"
        relation = connection.sql(f"SELECT {', '.join(named_keys)} FROM {source}")
        _write_parquet(path, connection, relation, sources)


def _common_type(values: Iterable[object]) -> type:
    """Return the type that can hold all of a column's values, or `str` if they are mixed."""
    kinds = {type(value) for value in values if value is not None}
    if kinds == {int, float}:
        return float
    return kinds.pop() if len(kinds) == 1 else str


def _write_csv(
    path: AnyPath, columns: Sequence[str], rows: Iterable[Sequence[Any]], sources: Sequence[Path]
) -> None:
    """Write rows to a CSV file that a spreadsheet reads as text."""
    # This refuses to replace any file but an earlier version of the same table.
    spare_table(path, columns, is_parquet=False, reading=sources)
    with atomic_file(path) as file:
        # Without the byte order mark, Excel reads names in the machine's own code page.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
        writer.writerow(map(_as_text, columns))
        writer.writerows(map(_as_text, row) for row in rows)


def _write_parquet(
    path: AnyPath, connection: Connection, relation: Any, sources: Sequence[Path]
) -> None:
    """Write the result of a DuckDB query to a Parquet file, whole or not at all."""
    from des.log.database import run_interruptibly

    # This refuses to replace any file but an earlier version of the same table.
    spare_table(path, relation.columns, is_parquet=True, reading=sources)
    with atomic_path(path) as draft:
        options = {"compression": "zstd", "use_tmp_file": False}
        run_interruptibly(connection, lambda: relation.to_parquet(str(draft), **options))


def _as_text(value: object) -> object:
    """Put an apostrophe before text such as =1+1, which a spreadsheet would otherwise run."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(_OPENS_A_FORMULA)
    return f"'{value}" if is_formula else value
