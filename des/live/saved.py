"""A table's file: JSON Lines that are only ever added to, each on disk before it counts.

The first line has the seed and the encounter. Each later one is an input, an undo or a redo, with
the events that it changed: the first `kept` of those before it stand, and its own `events` follow.
So the fight can be read without being played, by a version that would play it otherwise.
"""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout

from des.documents.problems import InputError, Where, input_error
from des.engine.state.fight import Event
from des.files import sync_to_disk
from des.log.events import fault_in, fill_in

Line = dict[str, Any]
FORMAT = 1
SUFFIX = ".table"
_OPENING = b'{"table":'


def is_saved_table(path: Path) -> bool:
    """Return whether a file begins as a saved table does."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)) == _OPENING


class SavedTable:
    """A table's file, locked so that only one process has it open."""

    def __init__(self, path: Path) -> None:
        """Lock the file, or refuse it if another process holds the lock."""
        self.path = path
        real = path.resolve()  # or each link to the file would have a lock of its own
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), thread_local=False)
        self._size = 0  # bytes, in complete lines
        self._last_seen_size = 0  # bytes, including a last line that was cut off
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            cause = "this table is open in another Tickfight"
            raise input_error(Where(str(path)), cause, "Use that one, or stop it first") from None

    def begin(self, first: Line) -> None:
        """Write the first line. A file that holds anything is never replaced."""
        if self.path.exists() and self.path.stat().st_size:
            raise input_error(Where(str(self.path)), "this file is in use", "Name another")
        self.path.touch()
        self.add({"table": FORMAT, **first})
        if os.name == "posix":  # the file's name has to outlive a power cut too
            folder = os.open(self.path.resolve().parent, os.O_RDONLY)
            try:
                sync_to_disk(folder)
            finally:
                os.close(folder)

    def lines(self) -> Iterator[tuple[Where, Line]]:
        """Yield the place and the contents of each line.

        A last line that was cut off never counted, and is left out.
        """
        if not is_saved_table(self.path):
            raise input_error(Where(str(self.path)), "this is not a saved table")
        content = self.path.read_bytes()
        self._last_seen_size = len(content)
        *complete_lines, _ = content.split(b"\n")
        # A power cut can leave zero bytes where a line was being written.
        if not complete_lines or b"\0" in complete_lines[0]:
            cause = "the saved table was cut off before its first line was complete"
            raise input_error(Where(str(self.path), 1), cause, "Delete it, and start a new table")
        for number, written in enumerate(complete_lines, start=1):
            where = Where(str(self.path), number)
            try:
                line = orjson.loads(written)
            except orjson.JSONDecodeError:
                was_cut_off = number == len(complete_lines) and b"\0" in written
                if was_cut_off:
                    return
                raise damage(where, "the line is not JSON") from None
            if number == 1 and line["table"] != FORMAT:
                cause = f"this table has format {line['table']}, and this Tickfight reads {FORMAT}"
                raise input_error(where, cause, "Upgrade Tickfight")
            self._size += len(written) + 1
            yield where, line

    def add(self, line: Line) -> None:
        """Append a line and sync it to disk. If that fails, the file is left as it was."""
        written = orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
        # The lock does not stop a program that has opened the file by another name.
        if self.path.stat().st_size != self._last_seen_size:
            raise OSError(errno.EBUSY, "another program has changed the file", str(self.path))
        try:
            with self.path.open("r+b") as file:
                file.truncate(self._size)  # drops any last line that was cut off
                file.seek(self._size)
                file.write(written)
                file.flush()
                sync_to_disk(file.fileno())
        except OSError:
            with suppress(OSError):
                os.truncate(self.path, self._size)
            self._last_seen_size = self.path.stat().st_size
            raise
        self._size = self._last_seen_size = self._size + len(written)

    def close(self) -> None:
        """Release the lock on the file."""
        self._lock.release()


def event_changes(old: list[Event], new: list[Event]) -> Line:
    """Return how the `old` events became the `new`, as two keys of a saved line.

    `kept` is how many events at the start are unchanged, and `events` are those that follow.
    """
    kept = 0
    for before, after in zip(old, new, strict=False):
        is_same = before is after or before == after  # the first test is only for speed
        if not is_same:
            break
        kept += 1
    return {"kept": kept, "events": new[kept:]}


def apply_event_changes(events: list[Event], line: Line, where: Where) -> None:
    """Take `kept` and `events` out of a saved line, check them, and apply them to `events`."""
    added = [fill_in(event) for event in line.pop("events")]
    for event in added:
        if fault := fault_in(event):
            raise damage(where, fault)
    kept = line.pop("kept")
    events[kept:] = added


def damage(where: Where, cause: str) -> InputError:
    """Return the error for a saved table that is damaged at this line."""
    fix = "Delete this line and those after it, in a copy, to go on from the one before"
    return input_error(where, f"the saved table is damaged: {cause}", fix)
