"""`des.analyze` says what happened in logged fights, and why."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, overload

from des.documents.problems import input_error
from des.files import AnyPath
from des.log.reader import LogReader
from des.log.sql import Database
from des.outputs import TABLE, check_target, spare_table
from des.show.answers import Answers
from des.show.export import is_parquet
from des.show.notebook import paragraph
from des.show.notes import on_counts
from des.show.table import Table
from des.study.analysis import count_logs
from des.wording import counted


@dataclass(frozen=True, repr=False)
class Analysis:
    """An analysis holds the default tables. Counts and times are totals over all the fights."""

    fights: int
    events: int
    notes: list[str]  # such as what a cut-off log has lost
    outcomes: Table
    encounters: Table  # empty unless the logs are of days
    firsts: Table
    time: Table
    interrupts: Table
    spells: Table
    shots: Table
    weapons: Table
    wasted: Table
    rolls: Table
    triggers: Table
    effects: Table
    pools: Table
    setbacks: Table
    tactics: Table
    _logs: Sequence[LogReader] = field(compare=False)

    @property
    def tables(self) -> dict[str, Table]:
        """Return every default table by name."""
        return {name: getattr(self, name) for name in TABLES}

    @property
    def headline(self) -> str:
        """Return a line that counts the fights and the events."""
        return f"{counted(self.fights, 'fight')}, {self.events:,} events"

    def sql(self, query: str) -> Table:
        """Run a query over `events` and the ready views. The first query loads the logs."""
        return _query_table(self._database, query)

    def to_dict(self) -> dict[str, Any]:
        """Return the answers as the JSON values that `--json` prints."""
        tables = {name: list(table) for name, table in self.tables.items()}
        return {"fights": self.fights, "events": self.events, "notes": self.notes, **tables}

    def save(self, path: AnyPath, table: str | None = None) -> list[Path]:
        """Write one table, or a file for each: out.csv gives out-time.csv and so on."""
        files = table_files(path, table, self._logs)
        for name, file in files.items():
            # Check that none would replace another kind of file, before any is written.
            spare_table(file, self.tables[name].columns, is_parquet(file))
        for name, file in files.items():
            self.tables[name].save(file)
        return list(files.values())

    @cached_property
    def _database(self) -> Database:
        """Load the logs into a database, the first time that a query needs them."""
        return Database(self._logs)

    def __repr__(self) -> str:
        tables = (repr(table) for table in self.tables.values() if table)
        return "\n\n".join([self.headline, *self.notes, *tables])

    def _repr_html_(self) -> str:
        """Return the headline, the notes and each table that has rows, for a notebook."""
        paragraphs = [paragraph(line) for line in (self.headline, *self.notes)]
        tables = [table._repr_html_() for table in self.tables.values() if table]
        return "".join(paragraphs + tables)


TABLES = [attribute.name for attribute in fields(Analysis) if attribute.type == "Table"]


@overload
def analyze(*logs: AnyPath | Iterable[AnyPath], by: str | Iterable[str] = ()) -> Analysis: ...
@overload
def analyze(*logs: AnyPath | Iterable[AnyPath], sql: str) -> Table: ...
def analyze(
    *logs: AnyPath | Iterable[AnyPath], sql: str | None = None, by: str | Iterable[str] = ()
) -> Analysis | Table:
    """Return the default answers for these logs, or the result of a query.

    `by` may hold `variant`, to keep variants apart, and `side` or `agent`, to pool combatants.
    """
    readers = open_logs(*logs)
    if sql is None:
        return _default_analysis(readers, by)
    if by:
        raise input_error(None, "`by` splits the default answers", "In a query, use GROUP BY")
    result = _query_table(Database(readers), sql)
    # A bare table has no notes, and a loss must not pass in silence.
    return replace(result, title="\n".join(losses(readers)))


def table_files(path: AnyPath, table: str | None, logs: Sequence[LogReader]) -> dict[str, Path]:
    """Return the file for each table, by the table's name, and refuse any that cannot be written.

    A single `table` goes to `path`. With None, each table's name is added to `path`.
    """
    path = Path(path)
    is_compressed = path.suffix.lower() == ".gz"
    ending = "".join(path.suffixes[-2:]) if is_compressed else path.suffix  # `.csv.gz` or `.csv`
    if table is None:
        stem = path.name.removesuffix(ending)
        files = {name: path.parent / f"{stem}-{name}{ending}" for name in TABLES}
    else:
        files = {table: path}
    for file in files.values():
        check_target(file, TABLE, reading=[log.path for log in logs])
    return files


def open_logs(*logs: AnyPath | Iterable[AnyPath]) -> list[LogReader]:
    """Return a reader for each of these log files."""
    paths: list[AnyPath] = []
    for log in logs:
        if isinstance(log, str | os.PathLike):
            paths.append(log)
        else:
            paths.extend(log)
    if not paths:
        raise input_error(None, "there is no log to analyse", "Give the path of one or more")
    # A file that is named twice is counted once.
    readers = {reader.path.resolve(): reader for reader in map(LogReader, paths)}
    return list(readers.values())


def losses(logs: Sequence[LogReader]) -> list[str]:
    """Return a warning for each log that has fights cut off, missing or doubled.

    A reader knows this only after its log has been read.
    """
    return [log.loss for log in logs if log.loss]


def _query_table(database: Database, query: str) -> Table:
    """Run a query, and return all its rows as a table."""
    columns, rows = database.stream(query)
    return Table(columns, list(rows), sources=database.paths)


def _default_analysis(logs: Sequence[LogReader], by: str | Iterable[str]) -> Analysis:
    """Count the logs, and build the default tables from the counts."""
    log_counts = count_logs(logs, by)
    answers = Answers(log_counts)
    fights = events = 0
    for outcome_fights, _seconds, outcome_events in log_counts.counts["outcomes"].values():
        fights += outcome_fights
        events += outcome_events
    tables = {name: getattr(answers, name)() for name in TABLES}  # it has a method for each table
    return Analysis(fights, events, losses(logs) + on_counts(log_counts), **tables, _logs=logs)
