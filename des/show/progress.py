"""This module shows a progress bar on standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_UPDATE_EVERY = 0.1  # seconds
_MAX_LABEL = 40  # letters
_QUIET_FOR = 0.5  # seconds: a short study shows no bar, and does not wait for one to load


class ProgressBar:
    """This `Observer` shows a study's progress on standard error."""

    def __init__(self, wanted: bool | None, on_warning: Callable[[str], object] | None) -> None:
        """Start with no bar. If `wanted` is None, a bar is shown only in a terminal."""
        self._on_warning = on_warning
        self._warned: set[str] = set()  # the warnings that have been passed on
        self._wanted = sys.stderr.isatty() if wanted is None else wanted
        self._next_update = monotonic() + _QUIET_FOR
        self._bar: Progress | None = None

    def advance(self, done: int, total: int, label: str) -> None:
        """Show how many fights are done, at most ten times a second."""
        if not self._wanted or monotonic() < self._next_update:
            return
        self._next_update = monotonic() + _UPDATE_EVERY
        if self._bar is None:
            self._bar = _start()
        bar = self._bar
        text = "".join(letter for letter in label[:_MAX_LABEL] if letter.isprintable())
        bar.update(bar.task_ids[0], completed=done, total=total, description=text, refresh=True)

    def resume(self, done: int) -> None:
        """Say that a study goes on from a checkpoint."""
        if self._wanted:
            print(f"note: going on after {done:,} fights that were played before", file=sys.stderr)

    def warn(self, warning: str) -> None:
        """Pass a warning on, once, without the bar in its way."""
        if self._on_warning is not None and warning not in self._warned:
            self._warned.add(warning)
            self.close()  # it comes back under the warning
            self._on_warning(warning)

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


def _start() -> Progress:
    """Start a progress bar on standard error."""
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,.0f} fights", markup=False),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,  # with no thread of its own, workers can still be forked
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    bar.start()
    return bar
