"""This module plays batches on a Dask cluster. It is only a client, and listens on no port."""

from __future__ import annotations

import logging
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from des.documents.problems import Where, input_error
from des.study.workers.batch import Batch, Claim, play_batch
from des.study.workers.pool import always_dies
from des.study.workers.sample import Sample

PATIENCE = 10  # seconds to wait for the scheduler, and then for its first worker


class Cluster:
    """This executor sends batches to a Dask scheduler."""

    def __init__(self, address: str) -> None:
        """Connect to the scheduler at this address, and wait for it to have a worker."""
        self._where = Where(f"--cluster {address[:80]}")
        try:
            import distributed
        except ImportError:
            fix = "Install tickfight with its `cluster` extra"
            raise input_error(self._where, "Dask is not installed", fix) from None
        self._dask: Any = distributed
        try:
            self._check_address(address)
            self._client = self._dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except OSError as error:
            fix = "Check that a scheduler is running there, as in tcp://127.0.0.1:8786"
            raise input_error(self._where, f"cannot connect: {error}", fix) from None
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
            self.workers: int = max(1, sum(self._client.nthreads().values()))
        except TimeoutError:
            self.close()
            fix = "Start one with `dask worker`"
            raise input_error(self._where, "the cluster has no workers", fix) from None
        except BaseException:  # such as Ctrl-C, which must not leave the client connected
            self.close()
            raise

    def submit(self, batch: Batch) -> Claim:
        """Send a batch to the cluster.

        Dask cancels it when its claim is dropped, and moves it if its worker dies.
        """
        # Dask runs the highest priority first, and samples are claimed in order of variant.
        future = self._client.submit(play_batch, batch, pure=False, priority=-batch.variant)
        return lambda: self._claim(future, batch)

    def close(self) -> None:
        """Disconnect from the scheduler."""
        # If the scheduler is gone, Dask logs a traceback of its attempt to reconnect.
        logger = logging.getLogger("distributed.client")
        was_disabled = logger.disabled
        logger.disabled = True
        with suppress(TimeoutError):
            self._client.close(timeout=2)
        logger.disabled = was_disabled

    def _check_address(self, address: str) -> None:
        """Refuse a bad address or TLS setting at once. Dask would take twenty seconds to fail."""
        comm = self._dask.comm
        example = "Write it as in tcp://127.0.0.1:8786"
        try:
            scheme = comm.parse_address(address)[0]
            comm.get_address_host_port(address)
        except ValueError as error:
            raise input_error(self._where, f"this is not an address: {error}", example) from None
        security = self._dask.Security()
        if scheme == "tls" and not security.get_connection_args("client")["ssl_context"]:
            fix = "Set DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ..._CLIENT__CERT and ..._CLIENT__KEY"
            raise input_error(self._where, "Dask has no certificate for TLS", fix)
        if scheme == "tcp" and security.require_encryption:
            raise input_error(
                self._where, "Dask is set to require encryption", "Use a tls:// address"
            )

    def _claim(self, future: Any, batch: Batch) -> Sample:
        """Wait for a batch's sample, and turn Dask's failures into clear errors."""
        try:
            sample: Sample = future.result()
        except self._dask.KilledWorker:
            raise always_dies(batch) from None
        except (CancelledError, OSError) as error:
            raise input_error(self._where, "the scheduler was lost in mid-study") from error
        return sample
