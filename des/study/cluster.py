"""Workers on a Dask cluster. This is only a client: it listens on no port."""

from __future__ import annotations

from typing import Any

from des.config.problems import Where, mistake
from des.study.batch import Batch, Sample, play_batch
from des.study.executor import Claim
from des.study.pool import fatal

PATIENCE = 10  # seconds to wait for the scheduler, and then for its first worker


class Cluster:
    def __init__(self, address: str) -> None:
        self._where = Where(f"--cluster {address[:80]}")
        try:
            import distributed
        except ImportError:
            fix = "Install tickfight with its `cluster` extra"
            raise mistake(self._where, "Dask is not installed", fix) from None
        self._dask: Any = distributed
        if not address.strip():  # Dask would start a cluster of its own
            raise mistake(self._where, "the address is empty", "Give one like tcp://127.0.0.1:8786")
        try:
            self._client = self._dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            fix = "Check that a scheduler is running there, as in tcp://127.0.0.1:8786"
            raise mistake(self._where, f"cannot connect: {error}", fix) from None
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
            self.workers: int = max(1, sum(self._client.nthreads().values()))
        except BaseException as error:
            self.close()
            if not isinstance(error, TimeoutError):
                raise
            fix = "Start one with `dask worker`"
            raise mistake(self._where, "the cluster has no workers", fix) from None

    def submit(self, batch: Batch) -> Claim:
        """Dask cancels the task when its claim is dropped, and moves it if its worker dies."""
        future = self._client.submit(play_batch, batch, pure=False, priority=-batch.variant)
        return lambda: self._claim(future, batch)

    def close(self) -> None:
        self._client.close()

    def _claim(self, future: Any, batch: Batch) -> Sample:
        from concurrent.futures import CancelledError

        try:
            sample: Sample = future.result()
        except self._dask.KilledWorker:
            raise fatal(batch) from None
        except (CancelledError, OSError) as error:
            raise mistake(self._where, f"the cluster was lost: {error}") from None
        return sample
