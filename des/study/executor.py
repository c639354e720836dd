"""The one seam between a study and whatever plays its fights."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from des.study.batch import Batch, play_batch
from des.study.sample import Sample

Claim = Callable[[], Sample]  # waits for a batch, and gives its sample or raises its error


class Executor(Protocol):
    @property
    def workers(self) -> int:
        """How many batches it can play at once."""

    def submit(self, batch: Batch) -> Claim:
        """Have a batch played, on another worker if its own dies. It may never be claimed."""

    def close(self) -> None:
        """Stop at once, and leave nothing running."""


class InProcess:
    """Plays each batch here, when it is claimed."""

    workers = 1

    def submit(self, batch: Batch) -> Claim:
        return lambda: play_batch(batch)

    def close(self) -> None:
        pass
