"""This module runs users' own SQL over logs."""

from __future__ import annotations

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from des.documents.problems import Where, input_error
from des.log import states
from des.log.batches import each_batch
from des.log.database import FETCH_ROWS, Connection, connect, path_literal, run_interruptibly
from des.log.reader import LogReader
from des.log.views import VIEWS, add_views

T = TypeVar("T")
Rows = Iterator[tuple[Any, ...]]
_PART_ROWS = 32_768  # a row group is held whole as it is written


class Database:
    """A database holds checked logs as Parquet, in a temporary folder that is deleted with it.

    Set `streaming` for queries that pass every row on. These get one thread, as more would read
    ahead of the thread that writes, and hold what they read in memory.
    """

    def __init__(self, logs: Sequence[LogReader], streaming: bool = False) -> None:
        """Convert the logs to Parquet, a file for each batch, and create the views over them."""
        folder = Path(tempfile.mkdtemp(prefix="tickfight-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)

        def save_batch(connection: Connection, number: int) -> str:
            part = folder / f"{number}.parquet"
            connection.table("events").to_parquet(str(part), row_group_size=_PART_ROWS)
            return path_literal(part)

        self._folder = folder
        self._parts = [part for _, _, part in each_batch(logs, folder, save_batch)]
        self._has_states = False
        self.paths = [log.path for log in logs]
        self._connection = connect(folder, threads=1) if streaming else connect(folder)
        self._connection.execute(f"CREATE VIEW events AS {_from_files(self._parts)}")
        add_views(self._connection)

    def stream(self, query: str) -> tuple[list[str], Rows]:
        """Run a query, and return its columns and an iterator over its rows."""
        with _query_errors():
            self._prepare(query)
            result = self._interruptibly(lambda: self._connection.execute(_not_empty(query)))
            columns = [column[0] for column in result.description or ()]

        def rows() -> Rows:
            with _query_errors():
                while chunk := self._interruptibly(lambda: result.fetchmany(FETCH_ROWS)):
                    yield from chunk

        return _unique_names(columns), rows()

    @contextmanager
    def relation(self, query: str) -> Iterator[tuple[Connection, Any]]:
        """Yield the connection, and the query as a DuckDB relation that has yet to run.

        DuckDB's errors inside the `with` block become input errors about the query.
        """
        with _query_errors():
            self._prepare(query)
            relation = self._interruptibly(lambda: self._connection.sql(_not_empty(query)))
            if relation is None:
                raise input_error(Where("the query"), "it gives no table", "End it with a SELECT")
            yield self._connection, relation

    def _prepare(self, query: str) -> None:
        """Save the view `states` a batch at a time, before the first query that may use it.

        Worked out over a whole log at once, it would take memory in proportion to the log.
        """
        if self._has_states or "states" not in query.lower():
            return
        files = [self._folder / f"states-{number}.parquet" for number in range(len(self._parts))]
        with connect(self._folder, threads=1) as connection:
            connection.execute(f"CREATE VIEW events AS {_from_files(self._parts)}")
            connection.execute(f"CREATE TABLE stacking AS {states.STACKING}")
            for part, file in zip(self._parts, files, strict=True):
                connection.execute(f"CREATE OR REPLACE VIEW events AS {_from_files([part])}")
                rows = connection.sql(states.FROM_STACKING)
                run_interruptibly(connection, partial(rows.to_parquet, str(file)))
        saved = _from_files([path_literal(file) for file in files])
        self._connection.execute(f"CREATE OR REPLACE TEMP VIEW states AS {saved}")
        self._has_states = True

    def _interruptibly(self, work: Callable[[], T]) -> T:
        """Do some work on the database in a way that Ctrl-C can stop."""
        return run_interruptibly(self._connection, work)


def _from_files(parts: Sequence[str]) -> str:
    """Return a query for all the rows of these Parquet files, whose paths are SQL strings."""
    return f"FROM read_parquet([{', '.join(parts)}], hive_partitioning = false)"


def _not_empty(query: str) -> str:
    """Return the query, or raise an input error if it is empty."""
    if not query.strip("; \t\r\n"):
        raise input_error(Where("the query"), "it is empty", "Try: SELECT * FROM fights")
    return query


def _unique_names(columns: list[str]) -> list[str]:
    """Return the column names with repeats numbered, so that a row as a dictionary loses none."""
    names: list[str] = []
    for column in columns:
        name, repeats = column, 0
        while name in names:  # "hp", "hp" become "hp", "hp_1"
            repeats += 1
            name = f"{column}_{repeats}"
        names.append(name)
    return names


@contextmanager
def _query_errors() -> Iterator[None]:
    """Turn DuckDB's errors in this block into input errors about the user's query."""
    try:
        yield
    except duckdb.Error as error:
        cause = str(error).strip()
        if isinstance(error, duckdb.CatalogException) and "Table with name" in cause:
            cause = f"{cause.splitlines()[0]} The views are {', '.join(['events', *VIEWS])}"
        raise input_error(Where("the query"), cause) from None
