"""An output may replace only a file that holds the same kind of output and is not being read.

The kind is told from the file's contents. So no scenario, ruleset, catalog, tactic or agent is ever
replaced, whatever its name and whatever links lead to it.
"""

from __future__ import annotations

import codecs
import csv
import gzip
import json
import os
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from des.documents.problems import Where, input_error, quote
from des.files import AnyPath, atomic_file

LOG, PARQUET_LOG, TABLE = "a log", "a Parquet log", "a table"
PAGE, PICTURE, PROGRESS = "a page", "a picture", "a study's progress"
PICTURE_MAKER = "Drawn by Tickfight"  # in the metadata of each picture
TACTIC = "a tactic"  # never recognized by `kind_at`, so a tactic replaces no file
# For each kind of study, a column that its table has and the tables of later kinds here lack.
_TELLTALE_COLUMNS = {
    "sweep": "median_seconds",
    "tournament": "a.rating",
    "balance": "chosen",
    "balance-curve": "nearest",
    "odds": "of",
}
_TELLTALE_COLUMNS |= {"weights": "in_hit_points", "tune": "tactic", "race": "head_start"}
_TELLTALE_COLUMNS |= {"compare": "paired"}
_NOT_LOGS = (".yaml", ".yml", ".py", ".html", ".svg", ".png", ".csv", ".parquet")
_OPENING_BYTES = 4096  # enough to reach the mark that we leave in a page or a picture
_MAX_BYTES_READ = 1 << 28
_PARQUET_MAGIC = b"PAR1"
_GZIP_MAGIC = b"\x1f\x8b"
_NAME_ANOTHER = "Name another file, or delete this one first"


def result_of(study: str) -> str:
    """Return the kind of output that this study saves."""
    return f"a result of `{study}`"


def refuse_to_overwrite(
    path: AnyPath, kind: str, *others: str, reading: Iterable[Path] = ()
) -> None:
    """Refuse to write a `kind` of output over a file, unless it is of that kind or of `others`.

    `reading` lists the logs that are being read, which are never replaced.
    """
    target = Path(path)
    where = Where(os.fspath(path))
    if kind == LOG and target.suffix.lower() in _NOT_LOGS:
        cause = f"a log is JSON Lines, so it is not written to {quote(where)}"
        raise input_error(None, cause, "End its name with .jsonl or .jsonl.gz")
    if not has_content(target):
        return
    if any(log.exists() and log.samefile(target) for log in reading):
        raise input_error(where, "this is a log that is being read", "Write to another file")
    if (existing_kind := kind_at(target)) not in (kind, *others):
        cause = f"{kind} would replace {existing_kind or 'a file that Tickfight did not write'}"
        raise input_error(where, cause, _NAME_ANOTHER)


def spare_table(
    path: AnyPath, columns: Sequence[str], is_parquet: bool, reading: Iterable[Path] = ()
) -> None:
    """Refuse to write a table over a file, unless that is an earlier version of the same table.

    Any CSV or Parquet file is a table of some sort, so only its columns can tell.
    """
    target = Path(path)
    kind = kind_of_table(columns, is_parquet)
    refuse_to_overwrite(path, kind, reading=reading)
    if kind == TABLE and has_content(target) and _columns_at(target, is_parquet) != list(columns):
        cause = "a table would replace a file that has other columns"
        raise input_error(Where(os.fspath(path)), cause, _NAME_ANOTHER)


def _columns_at(path: Path, is_parquet: bool) -> list[str]:
    """Return the column names of a CSV or Parquet file."""
    if is_parquet:
        from des.log.database import parquet_columns

        return list(parquet_columns(path))
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace", newline="") as file:
        # A column whose name opens like a formula was written after an apostrophe.
        return [name.removeprefix("'") for name in next(csv.reader(file), [])]


def check_target(path: AnyPath, kind: str, *others: str, reading: Iterable[Path] = ()) -> None:
    """Refuse a path that could not be saved to, before the work is done."""
    target = Path(path)
    where = Where(os.fspath(path))
    if target.is_dir():
        raise input_error(where, f"this is a folder, so it cannot hold {kind}", "Name a file")
    nearest_existing = next(
        ancestor for ancestor in (target, *target.absolute().parents) if ancestor.exists()
    )
    is_under_a_file = nearest_existing != target and not nearest_existing.is_dir()
    if is_under_a_file or not os.access(nearest_existing, os.W_OK):
        raise input_error(where, f"{kind} cannot be written there", "Choose another place")
    refuse_to_overwrite(path, kind, *others, reading=reading)


@contextmanager
def output(path: AnyPath, kind: str) -> Iterator[BufferedIOBase]:
    """Open a file for this kind of output, unless that would replace a file of another kind."""
    refuse_to_overwrite(path, kind)
    with atomic_file(path) as file:
        yield file


def has_content(path: Path) -> bool:
    """Return whether the path is a file that is not empty."""
    return path.is_file() and path.stat().st_size > 0


def kind_at(path: Path) -> str:
    """Return the kind of output that a file holds, such as `LOG`, or "" if it is not one of ours.

    A compressed file is judged by its contents. A file that cannot be read gives "".
    """
    try:
        with path.open("rb") as file:
            magic = file.read(4)
        if magic == _PARQUET_MAGIC:
            from des.log.database import parquet_columns

            columns = parquet_columns(path)
            return kind_of_table(columns, is_parquet=True) if columns else ""
        is_compressed = magic.startswith(_GZIP_MAGIC)
        with gzip.GzipFile(path) if is_compressed else path.open("rb") as opened:
            assert isinstance(opened, BufferedIOBase)
            return _kind_of_contents(opened, path.resolve().name.lower())
    except (OSError, EOFError, zlib.error, ValueError, RecursionError, csv.Error):
        return ""


def kind_of_table(columns: Collection[str], is_parquet: bool) -> str:
    """Return the kind of a file with these columns: a log, a study's result or a plain table."""
    if is_parquet and "event" in columns and "scenario" in columns:
        return PARQUET_LOG
    if "seed" in columns and "format" in columns:  # every saved result has these
        for study, telltale_column in _TELLTALE_COLUMNS.items():
            if telltale_column in columns:
                return result_of(study)
    return TABLE


def _kind_of_contents(file: BufferedIOBase, name: str) -> str:
    """Return the kind of output that an open file holds, or "" if Tickfight did not write it.

    The start of the file tells. `name` is needed only for CSV, which has no signature.
    """
    start = file.read(_OPENING_BYTES)
    text = start.removeprefix(codecs.BOM_UTF8).lstrip()
    file.seek(len(start) - len(text))  # to just after any byte order mark and white space
    if text.startswith(b"{"):
        return _kind_of_json(file)
    if text.startswith(b"<!doctype html>") and b'name="generator" content="Tickfight' in text:
        return PAGE
    if text.startswith((b"\x89PNG", b"<?xml")):
        return PICTURE if PICTURE_MAKER.encode() in text else ""
    if name.endswith((".csv", ".csv.gz")):
        columns = next(csv.reader([file.readline(_MAX_BYTES_READ).decode()]))
        kind = kind_of_table(columns, is_parquet=False)
        # Any text is a CSV of some sort. Ours open with a byte order mark.
        is_foreign_table = kind == TABLE and not start.startswith(codecs.BOM_UTF8)
        return "" if is_foreign_table else kind
    return ""


def _kind_of_json(file: BufferedIOBase) -> str:
    """Return the kind of a JSON file: a log, a result or a study's progress; empty if none."""
    line = file.readline(_MAX_BYTES_READ)
    try:
        record = json.loads(line)
    except ValueError:  # it is not JSON Lines
        record = json.loads(line + file.read(_MAX_BYTES_READ))
    is_ours = {"format", "version", "seed"} <= record.keys()
    if not is_ours:
        return ""
    if record.get("event") == "header":
        return LOG
    if str(record.get("kind")) in _TELLTALE_COLUMNS:
        return result_of(record["kind"])
    return PROGRESS if "study" in record else ""
