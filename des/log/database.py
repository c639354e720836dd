"""This module sets DuckDB up to read logs."""

from __future__ import annotations

import glob
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

import duckdb

from des.documents.problems import Where, input_error
from des.engine.state.fight import Event
from des.log.events import COLUMNS, TYPES, fields_of

Connection = duckdb.DuckDBPyConnection
SQL_TYPES = {int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN", str: "VARCHAR"}
FETCH_ROWS = 2048  # how many rows of a result are taken from DuckDB at a time
_POLL_INTERVAL = 0.1  # seconds

T = TypeVar("T")


def connect(folder: Path | None = None, **settings: str | int) -> Connection:
    """Return a database in memory that never fetches an extension. It may spill into `folder`."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": "" if folder is None else str(folder / "spill"),
            **settings,
        }
    )
    # Only the first connection has a progress bar, and a notebook may refuse to turn that off.
    return connection.cursor()


def run_interruptibly(connection: Connection, work: Callable[[], T]) -> T:
    """Return the result of `work`, and let Ctrl-C interrupt the query that it runs.

    DuckDB ignores Ctrl-C, so the work is done in another thread while this one waits.
    """
    job: Future[T] = Future()
    # This thread waits on `ended` and not on `job`, as Ctrl-C could leave a Future's lock held.
    ended: SimpleQueue[None] = SimpleQueue()

    def run() -> None:
        if job.set_running_or_notify_cancel():  # False if Ctrl-C came first
            try:
                job.set_result(work())
            except BaseException as error:
                job.set_exception(error)
            ended.put(None)

    def wait_briefly() -> bool:
        """Wait a moment for the work to end, and return whether it did."""
        try:
            ended.get(timeout=_POLL_INTERVAL)
        except Empty:
            return False
        return True

    try:
        Thread(target=run).start()  # the query may be well under way before this returns
        while not wait_briefly():
            pass
    finally:
        # After Ctrl-C, cancel the work if it has not started, or else interrupt it until it ends.
        # One interrupt is not enough, as it is lost if the query has yet to begin.
        while not (job.cancel() or job.done()):
            connection.interrupt()
            wait_briefly()
    return job.result()


def literal(text: object) -> str:
    """Return text as a quoted string in SQL."""
    return "'" + str(text).replace("'", "''") + "'"


def path_literal(path: Path) -> str:
    """Return a path as an SQL string that names just that file, with any wildcards escaped."""
    return literal(glob.escape(str(path.resolve())))


def json_source(path: Path, longest_line: int) -> str:
    """Return SQL that reads a log in JSON Lines as a table."""
    # The columns are given, as DuckDB's guess from a sample would drop the rare ones.
    columns = ", ".join(f"{name}: '{SQL_TYPES[TYPES[name]]}'" for name in COLUMNS)
    return (
        f"read_json({path_literal(path)}, format = 'newline_delimited', columns = {{{columns}}},"
        f" hive_partitioning = false, maximum_object_size = {longest_line})"
    )


def parquet_columns(path: Path) -> list[str]:
    """Return the names of a Parquet file's columns; none if it cannot be read."""
    try:
        with connect() as connection:
            return connection.sql(f"FROM {_read_parquet(path)}").columns
    except duckdb.Error:
        return []


def _read_parquet(path: Path) -> str:
    """Return SQL that reads a Parquet file, and takes no columns from its folders' names."""
    return f"read_parquet({path_literal(path)}, hive_partitioning = false)"


def parquet_source(connection: Connection, path: Path) -> str:
    """Return SQL that reads a Parquet log as a table, with `line` and every field of the format."""
    source = _read_parquet(path)
    present = connection.sql(f"FROM {source}").columns
    columns = []
    for name in COLUMNS:
        value = name if name in present else "NULL"  # an older log lacks some fields
        columns.append(f"{value}::{SQL_TYPES[TYPES[name]]} AS {name}")
    return f"(SELECT {', '.join(columns)}, file_row_number + 1 AS line FROM {source})"


@contextmanager
def reading_parquet(name: str) -> Iterator[None]:
    """Turn DuckDB's errors in this block into input errors about the named log."""
    try:
        yield
    except duckdb.Error as error:
        cause = f"this is not a whole Parquet log: {str(error).splitlines()[0]}"
        raise input_error(Where(name), cause, "Convert the log again") from None


def parquet_lines(
    path: Path, name: str, max_rows: int | None, where: str = "true"
) -> Iterator[tuple[int, Event]]:
    """Yield each row of a Parquet log that meets `where`, as its line number and its event."""
    with connect() as connection, reading_parquet(name):
        limit = "" if max_rows is None else f"LIMIT {max_rows}"
        connection.execute(f"FROM {parquet_source(connection, path)} WHERE {where} {limit}")
        while rows := connection.fetchmany(FETCH_ROWS):
            for *values, number in rows:
                # A row has a column for every field of any event, so keep only this event's own.
                row = dict(zip(COLUMNS, values, strict=True))
                yield number, {field.name: row[field.name] for field in fields_of(row["event"])}
