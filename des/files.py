"""Writing a file so that it appears whole or not at all."""

from __future__ import annotations

import gzip
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path


@contextmanager
def whole_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A draft to write to. It takes the path's place when the block ends without an error."""
    final = Path(path)
    if final.exists() and not final.is_file():
        yield final  # a device or a pipe cannot be replaced
        return
    final = final.resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f".{os.getpid()}.partial.{final.name}")
    try:
        yield draft
        draft.replace(final)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BufferedIOBase]:
    """As `whole_path`, but open, and compressed if the name ends in .gz."""
    with whole_path(path) as draft, draft.open("wb") as file:
        if Path(path).suffix.lower() == ".gz":
            # No name and no time in its header, so that the same seed gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as packed:
                yield packed
        else:
            yield file


def unused_path(folder: Path, stem: str, *suffixes: str) -> Path:
    """A path with the first suffix, whose stem is taken with none of them."""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    free = next(s for s in stems if not any((folder / (s + end)).exists() for end in suffixes))
    return folder / (free + suffixes[0])
