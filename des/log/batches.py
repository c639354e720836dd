"""Logs are loaded into DuckDB a few whole fights at a time, so that memory stays flat."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypeVar

import duckdb

from des.documents.problems import Where, input_error
from des.log.completeness import BOUNDARIES, ENDS, Completeness
from des.log.database import (
    Connection,
    connect,
    json_source,
    literal,
    parquet_source,
    reading_parquet,
)
from des.log.events import COLUMNS, COMMON, EVENTS, NAMING, Field, fields_of
from des.log.header import Header
from des.log.reader import LONGEST_LINE, Block, Line, LogReader

BATCH_BYTES = 16 << 20
BATCH_ROWS = 122_880  # one of Parquet's row groups, as DuckDB writes them
_WORKERS = min(2, os.cpu_count() or 1)  # each holds a batch in memory

T = TypeVar("T")


@dataclass(frozen=True)
class LogBatch:
    """A stretch of one log, to be loaded on its own."""

    log: LogReader
    number: int  # its position among the batches of all the logs, from 0
    source: str  # SQL for its rows, with the `line` of each
    offset: int  # lines in the logs before this one, which keeps `fight_id` apart
    first_line: int
    file: Path | None = None  # the temporary copy of its lines; None for a Parquet log


def each_batch(
    logs: Sequence[LogReader],
    folder: Path,
    work: Callable[[Connection, int], T],
    columns: Sequence[str] = COLUMNS,
) -> Generator[tuple[LogReader, list[Header], T]]:
    """Yield each batch's log, the headers in the batch, and the result of `work`, in order.

    `work` is called with a connection whose table `events` holds the batch, and the batch's number.
    Batches are loaded in threads, but only a few ahead of the caller. Temporary files go in
    `folder`. At the end, each log's `loss` is set, and a log with no whole fight is an error.
    """
    checks = {log: Completeness(log.name) for log in logs}
    with connect(folder, threads=1) as database, ThreadPoolExecutor(_WORKERS) as pool:

        def load_and_work(batch: LogBatch) -> tuple[LogReader, list[Line], T]:
            with database.cursor() as connection:
                boundaries = _load(connection, batch, columns)
                return batch.log, boundaries, work(connection, batch.number)

        def finish_oldest() -> tuple[LogReader, list[Header], T]:
            """Wait for the oldest batch, and check that it follows on from the one before."""
            log, boundaries, result = pending.popleft().result()
            headers = []
            for number, line in boundaries:
                checks[log].add(number, line)
                if line["event"] == "header":
                    headers.append(Header.of(line, Where(log.name, number)))
            return log, headers, result

        pending: deque[Future[tuple[LogReader, list[Line], T]]] = deque()
        for batch in _batches(database, logs, folder):
            pending.append(pool.submit(load_and_work, batch))
            if len(pending) > _WORKERS:
                yield finish_oldest()
        while pending:
            yield finish_oldest()
    for log, check in checks.items():
        log.finish(check)
        if not check.fights:
            raise log.no_fights()


def _batches(database: Connection, logs: Sequence[LogReader], folder: Path) -> Iterator[LogBatch]:
    """Split the logs into batches of whole fights."""
    number = 0  # of the next batch
    offset = 0  # how many lines the earlier logs have
    for log in logs:
        last_line = 0
        if log.is_parquet:
            for source, first_line, batch_end in _row_ranges(database, log):
                yield LogBatch(log, number, source, offset, first_line)
                number += 1
                last_line = batch_end
        else:
            for block in log.blocks(BATCH_BYTES):
                file = folder / f"{number}.jsonl"
                first_line = block.first_line
                file.write_bytes(block.data)
                source = (
                    f"(SELECT *, row_number() OVER () + {first_line - 1} AS line"
                    f" FROM {json_source(file, min(len(block.data), LONGEST_LINE))})"
                )
                yield LogBatch(log, number, source, offset, first_line, file)
                number += 1
                last_line = first_line + block.data.count(b"\n")
        offset += last_line


def _row_ranges(database: Connection, log: LogReader) -> Iterator[tuple[str, int, int]]:
    """Yield the SQL source, first line and last line of each batch of a Parquet log.

    Any lines after its last whole fight are left out, and noted on `log` as lost.
    """
    with reading_parquet(log.name):
        source = parquet_source(database, log.path)
        # Within each stretch of `BATCH_ROWS` lines, a batch ends where the last fight does.
        ends = database.sql(
            f"SELECT max(line) FROM {source} WHERE event IN {ENDS}"
            f" GROUP BY line // {BATCH_ROWS} ORDER BY 1"
        ).fetchall()
        last_end = ends[-1][0] if ends else 0
        count_rest = f"SELECT count(*) FROM {source} WHERE line > {last_end} AND event <> 'header'"
        if unfinished_lines := database.sql(count_rest).fetchall()[0][0]:
            log.note_loss(last_end + 1, unfinished_lines)
    first = 1
    for (last,) in ends:
        yield f"(FROM {source} WHERE line BETWEEN {first} AND {last})", first, last
        first = last + 1


def _load(connection: Connection, batch: LogBatch, columns: Sequence[str]) -> list[Line]:
    """Load a batch as the table `events`, check it, and delete its temporary file.

    Return its headers and the ends of its fights and logs, for `Completeness` to check.
    """
    # A fight's id is the number of its first line, counted through all the logs.
    fight_id = f"line - seq + {batch.offset}"
    line_number = f"fight_id + seq - {batch.offset}"  # so the table needs no column for it
    fields = [*(field.name for field in fields_of("header")), "fights"]
    try:
        connection.execute(
            f"CREATE TEMP TABLE events AS SELECT {literal(batch.log.name)} AS log,"
            f" {fight_id} AS fight_id, {', '.join(columns)} FROM {batch.source}"
        )
        boundaries = connection.sql(
            f"SELECT {line_number}, {', '.join(fields)} FROM events"
            f" WHERE event IN {BOUNDARIES} ORDER BY 1"
        ).fetchall()
        if connection.sql(_query_for_damage(columns)).fetchall():
            _raise_damage(batch, "lines are missing or out of order")
    except (duckdb.DataError, duckdb.InvalidInputException, duckdb.IOException) as error:
        message = str(error).splitlines()[0]
        without_file_name = message.split('", ')[-1]  # DuckDB quotes that of the temporary copy
        _raise_damage(batch, without_file_name)
    if batch.file is not None:
        batch.file.unlink()
    return [(line, dict(zip(fields, values, strict=True))) for line, *values in boundaries]


def _query_for_damage(columns: Sequence[str]) -> str:
    """Return a query that gives a row for each damaged fight in the table `events`.

    It makes the checks of `LogReader.to_fights` in SQL, on the `columns` that were loaded.
    """

    def any_missing(fields: Sequence[Field]) -> str:
        needed = [field.name for field in fields if field.name in columns and not field.nullable]
        return " OR ".join(f"{name} IS NULL" for name in needed) or "false"

    cases = " ".join(
        f"WHEN '{event}' THEN {any_missing(kind.fields)}" for event, kind in EVENTS.items()
    )
    joined = "coalesce(list(actor) FILTER (event = 'join'), [])"
    in_fight = "FILTER (event <> 'between')"
    faults = [
        f"bool_or({any_missing(COMMON)} OR CASE event {cases} END)",  # a field is missing
        "min(seq) <> 0 OR count(*) <> max(seq) + 1",  # a line is missing or doubled
        f"arg_max(event, seq) NOT IN {BOUNDARIES}",  # the fight has no end
        "min(fight) <> max(fight) OR min(variant) <> max(variant)",  # two fights are mixed
        # A time is before the fight's start, or after its end.
        "min(tick) < 0 OR max(tick) > arg_max(tick, seq)",
        "min(seconds) < 0 OR max(seconds) > arg_max(seconds, seq)",
        # Somebody is named who never joins.
        *(f"NOT list_has_all({joined}, list(DISTINCT {key}) {in_fight})" for key in NAMING),
    ]
    return f"SELECT 1 FROM events GROUP BY fight_id HAVING {' OR '.join(faults)}"


def _raise_damage(batch: LogBatch, cause: str) -> NoReturn:
    """Raise an error for a damaged batch, which is read again to find the line at fault."""
    log = batch.log
    if batch.file is None:  # a Parquet log is read from its start
        fights = iter(log)
    else:
        fights = log.to_fights(log.parse(Block(batch.first_line, batch.file.read_bytes())))
    for _ in fights:
        pass  # reading them raises a more exact error, if the reader finds the fault too
    raise input_error(Where(log.name), f"the log is damaged after line {batch.first_line}: {cause}")
