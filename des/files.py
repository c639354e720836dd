"""These helpers write a file so that it appears whole or not at all."""

from __future__ import annotations

import errno
import itertools
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path

AnyPath = str | os.PathLike[str]
_KILL_SIGNALS = [kill for kill in signal.Signals if kill.name in ("SIGTERM", "SIGHUP")]


class Killed(BaseException):
    """The process was told to end, by the signal with this number."""

    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def tidying_if_killed() -> Iterator[None]:
    """Raise `Killed` on SIGTERM or SIGHUP in this block, so that temporary files are removed.

    The process then dies of that signal. A signal that already has a handler is left alone.
    """
    parent_pid = os.getpid()

    def die(number: int) -> None:
        """End the process by the signal, as if it had never been handled."""
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def unwind(number: int, frame: object) -> None:
        """Handle the signal by raising `Killed`, so that `finally` blocks run."""
        if os.getpid() != parent_pid:
            die(number)  # a forked worker has nothing of its own to tidy
        raise Killed(number)

    # Only the main thread may set a signal's handler.
    is_main = threading.current_thread() is threading.main_thread()
    handled = [
        kill for kill in _KILL_SIGNALS if is_main and signal.getsignal(kill) == signal.SIG_DFL
    ]
    try:
        for kill in handled:
            signal.signal(kill, unwind)
        yield
    except Killed as killed:
        if killed.number in handled:
            die(killed.number)
        raise
    finally:
        for kill in handled:
            signal.signal(kill, signal.SIG_DFL)


def sync_to_disk(descriptor: int) -> None:
    """Wait until an open file or folder is physically on disk, and would survive a power cut."""
    if sys.platform == "darwin":  # there, fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive may not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def is_stream(path: Path) -> bool:
    """Return whether a path is a device or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def atomic_path(path: AnyPath) -> Iterator[Path]:
    """Yield a temporary path, which replaces the real one if the block ends without an error."""
    final = Path(path)
    if is_stream(final):
        yield final
        return
    final = Path(os.path.realpath(final))  # replace what a link points to, and not the link
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f".tickfight-{os.urandom(6).hex()}.partial")
    with tidying_if_killed():
        try:
            # A rename would replace even a read-only file, so refuse that here.
            if final.exists() and not os.access(final, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            # What replaces a private file is private while it is being written, too.
            draft.touch(0o600 if final.exists() else 0o666)
            yield draft
            _move_into_place(draft, final)
        except OSError as error:
            error.filename = os.fspath(path)  # the user knows nothing of the temporary file
            raise
        finally:
            draft.unlink(missing_ok=True)


def _move_into_place(draft: Path, final: Path) -> None:
    """Rename a finished draft to its final path, keeping the permissions of any file there."""
    if final.exists():
        if final.stat().st_size:  # without a sync, a power cut could lose both the old and the new
            with draft.open("r+b") as written:
                sync_to_disk(written.fileno())
        draft.chmod(final.stat().st_mode)
    draft.replace(final)


@contextmanager
def atomic_file(path: AnyPath) -> Iterator[BufferedIOBase]:
    """Yield a file that is written whole or not at all, compressed if its name ends in .gz."""
    with atomic_path(path) as draft, draft.open("wb") as file:
        if Path(path).suffix.lower() == ".gz":
            # No name and no time in its header, so that the same seed gives the same bytes.
            import gzip

            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as packed:
                yield packed
        else:
            yield file


@contextmanager
def new_path(folder: Path, stem: str, *suffixes: str) -> Iterator[Path]:
    """Reserve and yield an unused path: `stem.jsonl`, or else `stem-2.jsonl`, and so on.

    The path has the first of `suffixes`, but its stem must be unused with all of them. An empty
    file holds the name against other processes, and is deleted if nothing is written to it.
    """
    folder.mkdir(parents=True, exist_ok=True)
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    with tidying_if_killed(), ExitStack() as stack:
        for candidate in stems:
            path = folder / (candidate + suffixes[0])
            is_taken = any(os.path.lexists(folder / (candidate + suffix)) for suffix in suffixes)
            if not is_taken:
                with suppress(FileExistsError):  # another process has just taken it
                    path.touch(exist_ok=False)
                    break
        stack.callback(_drop_if_empty, path)
        yield path


def _drop_if_empty(path: Path) -> None:
    """Delete a reserved file if nothing was written to it."""
    if path.is_file() and not path.stat().st_size:
        path.unlink()
