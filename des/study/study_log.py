"""This module writes the log of a study as its samples come in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path

from des.files import AnyPath, atomic_file
from des.outputs import LOG, check_target, has_content
from des.study.workers.sample import Sample

_BLOCK = 256 * 1024  # bytes


class _OldLogStays(Exception):
    """This exception discards an unfinished log, so that it does not replace an older one."""


class StudyLog:
    """A study's log file, written in even blocks so that it compresses the same on every run."""

    def __init__(self, file: BufferedIOBase) -> None:
        self.is_whole = False  # set once the study has finished
        self._file = file
        self._buffer = bytearray()  # lines that do not yet fill a block
        self._fights = 0
        self._last = (0, 0)  # the variant and the number of the latest fight

    def write(self, sample: Sample) -> None:
        """Add a sample's lines to the log."""
        self._fights += len(sample.winners)
        self._last = sample.variant, sample.stop - 1
        self._buffer += sample.log
        while len(self._buffer) >= _BLOCK:
            self._file.write(self._buffer[:_BLOCK])
            del self._buffer[:_BLOCK]

    def close(self) -> None:
        """Write what is left, with a `log_end` line if the study finished."""
        from des.log.writer import encode, log_end

        if self.is_whole:
            self._buffer += encode([log_end(self._fights, *self._last)])
        self._file.write(self._buffer)


@contextmanager
def study_log(path: AnyPath) -> Iterator[StudyLog]:
    """Open a study's log for a `with` block. An unfinished log never replaces an existing file."""
    check_target(path, LOG)
    with suppress(_OldLogStays), atomic_file(path) as file:
        log = StudyLog(file)
        yield log
        if not log.is_whole and has_content(Path(path)):
            raise _OldLogStays
        log.close()
