"""These functions check where a result may be saved, and which study a saved file is from."""

from __future__ import annotations

import csv
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from des.documents.problems import Where, input_error, quote, suggest
from des.outputs import PAGE, PICTURE, TACTIC, check_target, result_of
from des.study import limits
from des.study.results import Record

TABLES = (".json", ".csv", ".parquet")
PICTURES = (".png", ".svg")
PAGES = (".html", ".htm")
TACTICS = (".yaml", ".yml")


def check_targets(paths: Sequence[str | os.PathLike[str]], kind: str) -> None:
    """Refuse any path that a result of this kind cannot be saved as."""
    for path in paths:
        if is_tactic(path, kind):
            check_target(path, TACTIC)
            continue
        if is_page(path, kind):
            check_target(path, PAGE)
            continue
        suffix = Path(path).suffix.lower()
        check_target(path, PICTURE if suffix in PICTURES else result_of(kind))
        if suffix not in TABLES + PICTURES:
            cause = f"a result cannot be saved as {quote(suffix or Path(path).name)}"
            known = TABLES + PICTURES + {"tune": TACTICS, "compare": PAGES}.get(kind, ())
            raise input_error(Where(str(path)), cause, suggest(suffix, known))


def is_tactic(path: str | os.PathLike[str], kind: str) -> bool:
    """Return whether this file is for the tactic that the study finds, and not for its figures."""
    return kind == "tune" and Path(path).suffix.lower() in TACTICS


def is_page(path: str | os.PathLike[str], kind: str) -> bool:
    """Return whether this file is for the page that a comparison can be saved as."""
    return kind == "compare" and Path(path).suffix.lower() in PAGES


def stamp_of(path: Path) -> tuple[str, int] | None:
    """Return the fingerprint and the seed of the study that a saved table is from, or None."""
    try:
        if path.suffix.lower() == ".json":
            record = read_json(path)
        elif path.suffix.lower() == ".csv":
            with path.open(encoding="utf-8-sig", newline="") as file:
                record = next(csv.DictReader(file))
        else:
            record = _first_of_parquet(path)
        return str(record["study"]), int(record["seed"])
    except (ValueError, KeyError, TypeError, StopIteration, csv.Error):
        return None


def _first_of_parquet(path: Path) -> Record:
    """Return the study and the seed in the first row of a Parquet table, if it has them."""
    import duckdb

    from des.log.database import connect, path_literal

    try:
        with connect() as database:
            row = database.execute(
                f"SELECT study, seed FROM read_parquet({path_literal(path)})"
            ).fetchone()
    except duckdb.Error:
        return {}
    if row is None:  # the table is empty
        return {}
    study, seed = row
    return {"study": study, "seed": seed}


def read_json(path: Path) -> Any:
    """Read a saved result's JSON, without checking its shape."""

    def refuse(constant: str) -> None:
        """Refuse NaN and Infinity, which Python's reader would accept."""
        raise ValueError(f"{constant} is not a number")

    where = Where(str(path))
    try:
        if path.stat().st_size > limits.RESULT_BYTES:
            raise ValueError(f"it is over the limit of {limits.RESULT_BYTES:,} bytes")
        return json.loads(path.read_bytes(), parse_constant=refuse)
    except OSError as error:
        raise input_error(where, f"cannot read it: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise input_error(
            Where(str(path), error.lineno), f"not a saved result: {error.msg}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise input_error(where, f"not a saved result: {error}") from None
