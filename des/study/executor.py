"""An executor is the one interface between a study and whatever plays its fights."""

from __future__ import annotations

from typing import Protocol

from des.study.workers.batch import Batch, Claim, play_batch


class Executor(Protocol):
    """Whatever plays batches: this process, a pool or a cluster."""

    @property
    def workers(self) -> int:
        """Return how many batches it can play at once."""

    def submit(self, batch: Batch) -> Claim:
        """Queue a batch, and return its claim: a function that waits for the batch's sample.

        If its worker dies, another plays it. The claim may never be called.
        """

    def close(self) -> None:
        """Stop at once, and leave nothing running."""


class InProcess:
    """This executor plays each batch in this process, when its sample is claimed."""

    workers = 1

    def submit(self, batch: Batch) -> Claim:
        """Return a function that plays the batch when it is called."""
        return lambda: play_batch(batch)

    def close(self) -> None:
        """Do nothing, as there are no workers to stop."""
